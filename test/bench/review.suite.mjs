import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compare, git, isWanted, node, projectRoot, run, shipGate } from './harness.mjs';
import { commitAll, generateRepository, keptTree } from './trees.mjs';

const reviewer = join(projectRoot, 'fixtures/sample-reviewer.mjs');
const SHAPES = [
  { files: 90, megabytes: 1 },
  { files: 2800, megabytes: 55 },
  { files: 20_000, megabytes: 390 },
  { files: 78_000, megabytes: 1300 },
];

/** A round takes two fingerprints and one tree. What is left, less Node's start, is our share. */
export default function reviewSuite({ folder }) {
  for (const shape of SHAPES) {
    const title = `A round on 50 files and 3,000 lines, among ${shape.files.toLocaleString('en')} files`;
    if (isWanted(title))
      measure(
        title,
        keptTree(folder, `review-${shape.files}`, (root) => build(root, shape)),
      );
  }
}

function build(root, shape) {
  const paths = generateRepository(root, shape);
  const config = {
    review: { reviewer: 'sample' },
    agents: { sample: { command: ['node', reviewer] } },
  };
  writeFileSync(join(root, '.ship-gate.yaml'), JSON.stringify(config));
  writeFileSync(join(root, 'fix.txt'), '');
  commitAll(root);
  git(root, 'remote', 'add', 'origin', root);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  for (const path of paths.slice(0, 50))
    appendFileSync(join(root, path), '\nconst added = 1;'.repeat(60));
}

function library(entry, name) {
  const file = JSON.stringify(pathToFileURL(join(projectRoot, `dist/${entry}.js`)));
  return node('--input-type=module', '-e', `await (await import(${file})).${name}()`);
}

function measure(title, cwd) {
  const forget = () => {
    for (const path of ['.ai', '.git/ship-gate'])
      rmSync(join(cwd, path), { recursive: true, force: true });
    writeFileSync(join(cwd, 'fix.txt'), '');
  };
  const review = shipGate('review');
  const figures = compare(
    title,
    {
      fingerprint: shipGate('fingerprint'),
      'tree, library': library('core', 'tree'),
      'first round, library': {
        command: library('review', 'review'),
        before: forget,
      },
      'first round': { command: review, before: forget },
      'next round, one line': {
        command: review,
        before: () => appendFileSync(join(cwd, 'fix.txt'), 'fix\n'),
      },
      'approved content': review,
      log: shipGate('log'),
    },
    { cwd },
  );
  const start = run({ command: node('-e', '0') }).ms;
  const snapshots = 2 * (figures.fingerprint.ms - start) + (figures['tree, library'].ms - start);
  for (const name of ['first round', 'next round, one line']) {
    console.log(
      `  Our share of the ${name}, less its snapshots: ${Math.round(figures[name].ms - snapshots - start)} ms`,
    );
  }
}
