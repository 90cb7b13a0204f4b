import type { RawEntry } from './entry.ts';
import type { ObjectFormat } from './formula.ts';
import type { RawPath } from './path.ts';

/** Where a repository is. All paths are absolute. */
export interface Location {
  /** The top of the working tree. */
  root: string;
  /** This working tree's own git folder, with its index and HEAD. */
  gitDir: string;
  /** The git folder that all linked worktrees share, with objects and refs. */
  commonDir: string;
  objectFormat: ObjectFormat;
}

/** A covered path: an index entry, or an untracked path, which has no mode or id. */
export type Listed = RawEntry | { path: RawPath; mode?: undefined };

/** All that is asked of git. It lists paths and reads objects, and hashes nothing. */
export interface Reader {
  resolveCommit(revision: string): Promise<string | undefined>;
  currentBranch(): Promise<string | undefined>;
  readBlobs(ids: readonly string[], maxBytes?: number): Promise<Buffer[]>;
  /** What is directly in one folder of a commit, folders too, in git's order. */
  listFolder(commit: string, folder: string): Promise<RawEntry[]>;
  /** Every file, link and submodule of a commit, in git's order. */
  listCommit(commit: string): Promise<RawEntry[]>;
  /**
   * Hands over the index entries, then the untracked paths that are not ignored. With
   * `skipRecords`, the top-level `.ai/` is not searched for those.
   */
  listCovered(visit: (listed: Listed[]) => Promise<void>, skipRecords: boolean): Promise<void>;
  isSparseCheckout(): Promise<boolean>;
  /** The tracked paths that git calls changed, of those that it can judge without a filter. */
  listModified(): Promise<RawPath[]>;
}
