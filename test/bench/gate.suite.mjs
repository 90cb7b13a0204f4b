import { appendFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  compare,
  git,
  isWanted,
  node,
  projectRoot,
  scratch,
  settings,
  shipGate,
} from './harness.mjs';
import { addOldReviews, approveChange } from './reviews.mjs';
import { commitAll, generateRepository, keptTree, SIZES } from './trees.mjs';

const OLD_REVIEWS = [0, 1000, 10_000];
const TEAM = 'records: committed\npush:\n  workingTree: ignore\n';

const check = shipGate('check');
const checkCommit = shipGate('check', '--commit', 'HEAD');
const count = (number) => number.toLocaleString('en');

export default function gateSuite({ folder }) {
  // These differences are a few milliseconds, so they take more runs to settle.
  const runs = settings.runs * 3;
  const generated = ({ files, megabytes }) =>
    keptTree(folder, `clean-${files}`, (root) => generateRepository(root, { files, megabytes }));
  const [small] = SIZES;

  for (const size of SIZES.slice(0, 2)) {
    measureCheck(`${count(size.files)} files`, () => generated(size), runs);
  }
  measureCommit('90 files', () => generated(small), runs);
  for (const place of ['on disk', 'committed']) measureOldReviews(place, () => generated(small));
}

function measureCheck(name, source, runs) {
  const title = `check against fingerprint, ${name} (target: +30 ms)`;
  if (!isWanted(title)) return;
  const cwd = approvedClone(source());
  const contenders = {
    fingerprint: shipGate('fingerprint'),
    check,
    'the hook, with the working tree': hook(cwd),
    'fingerprint()': node(join(import.meta.dirname, 'library.mjs')),
    'checkGate()': node(join(import.meta.dirname, 'check-library.mjs')),
  };
  compare(title, contenders, { cwd, runs });
  rmSync(cwd, { recursive: true });
}

function measureCommit(name, source, runs) {
  const title = `A commit that holds its receipt, ${name} (target: +100 ms)`;
  if (!isWanted(title)) return;
  const cwd = approvedClone(source(), TEAM);
  cpSync(join(projectRoot, 'hooks'), join(cwd, '.git/hooks'), { recursive: true });
  const contenders = {
    'node -e 0': node('-e', '0'),
    'check --commit': checkCommit,
    'the hook': hook(cwd),
    'the hook, from its script': hook(cwd, ['sh', join(cwd, '.git/hooks/ship-gate.sh')]),
  };
  compare(title, contenders, { cwd, runs });
  rmSync(cwd, { recursive: true });
}

function measureOldReviews(place, source) {
  const title = (state) => `Old reviews ${place}, ${state} (target: +50 ms for 10,000)`;
  if (!isWanted(title('open')) && !isWanted(title('blocked'))) return;
  const isCommitted = place === 'committed';
  const command = isCommitted ? checkCommit : check;
  const roots = OLD_REVIEWS.map((old) => approvedClone(source(), isCommitted ? TEAM : '', old));
  const contenders = Object.fromEntries(
    roots.map((cwd, at) => [`${count(OLD_REVIEWS[at])} old reviews`, { command, cwd }]),
  );
  compare(title('open'), contenders);
  if (!isCommitted) {
    const ofCommit = Object.entries(contenders).map(([name, { cwd }]) => [
      name,
      { command: checkCommit, cwd },
    ]);
    compare(title('open for a commit'), Object.fromEntries(ofCommit));
  }
  for (const root of roots) {
    appendFileSync(join(root, 'change.js'), '// not reviewed\n');
    if (isCommitted) commitAll(root);
  }
  compare(title('blocked'), contenders, { exitCode: 1 });
  for (const root of roots) rmSync(root, { recursive: true });
}

let clones = 0;

/** A clone of `source` with one approved commit that its remote lacks. `source` is only read. */
function approvedClone(source, config = '', oldReviews = 0) {
  const root = join(scratch, `clone-${clones++}`);
  git(scratch, 'clone', '--quiet', '--shared', source, root);
  git(root, 'config', 'ship-gate.program', shipGate()[1]);
  if (config !== TEAM) writeFileSync(join(root, '.git/info/exclude'), '.ai/\n');
  const folders = config === TEAM ? ['.ai/codex'] : ['.ai/codex', '.git/ship-gate/records'];
  addOldReviews(root, approveChange(root, config), oldReviews, folders);
  if (config === TEAM) git(root, 'add', '--force', '.ai/codex/*-receipt.json');
  commitAll(root);
  // A clone gets its old reviews in a pack. Thousands of loose objects take twice as long.
  if (oldReviews > 0) git(root, 'repack', '--quiet', '-d', '-l');
  return root;
}

function hook(root, start = shipGate('hook', 'pre-push')) {
  const [before, after] = git(root, 'rev-parse', 'HEAD~', 'HEAD').split('\n');
  const ref = git(root, 'symbolic-ref', 'HEAD');
  return { command: [...start, 'origin'], input: `${ref} ${after} ${ref} ${before}\n` };
}
