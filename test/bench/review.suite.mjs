import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compare, git, isWanted, node, projectRoot, scratch, shipGate } from './harness.mjs';
import { commitAll, generateRepository, keptTree } from './trees.mjs';

const reviewer = join(projectRoot, 'fixtures/sample-reviewer.mjs');
const CONFIG = '.ship-gate.yaml';
const SHAPES = [
  { files: 90, megabytes: 1 },
  { files: 2800, megabytes: 55 },
  { files: 20_000, megabytes: 390 },
  { files: 78_000, megabytes: 1300 },
];

/** A first round makes the frozen copy, so it stands beside `git worktree add`. */
export default function reviewSuite({ folder, against }) {
  for (const shape of SHAPES) {
    const title = `A round on 50 files and 3,000 lines, among ${shape.files.toLocaleString('en')} files`;
    if (!isWanted(title)) continue;
    const root = keptTree(folder, `review-${shape.files}`, (root) => build(root, shape));
    nameReviewer(root);
    measure(title, root, against);
  }
}

function build(root, shape) {
  const paths = generateRepository(root, shape);
  for (const file of ['fix.txt', CONFIG]) writeFileSync(join(root, file), '');
  commitAll(root);
  git(root, 'remote', 'add', 'origin', root);
  for (const path of paths.slice(0, 50))
    appendFileSync(join(root, path), '\nconst added = 1;'.repeat(60));
}

/** A kept tree may have been made by another checkout of this project. */
function nameReviewer(root) {
  const config = {
    review: { reviewer: 'sample' },
    agents: { sample: { command: ['node', reviewer] } },
  };
  writeFileSync(join(root, CONFIG), JSON.stringify(config));
  git(root, 'commit', '--quiet', '--amend', '--no-edit', CONFIG);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
}

function library(entry, name) {
  const file = JSON.stringify(pathToFileURL(join(projectRoot, `dist/${entry}.js`)));
  return node('--input-type=module', '-e', `await (await import(${file})).${name}()`);
}

function measure(title, cwd, against) {
  const forget = () => {
    for (const path of ['.ai', '.git/ship-gate'])
      rmSync(join(cwd, path), { recursive: true, force: true });
    writeFileSync(join(cwd, 'fix.txt'), '');
  };
  const addLine = () => appendFileSync(join(cwd, 'fix.txt'), 'fix\n');
  // A commit on no branch, so that the working tree keeps its change for the other cases.
  const commitLine = () => {
    addLine();
    git(cwd, 'tag', '--force', 'subject', git(cwd, 'stash', 'create'));
  };
  const worktree = join(scratch, 'worktree');
  const removeWorktree = () => {
    rmSync(worktree, { recursive: true, force: true });
    git(cwd, 'worktree', 'prune');
  };
  const review = shipGate('review');
  const other = against && node(against, 'review');
  compare(
    title,
    {
      fingerprint: shipGate('fingerprint'),
      'git worktree add': {
        command: ['git', 'worktree', 'add', '--quiet', '--detach', worktree],
        before: removeWorktree,
      },
      ...(other && {
        'first round, other build': { command: other, before: forget },
        'next round, other build': { command: other, before: addLine },
      }),
      'first round': { command: review, before: forget },
      'next round, one line': { command: review, before: addLine },
      'next round, library': { command: library('review', 'review'), before: addLine },
      'approved content': review,
      'next round, --commit': {
        command: shipGate('review', '--commit', 'subject'),
        before: commitLine,
      },
      log: shipGate('log'),
    },
    { cwd },
  );
  removeWorktree();
}
