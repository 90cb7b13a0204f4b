import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, git, isWanted, run, shipGate } from './harness.mjs';
import { approveChange, oldReviews } from './reviews.mjs';
import { commitAll, generateRepository, keptTree } from './trees.mjs';

const SHARED_REF = 'refs/ship-gate/receipts';
const TITLE = "A pull request's check in a fresh clone (target: 300 ms with 10,000 receipts)";

export default function teamsSuite({ folder }) {
  if (!isWanted(TITLE)) return;
  const command = shipGate('check', '--commit', 'origin/topic', '--policy', 'origin/main');
  const contenders = [0, 10_000].map((count) => {
    const kept = keptTree(folder, `team-${count}`, (root) => generateTeam(root, count));
    return [`${count.toLocaleString('en')} old receipts`, { command, cwd: join(kept, '.git/ci') }];
  });
  compare(TITLE, Object.fromEntries(contenders));
}

/** A team's repository with one approved branch. CI's clone of it lies in `.git/ci`. */
function generateTeam(root, count) {
  generateRepository(root, { files: 90, megabytes: 1 });
  const remote = join(root, '.git/origin.git');
  git(root, 'init', '--quiet', '--bare', remote);
  git(root, 'remote', 'add', 'origin', remote);
  approveChange(root);
  run({ command: shipGate('init', '--team'), cwd: root });
  commitAll(root);
  git(root, 'push', '--quiet', '--no-verify', 'origin', 'main');
  git(root, 'switch', '--quiet', '--create', 'topic');
  appendFileSync(join(root, 'change.js'), '// a pull request\n');
  commitAll(root);
  const review = shipGate('review', '--commit', 'HEAD', '--json');
  const { name } = JSON.parse(run({ command: review, cwd: root }).stdout);
  git(root, 'push', '--quiet', 'origin', 'topic');

  const head = `commit ${SHARED_REF}\ncommitter B <b@example.com> 0 +0000\ndata 0\nfrom ${SHARED_REF}^0\n`;
  const input = head + Array.from(oldReviews(root, name, count), asSharedFile).join('');
  run({ command: ['git', 'fast-import', '--quiet'], cwd: remote, input });
  git(root, 'clone', '--quiet', '--no-local', remote, '.git/ci');
  git(join(root, '.git/ci'), 'fetch', '--quiet', 'origin', `${SHARED_REF}:${SHARED_REF}`);
}

function asSharedFile({ name, receipt, texts: { '-receipt.json': text } }) {
  const id = createHash('sha1').update(`blob ${text.length}\0${text}`).digest('hex');
  const ids = [receipt.tree, receipt.fingerprint, receipt.changedPaths].map((one) =>
    one.slice(0, 12),
  );
  const path = `${ids.join('.').replace(/../, '$&/')}.${id}.${name}.json`;
  return `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
}
