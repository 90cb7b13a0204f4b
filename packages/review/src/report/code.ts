// The code that a round saw. All of it comes through the reviewer's own diff, and so has its masks.
import { join } from 'node:path';
import { displayPath, ShipGateError } from '@ship-gate/core';
import type { Grounds } from '@ship-gate/gate/decision';
import { commitViews, loadViews, snapshotFolder } from '@ship-gate/gate/records';
import { loadStandards, type Standards } from '../context/standards.ts';
import type { Diff } from '../diff/diff.ts';
import type { History } from '../history/history.ts';
import type { Round } from '../history/rounds.ts';
import { EMPTY_TREE, withDiff } from '../round/change.ts';
import type { Session } from '../round/session.ts';
import { scanChange } from '../secrets/change.ts';
import type { Side } from '../subject/subject.ts';
import { followLine, type Hunk, parseHunks } from './hunks.ts';
import type { Thread } from './threads.ts';

const LINES_AROUND = 2;

/** A thread whose `line` is that of the last content, with the lines around it if they are at hand. */
export interface PlacedThread extends Thread {
  source?: { line: number; text: string }[];
}

export interface FileDiff {
  path: string;
  /** What happened to it, and what is not shown. */
  note: string;
  hunks: Hunk[];
  /** What stands for its lines, such as the packages that moved in a lock file. */
  digest?: string;
}

/** A whole change. `isCut` where it is past the size of a review. */
export interface ChangeDiff {
  files: FileDiff[];
  isCut: boolean;
}

export interface CodeReader {
  /** Places threads in the content of `round` or, with none, each in its own last round. */
  place(threads: readonly Thread[], round?: Round): Promise<PlacedThread[]>;
  /** From where a round's chain of bases starts to its content. */
  change(round: Round): Promise<ChangeDiff | undefined>;
  /** Shows the session's masks the values that were masked in that change. */
  learnSecrets(round: Round): Promise<void>;
}

/**
 * Reads a round's code from its kept snapshot, else from a commit in `history` with the same tree.
 * Where this clone has neither, the findings come without their lines.
 */
export function codeReader(
  session: Grounds & Pick<Session, 'rounds' | 'masks'>,
  history: History,
): CodeReader {
  const commits = [...history.unmerged, ...history.merged];
  let standards: Standards | undefined;
  const { repository, rules } = session;
  const rounds = new Map(session.rounds.map((round) => [round.name, round]));
  const sides = new Map<string, Side | undefined>();

  async function sideOf(name: string): Promise<Side | undefined> {
    const receipt = rounds.get(name)?.receipt;
    if (receipt && !sides.has(name)) {
      const commit = commits.find(({ tree }) => tree === receipt.tree)?.commit;
      const views = await loadViews(repository, receipt);
      const objects = receipt.commit
        ? undefined
        : join(snapshotFolder(repository, receipt), 'objects');
      sides.set(name, views ? { views, objects } : await sideAt(commit));
    }
    return sides.get(name);
  }

  async function sideAt(commit: string | undefined): Promise<Side | undefined> {
    if (!commit || !(await repository.resolveCommit(commit))) return undefined;
    return { views: await commitViews(repository, commit) };
  }

  async function startOf({ receipt }: Round): Promise<Side | undefined> {
    const { since, mergeBase } = receipt.open();
    if (since.kind === 'empty') return EMPTY_TREE.files;
    return sideAt(since.kind === 'commit' ? since.commit : mergeBase);
  }

  async function diff(from?: Side, to?: Side, paths?: Set<string>): Promise<Diff | undefined> {
    if (!from || !to || !repository.hasGit) return undefined;
    const [files, subject] = [inGit(from, paths), inGit(to, paths)];
    try {
      standards ??= await loadStandards(session, history);
      return (await withDiff({ ...session, standards }, { ...EMPTY_TREE, files }, subject)).diff;
    } catch (error) {
      if (error instanceof ShipGateError && error.code !== 'aborted') return undefined;
      throw error;
    }
  }

  async function hunksOf(from: Side | undefined, to: string, threads: readonly Thread[]) {
    const paths = new Set(threads.map(({ path }) => path));
    const sections = (await diff(from, await sideOf(to), paths))?.sections;
    return sections && new Map(sections.map(({ path, hunks }) => [path, parseHunks(hunks)]));
  }

  return {
    async place(threads, round) {
      const placed = new Map<Thread, PlacedThread>();
      const atLines = threads.filter(({ path, line }) => path && line);
      for (const [last, here] of groupBy(atLines, ({ lastIn }) => round?.name ?? lastIn)) {
        const files = await hunksOf(EMPTY_TREE.files, last, here);
        for (const [first, group] of groupBy(here, ({ raisedIn }) => raisedIn)) {
          const edits =
            first === last
              ? new Map<string, Hunk[]>()
              : await hunksOf(await sideOf(first), last, group);
          for (const thread of edits ? group : []) {
            const line = followLine(edits?.get(thread.path) ?? [], thread.line ?? 0);
            const source = linesAround(files?.get(thread.path), line);
            if (source) placed.set(thread, { ...thread, line, source });
          }
        }
      }
      return threads.map((thread) => placed.get(thread) ?? thread);
    },

    async learnSecrets(round) {
      const to = await sideOf(round.name);
      if (!to) return;
      const from = (await startOf(round)) ?? EMPTY_TREE.files;
      const how = { masks: session.masks, isAllowed: () => true };
      await scanChange(repository, inGit(from), inGit(to), how);
      // The diff masks a value on a removed line too.
      await scanChange(repository, inGit(to), inGit(from), how);
    },

    async change(round) {
      const whole = await diff(await startOf(round), await sideOf(round.name));
      const { maxParts, maxPartBytes } = rules.config.review;
      return (
        whole && { files: whole.sections.map(toFile), isCut: whole.bytes > maxParts * maxPartBytes }
      );
    },
  };
}

/** What differed only on disk may have changed since, so git's view is the one to read. */
function inGit({ views, objects }: Side, paths?: Set<string>): Side {
  const git = paths ? views.git.filter(({ path }) => paths.has(path)) : views.git;
  return { views: { git, disk: git }, objects };
}

function toFile({ path, heading, hunks }: Diff['sections'][number]): FileDiff {
  const note = heading.slice(`=== ${displayPath(path)} `.length);
  return hunks.startsWith('@@')
    ? { path, note, hunks: parseHunks(hunks) }
    : { path, note, hunks: [], digest: hunks || undefined };
}

function linesAround(file: readonly Hunk[] | undefined, line: number): PlacedThread['source'] {
  const lines = file?.[0]?.lines ?? [];
  if (!lines[line - 1]) return undefined;
  return lines
    .slice(Math.max(0, line - 1 - LINES_AROUND), line + LINES_AROUND)
    .map(({ after = 0, text }) => ({ line: after, text }));
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item))?.push(item);
  return groups;
}
