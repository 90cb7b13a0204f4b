import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compare, git, isWanted, node, run, scratch, shipGate } from './harness.mjs';
import { createSigner } from './signer.mjs';

const STEPS = 1000;
const FILES = 300;
const RECEIPTS = 10_000;

export default function stepsSuite() {
  const audit = '1,000 steps, 40% of them squashed onto a moved base (targets: 10 s, 500 ms)';
  const pull = "A pull request's check, with 10,000 receipts (target: 300 ms)";
  if (!isWanted(audit) && !isWanted(pull)) return;
  const home = join(scratch, 'signer');
  const signer = createSigner(home);
  const cwd = createHistory(signer);
  const gitDir = join(cwd, '.git');
  const shared = { cwd, env: { XDG_CONFIG_HOME: join(home, '.config') } };
  const forget = () => rmSync(join(gitDir, 'ship-gate/checkpoint.json'), { force: true });

  const slow = {
    audit: shipGate('audit'),
    'a first check': { command: shipGate(), before: forget },
  };
  compare(audit, { 'node -e 0': node('-e', '0'), ...slow, 'a repeated check': shipGate() }, shared);

  const base = git(cwd, 'rev-parse', 'main');
  for (let old = STEPS; old < RECEIPTS; old++)
    signer.approve(gitDir, { base, tree: hash('sha1', `${old}`), paths: [`old-${old}.js`] });
  const check = (branch) => shipGate('check', '--commit', branch, '--policy', 'origin/main');
  const contenders = {
    'node -e 0': node('-e', '0'),
    'as it was reviewed': check('pull'),
    'after "Update branch"': check('updated'),
    'after a rebase': check('rebased'),
  };
  compare(pull, contenders, shared);
}

/** `main` with its steps, and three forms of one more change. */
function createHistory(signer) {
  const cwd = join(scratch, 'steps');
  git(scratch, 'init', '--quiet', cwd);
  const script = [];
  const approvals = [];
  const pathOf = (number) => `src/${number % 20}/file-${number % FILES}.js`;
  const edit = (number) => [pathOf(number), `change ${number}\n`];
  const data = (text) => `data ${text.length}\n${text}\n`;
  function commit(branch, [first, second], files) {
    const mark = script.length + 1;
    const parents = `${first ? `from :${first}\n` : ''}${second ? `merge :${second}\n` : ''}`;
    const blobs = files.map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`);
    const head = `commit refs/heads/${branch}\nmark :${mark}\ncommitter B <b@example.com> ${mark} +0000\n`;
    return script.push(`${head}${data(`${mark}`)}${parents}${blobs.join('')}\nget-mark :${mark}\n`);
  }
  function propose(branch, base, number) {
    const head = commit(branch, [base], [edit(number)]);
    approvals.push({ base, head, paths: [pathOf(number)] });
    return head;
  }

  const files = Array.from({ length: FILES }, (_, number) => [pathOf(number), 'first\n']);
  const main = [commit('main', [], [['.ship-gate.yaml', signer.config], ...files])];
  for (let step = 1; step <= STEPS; step++) {
    const isMoved = step % 5 >= 3;
    const head = propose('gone', main.at(isMoved ? -3 : -1), step);
    main.push(commit('main', isMoved ? [main.at(-1)] : [main.at(-1), head], [edit(step)]));
  }
  const pull = propose('pull', main.at(-3), STEPS + 1);
  commit('updated', [pull, main.at(-1)], [edit(STEPS - 1), edit(STEPS), edit(STEPS + 1)]);
  commit('rebased', [main.at(-1)], [edit(STEPS + 1)]);

  const ask = (args, input) => run({ command: ['git', ...args], cwd, input }).stdout.split('\n');
  const ids = ['', ...ask(['fast-import', '--quiet'], script.join(''))];
  const heads = approvals.map(({ head }) => `${ids[head]}^{tree}\n`).join('');
  const trees = ask(['cat-file', '--batch-check=%(objectname)'], heads);
  for (const [at, { base, paths }] of approvals.entries())
    signer.approve(join(cwd, '.git'), { base: ids[base], tree: trees[at], paths });
  git(cwd, 'remote', 'add', 'origin', cwd);
  git(cwd, 'update-ref', 'refs/remotes/origin/main', 'main');
  git(cwd, 'reset', '--quiet', '--hard');
  return cwd;
}
