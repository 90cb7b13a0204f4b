// The ref on which a team keeps its receipts, one file each. Anyone who can push can write to it,
// so a file there neither counts nor is an error until its signature is seen to be a signer's.
import {
  blobId,
  type Entry,
  hasCode,
  isRegularFile,
  listCommitFiles,
  objectSizes,
  type Repository,
} from '@ship-gate/core';
import { parseNewerReceipt, parseReceipt, type SealedReceipt } from './envelope.ts';
import { MAX_RECORD } from './folder.ts';
import { type Contents, prefixes } from './name.ts';
import type { ReviewRecord } from './record.ts';

export const SHARED_REF = 'refs/ship-gate/receipts';

const DIGITS = 12;
const NONE = 'x'.repeat(DIGITS);
const PATH = /^[0-9a-fx]{2}\/[0-9a-fx]{10}\.(?:[0-9a-fx]{12}\.){2}([0-9a-f]+)\.([\w.-]+)\.json$/;

/** A receipt on the shared ref, with the name of its review. */
export interface SharedReceipt {
  name: string;
  receipt: SealedReceipt;
}

/**
 * `TR/EE.FINGERPRINT.CHANGED-PATHS.BLOB.NAME.json`, with the first digits of three ids, and the whole
 * of the file's own. So a path stands for one content, and no other file can take a refusal's place.
 */
export function sharedPath({ objectFormat }: Repository, { name, receipt }: SharedReceipt): string {
  const { tree = NONE, fingerprint, changedPaths = NONE, text } = receipt;
  const about = [tree, fingerprint, changedPaths].map((id) => id.slice(0, DIGITS)).join('.');
  const blob = blobId(Buffer.from(text), objectFormat);
  const label = name.replace(/[^\w.-]/g, '-').slice(0, 120) || 'review';
  return `${about.slice(0, 2)}/${about.slice(2)}.${blob}.${label}.json`;
}

/** The files of a commit of the shared ref that are as we name them. */
export async function listShared(repository: Repository, commit: string): Promise<Entry[]> {
  return (await listCommitFiles(repository, commit)).filter(isWellNamed);
}

/** Gives the receipts about `contents` and all that have no tree or, with no `contents`, all. */
export function sharedReader(
  repository: Repository,
): (contents?: Contents) => Promise<SharedReceipt[]> {
  const parsed = new Map<string, SealedReceipt | undefined>();
  let listed: Promise<Entry[]> | undefined;

  return async (contents) => {
    listed ??= repository
      .resolveCommit(SHARED_REF)
      .then((commit) => (commit ? listCommitFiles(repository, commit) : []));
    const all = await listed;
    const entries = (contents ? all.filter(pathFilter(contents)) : all).filter(isWellNamed);
    const unread = entries.filter(({ id }) => !parsed.has(id));
    for (const { entry, bytes } of await readSmall(repository, unread))
      parsed.set(entry.id, parseShared(bytes.toString(), `${SHARED_REF}:${entry.path}`));
    return entries.flatMap(({ id, path }) => {
      const receipt = parsed.get(id);
      // One that we cannot read throws when it is opened, and must stop only its own subject.
      if (!receipt || (receipt.isNewer && !contents)) return [];
      return { name: PATH.exec(path)?.[2] ?? '', receipt };
    });
  };
}

/** `records`, less those that only the shared ref has and that none of the `trusted` keys signed. */
export function withoutStrangers(
  records: readonly ReviewRecord[],
  trusted: readonly string[],
): ReviewRecord[] {
  return records.filter(
    ({ isShared, receipt }) =>
      !isShared || (receipt && trusted.includes(receipt.keyid) && receipt.signer() !== undefined),
  );
}

function isWellNamed({ path, mode, id }: Entry): boolean {
  return isRegularFile(mode) && PATH.exec(path)?.[1] === id;
}

function pathFilter(contents: Contents): (entry: Entry) => boolean {
  const { trees = [], fingerprints = [], changedPaths = [] } = contents;
  const wanted = [[...trees, NONE], fingerprints, changedPaths].map((ids) => prefixes(ids, DIGITS));
  return ({ path }) => {
    const ids = path.replace('/', '').split('.', wanted.length);
    return ids.some((id, at) => wanted[at]?.has(id));
  };
}

/** We write no receipt past the limit, so a larger file is none. */
async function readSmall(
  repository: Repository,
  entries: readonly Entry[],
): Promise<{ entry: Entry; bytes: Buffer }[]> {
  const idsOf = (some: readonly Entry[]): string[] => some.map(({ id }) => id);
  const sizes = repository.hasGit ? await objectSizes(repository, idsOf(entries)) : undefined;
  const small = entries.filter(({ id }) => (sizes?.get(id) ?? 0) <= MAX_RECORD);
  const blobs = await repository.readBlobs(idsOf(small));
  return small.map((entry, at) => ({ entry, bytes: blobs[at] ?? Buffer.alloc(0) }));
}

/** An envelope that names its subject stands as a refusal of that, if we cannot read the rest. */
function parseShared(text: string, file: string): SealedReceipt | undefined {
  try {
    return parseReceipt(text, file);
  } catch (error) {
    if (!hasCode(error, 'unknown-format', 'malformed-record')) throw error;
    try {
      return parseNewerReceipt(text, error);
    } catch {
      return undefined;
    }
  }
}
