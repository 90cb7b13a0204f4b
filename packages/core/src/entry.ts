import { decodePath, type RawPath } from './path.ts';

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
  /** Only for a file that a sparse checkout keeps off the disk. */
  isSparse?: boolean;
}

/** The content of a working tree or a commit at one moment. */
export interface Snapshot {
  /** 64 hex digits. */
  fingerprint: string;
  /** What the fingerprint covers, in git's path order. */
  readonly entries: readonly Entry[];
  /** The id of the git tree that holds exactly these raw bytes, if a tree can say all of them. */
  rawTree?: string;
}

/** An entry whose path is not decoded yet. A listing of one tree holds its folders too. */
export interface RawEntry extends Omit<Entry, 'path' | 'mode'> {
  path: RawPath;
  mode: Mode | '40000';
}

/** The top-level folder of review records. It is no part of what was reviewed. */
export const RECORDS = '.ai';

/** A file or link named `.ai` is content like any other. */
export function isRecord({ path, mode }: RawEntry): boolean {
  return path === RECORDS ? mode === '40000' || mode === '160000' : isInRecords(path);
}

export function isInRecords(path: RawPath): boolean {
  return path.startsWith('.ai/');
}

const NOTE =
  /\.(md|markdown|rst|log)$|(?<!\/(requirements[\w-]*|constraints|CMakeLists))\.txt$|\/\.(gitignore|gitkeep|DS_Store)$/i;
const OUR_FILE = /^\.ai\/codex\/(.*\/)?(\.prettierrc|[^/]*\.(json|broken))$/i;

/** Whether a path is in `.ai/`, and is neither a note nor a record. */
export function isAiCode(path: string): boolean {
  return isInRecords(path) && !OUR_FILE.test(path) && !NOTE.test(path);
}

export function isRegularFile(mode: RawEntry['mode']): boolean {
  return mode === '100644' || mode === '100755';
}

export function byPath(a: { path: RawPath }, b: { path: RawPath }): number {
  return a.path < b.path ? -1 : 1;
}

/** Entries as callers see them: without folders, and with paths as text. */
export function decodeEntries(entries: readonly RawEntry[]): Entry[] {
  const decoded: Entry[] = [];
  for (const { path, mode, id, fingerprint, isSparse } of entries) {
    if (mode === '40000') continue;
    const entry: Entry = { path: decodePath(path), mode, id };
    if (fingerprint) entry.fingerprint = fingerprint;
    if (isSparse && isRegularFile(mode)) entry.isSparse = true;
    decoded.push(entry);
  }
  return decoded;
}
