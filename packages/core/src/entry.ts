/** A file, an executable file, a symbolic link, or a submodule. */
export type Mode = '100644' | '100755' | '120000' | '160000';

/** One covered path. */
export interface Entry {
  /** From the repository's root, with `/`. `pathBytes` gives its exact bytes. */
  path: string;
  mode: Mode;
  /** Git's blob id of the bytes or the link text, or a submodule's commit. */
  id: string;
  /** Only for a submodule whose raw bytes differ from its commit: its own fingerprint. */
  fingerprint?: string;
}

/** The content of a working tree or a commit at one moment. */
export interface Snapshot {
  /** 64 hex digits. */
  fingerprint: string;
  /** What the fingerprint covers, in git's path order. */
  readonly entries: readonly Entry[];
}
