import { type Entry, git } from '@ship-gate/core';
import { findInCommit, openFindings, type Trace } from '@ship-gate/gate';
import type { Round } from '../round/lineage.ts';
import { hashPair, readPairs } from './line-pairs.ts';
import { findMergeBase, type Situation } from './situation.ts';

const VERSIONS_READ = 4;

/** What a round's change left in one file. */
interface Traced {
  path: string;
  traces: Trace[];
  /** The round's merge base with the default branch, if this repository has it. */
  fork: string | undefined;
  /** Refused work is edited as it moves, so most of its lines will do. What shipped has them all. */
  needsEveryLine: boolean;
}

/**
 * Whether a round's change is in this content: all of it or, for a review, the part that one of its
 * findings is about. Two branches that merely share a file are not the same work.
 */
export async function holds(situation: Situation, round: Round): Promise<boolean> {
  const receipt = round.receipt.open();
  const { traces = [], mergeBase } = receipt;
  const isOverride = receipt.kind === 'override';
  const fork = mergeBase && (await situation.repository.resolveCommit(mergeBase));
  const files = [...new Set(traces.map(({ path }) => path))].map((path): Traced => {
    const own = traces.filter((trace) => trace.path === path);
    return { path, traces: own, fork, needsEveryLine: isOverride };
  });
  const findings = isOverride ? [] : openFindings(receipt);
  const named = files.filter(({ path }) => findings.some((finding) => finding.path === path));
  for (const file of named) if (await holdsFile(situation, file)) return true;
  if (named.length > 0) return false;

  let isSeen = false;
  for (const file of files) {
    if (await holdsFile(situation, file)) isSeen = true;
    else if (!(await cannotTell(situation, file))) return false;
  }
  return isSeen;
}

/** Whether the file shows a trace now, or did in a commit behind us. */
async function holdsFile(situation: Situation, file: Traced): Promise<boolean> {
  const { repository, content, head } = situation;
  const { path, fork } = file;
  const now = content.views.git.find((entry) => entry.path === path);
  const log = ['log', '--format=', '--raw', '--no-abbrev', '--full-history', '--no-follow'];
  const since = fork ? [`^${fork}`] : [];
  const past = head ? await idsFrom(situation, [...log, head, ...since], path) : [];
  if (!(await shows(situation, file, now, past))) return false;

  // An older branch may be as the change left the file, only because the change went back to that.
  const shared = head && fork && (await findMergeBase(repository, head, fork));
  if (!shared || shared === fork) return true;
  const inherited = await findInCommit(repository, shared, path);
  return !(await shows(situation, file, inherited, []));
}

async function shows(
  situation: Situation,
  { traces, needsEveryLine }: Traced,
  entry: Entry | undefined,
  past: string[],
): Promise<boolean> {
  const ids = [...new Set(entry ? [entry.id, ...past] : past)];
  const isSame = ({ id, mode }: Trace): boolean =>
    (id !== undefined && ids.includes(id)) || (entry ? mode === entry.mode : !id && !mode);
  if (traces.some(isSame)) return true;

  const samples = traces.flatMap(({ pairs }) => (pairs ? [pairs] : []));
  const versions = await readPairs(situation, samples.length ? ids.slice(0, VERSIONS_READ) : []);
  return [...versions.values()].some((pairs) => {
    const hashes = new Set(Array.from(pairs, hashPair));
    return samples.some((sample) => {
      const found = sample.map((pair) => hashes.has(pair));
      const hasMost = found.filter(Boolean).length > found.length / 2;
      return hasEveryLine(found) || (hasMost && !needsEveryLine);
    });
  });
}

// An added line is in two pairs, one after the other. A new neighbour breaks only one of them.
function hasEveryLine(found: readonly boolean[]): boolean {
  return found.includes(true) && found.every((isFound, at) => isFound || found[at - 1] !== false);
}

/** A file that is known only by its version, as a lock file is, loses that in a merge of two edits. */
async function cannotTell(situation: Situation, { path, traces, fork }: Traced): Promise<boolean> {
  const { mergeBase } = situation;
  if (!fork || !mergeBase || traces.some(({ id, pairs }) => !id || pairs)) return false;
  return (await idsFrom(situation, ['diff-tree', '-r', fork, mergeBase], path)).length > 0;
}

/** The ids in git's raw diff of `path`, less the zeros that stand for no file. */
async function idsFrom({ repository }: Situation, args: string[], path: string): Promise<string[]> {
  const output = await git(repository, ['--literal-pathspecs', ...args, '--', path]);
  return [...output.toString().matchAll(/^:\d+ \d+ (\w+) (\w+)/gm)]
    .flatMap(([, before = '', after = '']) => [after, before])
    .filter((id) => /[^0]/.test(id));
}
