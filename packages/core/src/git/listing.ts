import { RECORDS } from '../entry.ts';
import { unreadable } from '../failure.ts';
import { ignoresCase } from '../letter-case.ts';
import type { RawPath } from '../path.ts';
import type { Listing, Location } from '../reader.ts';
import { parseIndex, parseRecords } from './output.ts';
import type { GitResult, Where } from './run.ts';
import { withTemporaryIndex } from './temporary-index.ts';

// Git only warns, lists the rest, and exits with 0.
const UNREADABLE_FOLDER = /^warning: could not open directory '(.*?)': ([^\n]*)$/ms;

/** Git searches for untracked files at once, so that `use` can read the tracked ones meanwhile. */
export function withListing<T>(
  where: Location & Where,
  skipRecords: boolean,
  use: (listing: Listing) => Promise<T>,
): Promise<T> {
  return withTemporaryIndex(where, ({ run }) => {
    const tracked = run(['ls-files', '-z']);
    const untracked = run([
      ...['-c', `core.ignoreCase=${ignoresCase(where.root)}`],
      ...['ls-files', '-z', '--others', '--exclude-standard'],
      ...(skipRecords ? [`--exclude=/${RECORDS}/`] : []),
    ]);
    return use({
      tracked: async () => parseTracked(await tracked),
      untracked: async () => parseUntracked(await untracked),
      indexEntries: async () => parseIndex((await run(['ls-files', '-z', '--stage'])).stdout),
    });
  });
}

/** A path in conflict is listed once for each side. */
function parseTracked({ stdout }: GitResult): RawPath[] {
  return parseRecords(stdout).filter((path, at, all) => at === 0 || path !== all[at - 1]);
}

/** An embedded repository is listed as a folder, with a final slash. */
function parseUntracked({ stdout, stderr }: GitResult): RawPath[] {
  const [, folder, cause] = UNREADABLE_FOLDER.exec(stderr) ?? [];
  if (folder) throw unreadable(folder, cause?.toLowerCase());
  return parseRecords(stdout).map((path) => path.replace(/\/$/, ''));
}
