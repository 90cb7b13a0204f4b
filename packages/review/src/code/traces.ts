// Branch names and commit ids change as work is merged, squashed and rebased. What the work left
// in its files does not, so a receipt lists some of that.
import { hash } from 'node:crypto';
import { type Entry, git, hasCode, pathFromBytes } from '@ship-gate/core';
import { MEGABYTE, type Trace } from '@ship-gate/gate';
import { withBlobs } from '../diff/blobs.ts';
import type { Section } from '../diff/diff.ts';
import type { Lineage } from '../round/lineage.ts';
import type { Change } from './base.ts';
import type { Situation } from './situation.ts';

const PATHS_TRIED = 100;
const OWN_KEPT = 10;
const ALL_KEPT = 20;
const MAX_TEXT = 4 * MEGABYTE;

/** A changed file. It is undefined wherever it does not exist. */
interface Changed extends Pick<Section, 'path' | 'hunks'> {
  now: Entry | undefined;
  /** In the base and on the default branch. Only what differs from both is this change's own. */
  before: (Entry | undefined)[];
}

/** The trimmed lines of some blobs, by id. */
type Lines = Map<string | undefined, Set<string>>;

/** The traces of a change. The files that `findings` name come first, and keep their earlier ones. */
export async function tracesOf(
  situation: Situation,
  { side, diff }: Pick<Change, 'side' | 'diff'>,
  { follows }: Lineage,
  findings: readonly { path: string }[],
): Promise<Trace[]> {
  const isNamed = ({ path }: { path: string }): boolean => findings.some((it) => it.path === path);
  const sections = diff.sections
    .filter(({ view }) => view === 'git')
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))
    .slice(0, PATHS_TRIED);
  const files = (await withVersions(situation, side.views.git, sections))
    .filter((file) => isOwn(file, 'id') || isOwn(file, 'mode'))
    .slice(0, OWN_KEPT);
  const texts = files.flatMap(({ hunks, now, before }) => (hunks && now ? [now, ...before] : []));
  const lines = await readLines(situation, texts, side.objects);
  const earlier = follows.flatMap(({ receipt }) => receipt.open().traces?.filter(isNamed) ?? []);
  return [...files.map((file) => traceOf(file, lines)), ...earlier].slice(0, ALL_KEPT);
}

/** Leaves out a very large blob, and all if one was never fetched. */
export async function readLines(
  { repository, content }: Situation,
  entries: readonly (Entry | undefined)[],
  moreObjects?: string,
): Promise<Lines> {
  const objects = [content.objects, moreObjects].filter((folder) => folder !== undefined);
  const ids = new Set(entries.flatMap((it) => (it && it.mode !== '160000' ? it.id : [])));
  const lines: Lines = new Map();
  try {
    for await (const { blobs } of withBlobs(repository, objects, [...ids], (id) => [id])) {
      for (const [id, { bytes, size }] of blobs) {
        if (size > MAX_TEXT) continue;
        const text = bytes.toString().split('\n');
        lines.set(id, new Set(text.map((line) => line.trim())));
      }
    }
  } catch (error) {
    if (!hasCode(error, 'missing-object')) throw error;
  }
  return lines;
}

export function hashLine(line: string): string {
  return hash('sha256', line).slice(0, 16);
}

async function withVersions(
  situation: Situation,
  base: readonly Entry[],
  sections: readonly Section[],
): Promise<Changed[]> {
  const paths = new Set(sections.map(({ path }) => path));
  const views = [situation.content.views.git, base, await onDefaultBranch(situation, [...paths])]
    .filter((entries) => entries !== undefined)
    .map((entries) => entries.filter(({ path }) => paths.has(path)));
  return sections.map(({ path, hunks }) => {
    const [now, ...before] = views.map((entries) => entries.find((it) => it.path === path));
    return { path, hunks, now, before };
  });
}

async function onDefaultBranch(
  { repository, mergeBase }: Situation,
  paths: string[],
): Promise<Entry[] | undefined> {
  if (!mergeBase || paths.length === 0) return undefined;
  const args = ['--literal-pathspecs', 'ls-tree', '-z', mergeBase, '--', ...paths];
  const listing = pathFromBytes(await git(repository, args));
  return Array.from(
    listing.matchAll(/(?<=^|\0)(\d+) (?:blob|commit) (\w+)\t([^\0]+)/g),
    ([, mode, id, path]) => ({ path, mode, id }) as Entry,
  );
}

function isOwn({ now, before }: Changed, field: 'id' | 'mode'): boolean {
  return before.every((entry) => entry?.[field] !== now?.[field]);
}

function traceOf(file: Changed, lines: Lines): Trace {
  const { path, hunks, now, before } = file;
  if (!now || !isOwn(file, 'id')) return { path, mode: now?.mode };
  // Undefined where the blob was not read, which shows neither a line nor its absence.
  const has = (entry: Entry | undefined, line: string): boolean | undefined =>
    entry ? lines.get(entry.id)?.has(line) : false;
  const pick = (shown: RegExp, isAdded: boolean): string | undefined => {
    const telling = longestFirst(hunks.match(shown) ?? []).find(
      (line) => has(now, line) === isAdded && before.every((it) => has(it, line) === !isAdded),
    );
    return telling && hashLine(telling);
  };
  // Only a line as the reviewer saw it is hashed, and so no masked secret.
  const line = pick(/(?<=^\+).*/gm, true);
  return { path, id: now.id, line, gone: line ? undefined : pick(/(?<=^-).*/gm, false) };
}

// Any other change could add a lone bracket too.
function longestFirst(lines: string[]): string[] {
  return lines
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .sort((a, b) => b.length - a.length);
}
