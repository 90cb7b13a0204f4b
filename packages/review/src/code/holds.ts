import { type Entry, git } from '@ship-gate/core';
import { openFindings, type Trace } from '@ship-gate/gate';
import type { Round } from '../round/lineage.ts';
import { findMergeBase, type Situation } from './situation.ts';
import { hashLine, readLines } from './traces.ts';

/** What a round's change left in one file. */
interface Traced {
  path: string;
  traces: Trace[];
  /** The round's merge base with the default branch, if this repository has it. */
  fork: string | undefined;
}

/**
 * Whether a round's change is in this content: all of it or, for a review, the part that one of its
 * findings is about. Two branches that merely share a file are not the same work.
 */
export async function holds(situation: Situation, round: Round): Promise<boolean> {
  const receipt = round.receipt.open();
  const { traces = [], mergeBase } = receipt;
  const fork = mergeBase && (await situation.repository.resolveCommit(mergeBase));
  const files = [...new Set(traces.map(({ path }) => path))].map(
    (path): Traced => ({ path, traces: traces.filter((trace) => trace.path === path), fork }),
  );
  const findings = receipt.kind === 'override' ? [] : openFindings(receipt);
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

/** Whether the file shows a trace now, or had the traced version in a commit behind us. */
async function holdsFile(situation: Situation, file: Traced): Promise<boolean> {
  const { path, traces, fork } = file;
  const { content, head } = situation;
  const now = content.views.git.find((entry) => entry.path === path);
  if (traces.some(({ id }) => id && id === now?.id)) return true;
  const lines = traces.some(hasLine) ? await hashedLines(situation, now) : undefined;
  if (traces.some(({ line }) => line && lines?.has(line))) return true;
  const showsLoss = traces.some(({ id, mode, gone }) =>
    gone ? lines?.has(gone) === false : !id && mode === now?.mode,
  );
  if (showsLoss && (await descendsFrom(situation, fork))) return true;
  if (!head) return false;
  const log = ['log', '--format=', '--raw', '--no-abbrev', '--full-history', '--no-follow'];
  const past = await idsFrom(situation, [...log, head, ...(fork ? [`^${fork}`] : [])], path);
  return traces.some(({ id }) => id && past.includes(id));
}

/** A file that is known only by its version, as a lock file is, loses that in a merge of two edits. */
async function cannotTell(situation: Situation, { path, traces, fork }: Traced): Promise<boolean> {
  const { mergeBase } = situation;
  if (!fork || !mergeBase || traces.some((trace) => !trace.id || hasLine(trace))) return false;
  return (await idsFrom(situation, ['diff-tree', '-r', fork, mergeBase], path)).length > 0;
}

// An older branch lacks a line or a file because it never had it.
async function descendsFrom(
  { repository, head }: Situation,
  fork: Traced['fork'],
): Promise<boolean> {
  return !fork || !head || (await findMergeBase(repository, head, fork)) === fork;
}

function hasLine({ line, gone }: Trace): boolean {
  return (line ?? gone) !== undefined;
}

async function hashedLines(
  situation: Situation,
  entry: Entry | undefined,
): Promise<Set<string> | undefined> {
  const lines = (await readLines(situation, [entry])).get(entry?.id);
  return lines && new Set(Array.from(lines, hashLine));
}

/** The object ids that a git command lists for `path`. */
async function idsFrom({ repository }: Situation, args: string[], path: string): Promise<string[]> {
  const output = await git(repository, ['--literal-pathspecs', ...args, '--', path]);
  return output.toString().match(/\b[0-9a-f]{40,64}\b/g) ?? [];
}
