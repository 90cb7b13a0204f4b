// The name of a round says what it is about, so a decision can pass over thousands of others
// unread. A name that says nothing, such as one given by hand, is always read.
import { randomBytes } from 'node:crypto';

/** The content whose records are wanted: all that has any one of these. */
export interface Contents {
  trees?: readonly (string | undefined)[];
  fingerprints?: readonly (string | undefined)[];
  changedPaths?: readonly string[];
}

interface NamedContent {
  tree?: string;
  fingerprint: string;
  changedPaths?: string;
}

const DIGITS = 3;
const ENDING =
  /-[0-9a-f]{3}(?:\.[0-9a-f]{3}){1,2}\.[0-9a-f]{6}(?:-receipt\.json|-result\.md|\.md)?$/y;

/**
 * Such as `9be.355.c07.9f3ac1`: how the tree, the fingerprint and any digest of the changed paths
 * start, and digits that keep clones apart.
 */
export function nameEnding(content: Partial<NamedContent> = {}): string {
  const { tree, fingerprint, changedPaths } = content;
  const ids = tree && fingerprint ? [tree, fingerprint, changedPaths] : [];
  const about = ids.flatMap((id) => id?.slice(0, DIGITS) ?? []);
  return [...about, randomBytes(3).toString('hex')].join('.');
}

/** Whether the name of a review, or of one of its files, says what it is about. */
export function namesContent(name: string): boolean {
  return hasEnding(name, name.indexOf('.'));
}

function hasEnding(name: string, firstDot: number): boolean {
  ENDING.lastIndex = firstDot - DIGITS - 1;
  return ENDING.test(name);
}

/** Tells from a name whether its review may be about `contents`. */
export function nameFilter(contents: Contents): (name: string) => boolean {
  const { trees = [], fingerprints = [], changedPaths = [] } = contents;
  const wantedTrees = prefixes(trees, DIGITS);
  const wantedFingerprints = prefixes(fingerprints, DIGITS);
  const wantedPaths = prefixes(changedPaths, DIGITS);
  return (name) => {
    const dot = name.indexOf('.');
    return (
      !hasEnding(name, dot) ||
      (wantedTrees.size > 0 && wantedTrees.has(name.slice(dot - DIGITS, dot))) ||
      (wantedFingerprints.size > 0 &&
        wantedFingerprints.has(name.slice(dot + 1, dot + 1 + DIGITS))) ||
      (wantedPaths.size > 0 && mayHavePaths(name.slice(dot + DIGITS + 2), wantedPaths))
    );
  };
}

/** `rest` follows the fingerprint's digits. A name with none for the paths may be about any. */
function mayHavePaths(rest: string, wanted: Set<string>): boolean {
  return rest[DIGITS] !== '.' || wanted.has(rest.slice(0, DIGITS));
}

/** Whether a receipt under this name would be found, both by its tree and by its fingerprint. */
export function nameFits(name: string, { tree, fingerprint }: NamedContent): boolean {
  return nameFilter({ trees: [tree] })(name) && nameFilter({ fingerprints: [fingerprint] })(name);
}

export function prefixes(ids: readonly (string | undefined)[], length: number): Set<string> {
  return new Set(ids.flatMap((id) => id?.slice(0, length) ?? []));
}
