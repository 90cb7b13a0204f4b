import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git, pathFromBytes, printable, type Repository } from '@ship-gate/core';
import { withDir } from 'tmp-promise';

export interface Texts {
  before: Buffer;
  after: Buffer;
}

const DIFF = [
  ...['-c', 'core.autocrlf=false', '-c', 'diff.suppressBlankEmpty=false', 'diff', '--no-index'],
  ...['--text', '--no-ext-diff', '--no-textconv', '--no-color', '--no-renames', '--no-prefix'],
  ...['--histogram', '--unified=10', 'a', 'b'],
];

/**
 * The unified hunks for each pair of texts. They are compared as numbered files outside any
 * repository, so no name needs parsing and no attribute, filter or driver has a say.
 */
export async function diffTexts(
  { signal }: Repository,
  pairs: readonly Texts[],
): Promise<string[]> {
  if (pairs.length === 0) return [];
  const output = await withDir(
    ({ path: root }) => {
      for (const side of ['a', 'b']) mkdirSync(join(root, side));
      for (const [index, { before, after }] of pairs.entries()) {
        writeFileSync(join(root, 'a', `${index}`), before);
        writeFileSync(join(root, 'b', `${index}`), after);
      }
      const env = { GIT_CEILING_DIRECTORIES: dirname(root), GIT_DIFF_OPTS: '' };
      return git({ root, signal }, DIFF, { env, okExitCodes: [0, 1] });
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );

  const hunks = pairs.map((): string[] => []);
  let current: string[] | undefined;
  // Paths decode losslessly, and so must text: two different stray bytes must not look the same.
  for (const line of pathFromBytes(output).replace(/\n$/, '').split('\n')) {
    const index = /^diff --git a\/(\d+) /.exec(line)?.[1];
    if (index) current = hunks[Number(index)];
    else if (current?.length || line.startsWith('@@'))
      current?.push(printable(line.replace(/\r$/, '')));
  }
  return hunks.map((lines) => lines.join('\n'));
}
