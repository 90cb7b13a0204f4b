// Branch names and commit ids change as work is merged, squashed and rebased. What the work left
// in its files does not, so a receipt lists some of that.
import { hash } from 'node:crypto';
import { git, type Repository } from '@ship-gate/core';
import { openFindings, type Receipt, type Trace } from '@ship-gate/gate';
import { readFromDisk } from '../diff/blobs.ts';
import type { Lineage, Round } from '../round/lineage.ts';
import type { Change } from './base.ts';
import type { Situation } from './situation.ts';

const PATHS_TRIED = 100;
const OWN_KEPT = 10;
const ALL_KEPT = 20;

/** The traces of a change. The files that `findings` name come first, and keep their earlier ones. */
export async function tracesOf(
  { repository, content, mergeBase }: Situation,
  { base, diff }: Pick<Change, 'base' | 'diff'>,
  { follows }: Lineage,
  findings: readonly { path: string }[],
): Promise<Trace[]> {
  const isNamed = ({ path }: { path: string }): boolean => findings.some((it) => it.path === path);
  const sections = diff.sections
    .filter(({ view }) => view === 'git')
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))
    .slice(0, PATHS_TRIED);
  const paths = sections.map(({ path }) => path);
  // A version that the default branch has is on every branch.
  const common = mergeBase ? await idsFrom(repository, ['ls-tree', mergeBase], paths) : [];
  const shown = new Set(paths);
  const entries = content.views.git.filter(({ path }) => shown.has(path));
  const own = sections.flatMap(({ path, newLine }): Trace[] => {
    const id = entries.find((entry) => entry.path === path)?.id;
    if (id && common.includes(id)) return [];
    // Since a review, a line or a deletion may have come in from the default branch.
    if (base.kind === 'review') return id ? [{ path, id }] : [];
    return [{ path, id, line: newLine && hashLine(newLine) }];
  });
  const earlier = follows.flatMap(({ receipt }) => receipt.open().traces?.filter(isNamed) ?? []);
  return [...own.slice(0, OWN_KEPT), ...earlier].slice(0, ALL_KEPT);
}

/**
 * Whether a round's change is in this content: all of it or, for a review, the part that one of its
 * findings is about. Two branches that merely share a file are not the same work.
 */
export async function holds(situation: Situation, round: Round): Promise<boolean> {
  const receipt = round.receipt.open();
  const { traces = [] } = receipt;
  const paths = [...new Set(traces.map(({ path }) => path))];
  const findings = receipt.kind === 'override' ? [] : openFindings(receipt);
  const named = paths.filter((path) => findings.some((finding) => finding.path === path));
  for (const path of named) if (await holdsFile(situation, receipt, path)) return true;
  if (named.length > 0) return false;
  for (const path of paths) {
    const isHeld =
      (await holdsFile(situation, receipt, path)) ||
      (await mayHaveLanded(situation, receipt, path));
    if (!isHeld) return false;
  }
  return paths.length > 0;
}

/** Whether the file has a traced version or line now, or had the version in a commit behind us. */
async function holdsFile(
  { repository, content, head }: Situation,
  { traces = [], mergeBase }: Receipt,
  path: string,
): Promise<boolean> {
  const own = traces.filter((trace) => trace.path === path);
  const [stored, onDisk] = [content.views.git, content.views.disk].map((entries) =>
    entries.find((entry) => entry.path === path),
  );
  if (own.some(({ id }) => id === stored?.id)) return true;
  if (onDisk && !onDisk.isSparse && onDisk.mode !== '160000' && own.some(({ line }) => line)) {
    const { bytes } = await readFromDisk(repository, onDisk);
    const lines = new Set(bytes.toString('latin1').split('\n').map(hashLine));
    if (own.some(({ line }) => line && lines.has(line))) return true;
  }
  if (!head) return false;
  const log = ['log', '--format=', '--raw', '--no-abbrev', '--full-history', '--no-follow'];
  const range = ['--ignore-missing', head, ...(mergeBase ? [`^${mergeBase}`] : [])];
  const past = await idsFrom(repository, [...log, ...range], [path]);
  return own.some(({ id }) => id && past.includes(id));
}

/** With no line to look for, any change on the default branch may be the one that was overridden. */
async function mayHaveLanded(
  { repository, mergeBase }: Situation,
  { kind, traces = [], mergeBase: then }: Receipt,
  path: string,
): Promise<boolean> {
  const isUntraceable = traces.every((trace) => trace.path !== path || (trace.id && !trace.line));
  if (kind !== 'override' || !isUntraceable || !then || !mergeBase) return false;
  if (!(await repository.resolveCommit(then))) return false;
  return (await idsFrom(repository, ['diff-tree', '-r', then, mergeBase], [path])).length > 0;
}

function hashLine(line: string): string {
  return hash('sha256', line.trim()).slice(0, 16);
}

/** The object ids that a git command lists for `paths`. */
async function idsFrom(repository: Repository, args: string[], paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const output = await git(repository, ['--literal-pathspecs', ...args, '--', ...paths]);
  return output.toString().match(/\b[0-9a-f]{40,64}\b/g) ?? [];
}
