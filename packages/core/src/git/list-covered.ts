import { RECORDS } from '../entry.ts';
import { unreadable } from '../failure.ts';
import { ignoresCase } from '../letter-case.ts';
import type { Listed, Location } from '../reader.ts';
import { parseIndex, parseRecords } from './output.ts';
import type { GitResult, Where } from './run.ts';
import { withTemporaryIndex } from './temporary-index.ts';

// Git only warns, lists the rest, and exits with 0.
const UNREADABLE_FOLDER = /^warning: could not open directory '(.*?)': ([^\n]*)$/ms;

/** Git searches for untracked files while `visit` is busy with the tracked ones. */
export function listCovered(
  where: Location & Where,
  visit: (listed: Listed[]) => Promise<void>,
  skipRecords: boolean,
): Promise<void> {
  return withTemporaryIndex(where, async ({ run }) => {
    const tracked = run(['ls-files', '-z', '--stage']);
    const untracked = run([
      ...['-c', `core.ignoreCase=${ignoresCase(where.root)}`],
      ...['ls-files', '-z', '--others', '--exclude-standard'],
      ...(skipRecords ? [`--exclude=/${RECORDS}/`] : []),
    ]);
    await visit(parseIndex((await tracked).stdout));
    await visit(parseUntracked(await untracked));
  });
}

function parseUntracked({ stdout, stderr }: GitResult): Listed[] {
  const [, folder, cause] = UNREADABLE_FOLDER.exec(stderr) ?? [];
  if (folder) throw unreadable(folder, cause?.toLowerCase());
  // An embedded repository is listed as a folder, with a final slash.
  return parseRecords(stdout).map((path) => ({
    path: path.endsWith('/') ? path.slice(0, -1) : path,
  }));
}
