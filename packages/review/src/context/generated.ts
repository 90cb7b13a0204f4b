import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git, type Repository } from '@ship-gate/core';
import { withDir } from 'tmp-promise';
import { readAttribute } from '../diff/filters.ts';
import { filesAbove, readAt } from './files.ts';

const ATTRIBUTE = 'linguist-generated';

/**
 * Those of `paths` that `commit` marks as generated. Git is asked in a scratch repository that has
 * only that commit's attributes, so neither the change nor .git/info/attributes has a say.
 */
export async function findGenerated(
  repository: Repository,
  commit: string,
  paths: readonly string[],
): Promise<string[]> {
  const files = await readAt(repository, commit, filesAbove(paths, ['.gitattributes']));
  if (!files.some(({ bytes }) => bytes.includes(ATTRIBUTE))) return [];
  return withDir(
    async ({ path: root }) => {
      const scratch = { root, signal: repository.signal };
      await git(scratch, ['init', '--quiet', '--template=']);
      await git(scratch, ['config', 'core.attributesFile', '']);
      for (const { path, bytes } of files) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), bytes);
      }
      const values = await readAttribute(scratch, ATTRIBUTE, paths, { GIT_ATTR_NOSYSTEM: '1' });
      return paths.filter((_, index) => values[index] === 'set' || values[index] === 'true');
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
}
