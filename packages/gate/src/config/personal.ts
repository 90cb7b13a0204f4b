import { git, type Repository } from '@ship-gate/core';
import { findInCommit, readEntries } from '../files/commit.ts';
import { decodeText } from '../files/text.ts';
import { CONFIG_FILE } from './config.ts';

const IGNORE_FILE = '.gitignore';
const IGNORE_FILE_LIMIT = 16 * 1024 * 1024;

/**
 * Whether the config is no part of any change: `base` tracks none, and git ignored it there too.
 * A branch can untrack the project's config and ignore it, which does not make it the user's own.
 */
export async function isPersonal(repository: Repository, base?: string): Promise<boolean> {
  if (base && (await findInCommit(repository, base, CONFIG_FILE))) return false;
  const match = await git(repository, ['check-ignore', '--verbose', '-z', '--stdin'], {
    input: `${CONFIG_FILE}\0`,
    okExitCodes: [1],
  });
  const [source, , pattern] = match.toString().split('\0');
  if (!pattern || pattern.startsWith('!')) return false;
  if (!base) return true;
  if (source !== IGNORE_FILE) return true;

  const entry = await findInCommit(repository, base, IGNORE_FILE);
  const files = await readEntries(repository, entry ? [entry] : [], IGNORE_FILE_LIMIT);
  const lines = files.flatMap((bytes) => decodeText(bytes).split('\n'));
  return lines.some((line) => line.trimEnd() === pattern);
}
