import { appendFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compare, git, isWanted, node, settings, shipGate } from './harness.mjs';
import { printTarget } from './targets.mjs';
import { commitAll, generateFiles, generateRepository, keptTree } from './trees.mjs';

const SMALL = { files: 2800, megabytes: 55 };
const MEDIUM = { files: 20_000, megabytes: 390 };

const command = shipGate('fingerprint');
const library = node(join(import.meta.dirname, 'library.mjs'));

const CASES = [
  { name: 'clean-2800', title: 'Clean, 2,800 files, 55 MB', build: clean(SMALL) },
  {
    name: 'clean-7800',
    title: 'Clean, 7,800 files, 130 MB',
    build: clean({ files: 7800, megabytes: 130 }),
  },
  { name: 'clean-20000', title: 'Clean, 20,000 files, 390 MB', build: clean(MEDIUM) },
  {
    name: 'clean-78000',
    title: 'Clean, 78,000 files, 1.3 GB',
    build: clean({ files: 78_000, megabytes: 1300 }),
  },
  {
    name: 'edited',
    title: '20,000 files, 2,000 of them edited, and 2,000 untracked',
    build: edited,
  },
  { name: 'crlf', title: 'CRLF checkout, 20,000 files', build: crlf, isConverted: true },
  {
    name: 'submodules',
    title: '2,800 files, and 8 submodules of 350 files each',
    build: submodules,
  },
];

export default function fingerprintSuite({ folder, baseline, trees }) {
  measureStart(folder);
  for (const { name, title, build, isConverted } of CASES) {
    if (isWanted(title)) measure(title, keptTree(folder, name, build), baseline, isConverted);
  }
  for (const root of trees) measure(`Real tree: ${basename(root)}`, root, baseline);
  measureLargeFile(folder);
}

function measure(title, cwd, baseline, isConverted = false) {
  const contenders = { ...(baseline && { baseline: ['sh', '-c', baseline] }), command, library };
  const figures = compare(title, contenders, { cwd });
  if (!figures) return;
  if (figures.library.stdout !== figures.command.stdout) throw new Error('The two values differ.');
  const kind = cwd.endsWith('submodules') ? 'submodules' : 'fingerprint';
  printTarget(kind, cwd, figures.baseline, figures.command);
  if (!baseline || isConverted) return;
  const isSame = figures.baseline.stdout === figures.command.stdout;
  console.log(`  The baseline prints ${isSame ? 'the same' : 'ANOTHER'} value.`);
}

function measureStart(folder) {
  const title = 'Start-up, 90 files';
  if (!isWanted(title)) return;
  const cwd = keptTree(folder, 'clean-90', clean({ files: 90, megabytes: 1 }));
  compare(
    title,
    { 'node -e 0': node('-e', '0'), command, library },
    { cwd, runs: settings.runs * 5 },
  );
}

function measureLargeFile(folder) {
  const title = 'One file of 5 GB';
  if (!isWanted(title)) return;
  const cwd = keptTree(folder, 'large-file', (root) => {
    git(root, 'init', '--quiet');
    // A sparse file: it is read like any other, and takes no room on the disk.
    writeFileSync(join(root, 'large.bin'), '');
    truncateSync(join(root, 'large.bin'), 5e9);
  });
  compare(title, { command, library }, { cwd, runs: 1 });
}

function clean(shape) {
  return (root) => generateRepository(root, shape);
}

function edited(root) {
  const paths = generateRepository(root, MEDIUM);
  for (let at = 0; at < paths.length; at += 10) appendFileSync(join(root, paths[at]), '// edit\n');
  generateFiles(root, { files: 2000, megabytes: 39, prefix: 'new' });
}

function crlf(root) {
  generateRepository(root, MEDIUM);
  git(root, 'config', 'core.autocrlf', 'true');
  rmSync(join(root, 'src'), { recursive: true });
  git(root, 'checkout', '--quiet', '--', '.');
}

function submodules(root) {
  generateRepository(root, SMALL);
  for (let number = 0; number < 8; number++) {
    const path = `vendor/library-${number}`;
    generateRepository(join(root, path), { files: 350, megabytes: 7 });
    git(root, 'submodule', '--quiet', 'add', `./${path}`, path);
  }
  git(root, 'submodule', '--quiet', 'absorbgitdirs');
  commitAll(root);
}
