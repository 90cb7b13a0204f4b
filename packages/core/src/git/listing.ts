import { RECORDS } from '../entry.ts';
import { unreadable } from '../failure.ts';
import { ignoresCase } from '../letter-case.ts';
import type { RawPath } from '../path.ts';
import type { Listing, Location, Scope } from '../reader.ts';
import { parseIndex, parseRecords } from './output.ts';
import type { GitResult, Where } from './run.ts';
import { type TemporaryIndex, withTemporaryIndex } from './temporary-index.ts';

// Git only warns, lists the rest, and exits with 0. It cuts a warning short at 4 KB.
const UNREADABLE_FOLDER = /^warning: could not open directory '(?:(.*?)': ([^\n]*)$|(.{1,300}))/ms;

type Paths = Pick<Listing, 'tracked' | 'untracked'>;

export function withListing<T>(
  where: Location & Where,
  scope: Scope,
  use: (listing: Listing) => Promise<T>,
): Promise<T> {
  const others = [
    ...['-c', `core.ignoreCase=${ignoresCase(where.root)}`],
    ...['ls-files', '-z', '--others', '--exclude-standard'],
  ];
  return withTemporaryIndex(where, ({ run }) =>
    use({
      ...(scope === 'top' ? listApart(run, others) : listTogether(run, others, scope)),
      indexEntries: async () => parseIndex((await run(['ls-files', '-z', '--stage'])).stdout),
    }),
  );
}

/** The tracked files can be read while git still searches for untracked ones. */
function listApart(run: TemporaryIndex['run'], others: string[]): Paths {
  const tracked = run(['ls-files', '-z']);
  const untracked = run([...others, `--exclude=/${RECORDS}/`]);
  return {
    tracked: async () => onceEach(parseRecords((await tracked).stdout)),
    untracked: async () => withoutSlashes(parseSearch(await untracked)),
  };
}

/** Submodules overlap with each other, so there one process is quicker than two. */
function listTogether(run: TemporaryIndex['run'], others: string[], scope: Scope): Paths {
  const only = scope === 'ai-code' ? ['--', `${RECORDS}/`] : [];
  let records: Promise<string[]> | undefined;
  async function select(isUntracked: boolean): Promise<RawPath[]> {
    records ??= run([...others, '--cached', '-t', ...only]).then(parseSearch);
    return (await records)
      .filter((record) => record.startsWith('?') === isUntracked)
      .map((record) => record.slice('? '.length));
  }
  return {
    tracked: async () => onceEach(await select(false)),
    untracked: async () => withoutSlashes(await select(true)),
  };
}

function parseSearch({ stdout, stderr }: GitResult): string[] {
  const [, folder, cause, start] = UNREADABLE_FOLDER.exec(stderr) ?? [];
  if (folder) throw unreadable(folder, cause?.toLowerCase());
  if (start) throw unreadable(`${start}…`, 'name too long');
  return parseRecords(stdout);
}

/** A path in conflict is listed once for each side. */
function onceEach(paths: RawPath[]): RawPath[] {
  return paths.filter((path, at) => at === 0 || path !== paths[at - 1]);
}

/** An embedded repository is listed as a folder, with a final slash. */
function withoutSlashes(paths: RawPath[]): RawPath[] {
  return paths.map((path) => path.replace(/\/$/, ''));
}
