import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, git, isWanted, shipGate } from './harness.mjs';
import { commitAll, keptTree } from './trees.mjs';

const TITLE = 'A dry run on a committed change, which is scanned as a whole and as a commit';
const LINES = 'const token = await keys.read(user.id, { password });\nreturn send(token);\n';

/** What a larger change adds to the smallest is more than its scan: it is compared and printed too. */
export default function secretsSuite({ folder }) {
  if (!isWanted(TITLE)) return;
  const contenders = [60, 3000, 12_000, 48_000].map((lines) => [
    `${lines.toLocaleString('en')} lines`,
    {
      command: shipGate('review', '--dry-run'),
      cwd: keptTree(folder, `secrets-${lines}`, (root) => build(root, lines)),
    },
  ]);
  compare(TITLE, Object.fromEntries(contenders));
}

function build(root, lines) {
  mkdirSync(root, { recursive: true });
  git(root, 'init', '--quiet');
  writeFileSync(join(root, 'README.md'), 'An app\n');
  commitAll(root);
  git(root, 'remote', 'add', 'origin', root);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  for (let file = 0; file < lines / 60; file++)
    writeFileSync(join(root, `${file}.js`), `// ${file}\n${LINES.repeat(30)}`);
  commitAll(root);
}
