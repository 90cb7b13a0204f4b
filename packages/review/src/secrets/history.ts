/** A push publishes every commit on the way, also one whose secret the next commit removes. */
import { git, type Repository, splitPaths } from '@ship-gate/core';
import type { CommitOnTheWay } from '../context/commits.ts';
import { withBlobs } from '../diff/blobs.ts';
import { asText, isBinary } from '../diff/text.ts';
import { type Leak, Leaks, type ScanRules } from './leaks.ts';

const LIST_TOUCHED = 'diff-tree --stdin -z -r -c --raw --root --no-renames --no-abbrev'.split(' ');

/** A file that a commit changes, by its blobs. */
interface Touched {
  path: string;
  before: string[];
  after: string | undefined;
}

/** Where each secret comes into `commits`, which list parents first. */
export async function scanCommits(
  repository: Repository,
  commits: readonly CommitOnTheWay[],
  rules: ScanRules,
): Promise<Leak[]> {
  const touched = await listTouched(repository, commits);
  // Each commit follows its files, so that a batch may end anywhere.
  const items = commits.flatMap((commit) => [...(touched.get(commit.id) ?? []), commit]);
  const idsOf = (item: Touched | CommitOnTheWay): string[] =>
    'path' in item ? item.before.concat(item.after ?? []) : [];

  const leaks = new Leaks(rules);
  const found: Leak[] = [];
  for await (const { batch, blobs } of withBlobs(repository, [], items, idsOf)) {
    const textOf = (id = ''): Buffer => {
      const bytes = blobs.get(id)?.bytes;
      return bytes && !isBinary(bytes) ? asText(bytes) : Buffer.alloc(0);
    };
    for (const item of batch) {
      if ('path' in item) leaks.add(item.path, item.before.map(textOf), textOf(item.after));
      else {
        leaks.add(undefined, [], Buffer.from(item.message));
        found.push(...leaks.take(item.id));
      }
    }
  }
  return found;
}

/** Of a merge, only the files that differ from all its parents. */
async function listTouched(
  repository: Repository,
  commits: readonly CommitOnTheWay[],
): Promise<Map<string, Touched[]>> {
  const touched = new Map<string, Touched[]>();
  if (commits.length === 0) return touched;
  const input = commits.map(({ id }) => `${id}\n`).join('');
  const fields = splitPaths(await git(repository, LIST_TOUCHED, { input })).values();
  let files: Touched[] = [];
  for (const field of fields) {
    if (!field.startsWith(':')) {
      files = [];
      touched.set(field, files);
      continue;
    }
    // A mode for each side, then an id for each, then a status.
    const words = field.replace(/^:+/, '').split(' ');
    const sides = (words.length - 1) / 2;
    const ids = words
      .slice(sides, -1)
      .map((id, side) => (/^1[02]/.test(`${words[side]}`) ? id : undefined));
    const after = ids.pop();
    files.push({
      path: `${fields.next().value}`,
      before: ids.filter((id) => id !== undefined),
      after,
    });
  }
  return touched;
}
