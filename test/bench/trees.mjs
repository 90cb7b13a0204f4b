import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git } from './harness.mjs';

export const SIZES = [
  { files: 90, megabytes: 1 },
  { files: 2800, megabytes: 55 },
  { files: 20_000, megabytes: 390 },
  { files: 78_000, megabytes: 1300 },
];

const FILES_PER_FOLDER = 16;
const WORDS = 'const let return if else for while function value index count result error'.split(
  ' ',
);

/** The repository `name` in `folder`, which `build(root)` makes unless an earlier run left it. */
export function keptTree(folder, name, build) {
  const root = join(folder, name);
  const finished = `${root}.done`;
  if (existsSync(finished)) return root;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  build(root);
  writeFileSync(finished, '');
  return root;
}

/** A committed repository of text files, the same each time. Returns their paths. */
export function generateRepository(root, shape) {
  const paths = generateFiles(root, shape);
  git(root, 'init', '--quiet');
  commitAll(root);
  return paths;
}

/** As in real source trees, most files are small and a few hold most of the bytes. */
export function generateFiles(root, { files, megabytes, prefix = 'src' }) {
  const random = seededRandom(files);
  const text = Buffer.from(
    Array.from({ length: 200_000 }, (_, at) => {
      return `${WORDS[Math.floor(random() * WORDS.length)]}${at % 7 === 6 ? '\n' : ' '}`;
    }).join(''),
  );
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const weights = Array.from({ length: files }, () => Math.exp(1.5 * normal()));
  const scale = (megabytes * 1e6) / weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight, number) => {
    const folders = [...Math.floor(number / FILES_PER_FOLDER).toString(16)].map((d) => `part-${d}`);
    const path = [prefix, ...folders, `module-${number}.c`].join('/');
    const content = Buffer.alloc(Math.max(Math.round(weight * scale), 16), text);
    content.write(`// ${number}\n`);
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
    return path;
  });
}

export function commitAll(root) {
  // Straight into one pack, which is much quicker than a loose object for each file.
  git(root, '-c', 'core.bigFileThreshold=1', '-c', 'core.compression=1', 'add', '--all');
  git(root, 'commit', '--quiet', '--message', 'Generated');
}

function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
