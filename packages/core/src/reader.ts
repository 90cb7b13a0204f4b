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

/** At the top, `.ai/` is left out, and its code is listed apart. In a submodule it is content. */
export type Scope = 'top' | 'ai-code' | 'submodule';

/** The covered paths, all from one reading of the index. */
export interface Listing {
  /** In git's path order, each once. */
  tracked(): Promise<RawPath[]>;
  /** Those that are not ignored. An embedded repository is one path. */
  untracked(): Promise<RawPath[]>;
  /** The tracked paths with their modes and ids, which few working trees have a use for. */
  indexEntries(): Promise<RawEntry[]>;
}

/** All that is asked of git. It lists paths and reads objects, and hashes nothing. */
export interface Reader {
  withOneGit<T>(work: () => Promise<T>): Promise<T>;
  resolveCommit(revision: string): Promise<string | undefined>;
  currentBranch(): Promise<string | undefined>;
  readBlobs(ids: readonly string[], maxBytes?: number): Promise<Buffer[]>;
  /** The bytes of a tree, or of a commit's root tree. */
  readTree(id: string): Promise<Buffer>;
  /** The records are not searched for untracked paths. */
  withListing<T>(scope: Scope, use: (listing: Listing) => Promise<T>): Promise<T>;
  /** Those of `paths` that the ignore rules match, whatever the index holds. */
  listIgnored(paths: readonly RawPath[]): Promise<RawPath[]>;
  isSparseCheckout(): Promise<boolean>;
  /** The tracked paths that git calls changed, of those that it can judge without a filter. */
  listModified(): Promise<RawPath[]>;
}
