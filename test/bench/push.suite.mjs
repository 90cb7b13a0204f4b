import { appendFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compare, git, isWanted, run, scratch, shipGate } from './harness.mjs';
import { useSampleReviewer } from './reviews.mjs';
import { printTarget } from './targets.mjs';
import { generateRepository, keptTree, SIZES } from './trees.mjs';

const BLOCKED_REFS = 200;
const push = ['git', 'push', '--dry-run', '--quiet'];

export default function pushSuite({ folder, baseline, trees }) {
  const generated = SIZES.map((size) => [
    `${size.files.toLocaleString('en')} files`,
    () => keptTree(folder, `clean-${size.files}`, (root) => generateRepository(root, size)),
  ]);
  const real = trees.map((root) => [basename(root), () => root]);
  for (const [name, source] of [...generated, ...real]) measurePush(name, source, baseline);
  for (const [name, source] of generated.slice(0, 2)) measureBlockedRefs(name, source);
}

function measurePush(name, source, baseline) {
  const title = `A push of a reviewed commit, ${name}`;
  if (!isWanted(title)) return;
  const cwd = gatedClone(source());
  const unreviewed = git(cwd, 'commit-tree', '-p', 'HEAD', '-m', 'Undo', 'HEAD~^{tree}');
  const figures = compare(
    title,
    {
      ...(baseline && { baseline: ['sh', '-c', baseline] }),
      'git push --dry-run': push,
      'the same, with no hook': [...push, '--no-verify'],
      'a push that is blocked': { command: [...push, 'origin', `${unreviewed}:main`], exitCode: 1 },
    },
    { cwd },
  );
  printTarget('push', cwd, figures.baseline, figures['git push --dry-run']);
  rmSync(cwd, { recursive: true });
}

function measureBlockedRefs(name, source) {
  const title = `${BLOCKED_REFS} blocked refs in one push, ${name} (target: 2 s of CPU)`;
  if (!isWanted(title)) return;
  const cwd = gatedClone(source());
  for (let number = 0; number < BLOCKED_REFS; number++) {
    git(cwd, 'switch', '--quiet', '--create', `topic-${number}`, 'main');
    commitFile(cwd, `topic-${number}.js`);
  }
  git(cwd, 'switch', '--quiet', 'main');
  const timed = [
    'bash',
    '-c',
    `TIMEFORMAT='%U %S'; { time ${push.join(' ')} --all &>/dev/null; } 2>&1`,
  ];
  compare(title, { 'git push --all': timed }, { cwd, exitCode: 1, runs: 3 });
  const [user, system] = run({ command: timed, cwd, exitCode: 1 }).stdout.split(' ').map(Number);
  console.log(`  CPU, with all children: ${(user + system).toFixed(1)} s`);
  rmSync(cwd, { recursive: true });
}

let clones = 0;

/** A clone as `init` leaves it, with one reviewed commit that its bare remote lacks. */
function gatedClone(source) {
  const root = join(scratch, `gated-${clones++}`);
  git(scratch, 'clone', '--quiet', '--shared', '--bare', source, `${root}.git`);
  git(scratch, 'clone', '--quiet', '--shared', `${root}.git`, root);
  git(root, 'switch', '--quiet', '-C', 'main');
  // The project's own set-up would need its packages.
  git(root, 'rm', '--quiet', '--ignore-unmatch', 'package.json');
  useSampleReviewer(root, '  skipVersionBumps: true\n');
  run({ command: shipGate('init'), cwd: root });
  commitFile(root, '.ship-gate.yaml');
  git(root, 'push', '--quiet', '--no-verify', '--set-upstream', 'origin', 'main');
  git(root, 'remote', 'set-head', 'origin', 'main');
  commitFile(root, 'change.js');
  run({ command: shipGate('review', '--commit', 'HEAD'), cwd: root });
  return root;
}

function commitFile(root, path) {
  appendFileSync(join(root, path), '\n');
  // A real tree may ignore every new file at its root.
  git(root, 'add', '--force', path);
  git(root, 'commit', '--quiet', '--message', `Change ${path}`);
}
