import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Entry, Repository } from '@ship-gate/core';
import * as v from 'valibot';
import { parseJson } from './files/json.ts';
import { MEGABYTE, readText } from './files/text.ts';
import { writeAtomically } from './files/write.ts';

/** Both identities of reviewed content. */
export interface Identities {
  fingerprint: string;
  tree: string;
}

/** The files of reviewed content, as they were on disk and as git would store them. */
export interface Views {
  disk: readonly Entry[];
  git: readonly Entry[];
}

const Entries = v.array(
  v.object({
    path: v.string(),
    mode: v.picklist(['100644', '100755', '120000', '160000']),
    id: v.string(),
    fingerprint: v.optional(v.string()),
  }),
);
const Stored = v.object({ disk: Entries, git: v.optional(Entries) });

/** Where bulky and private material lives. Losing it never changes a verdict. */
export function privateFolder({ commonDir }: Repository, ...path: string[]): string {
  return join(commonDir, 'ship-gate', ...path);
}

/** The folder of one reviewed snapshot: `entries.json`, and `objects` that git's store lacks. */
export function snapshotFolder(repository: Repository, { fingerprint, tree }: Identities): string {
  return privateFolder(repository, 'snapshots', `${fingerprint.slice(0, 20)}-${tree.slice(0, 20)}`);
}

export function hasViews(repository: Repository, identities: Identities): boolean {
  return existsSync(join(snapshotFolder(repository, identities), 'entries.json'));
}

/** The views of a reviewed snapshot, if they are still kept and whole. */
export function loadViews(repository: Repository, identities: Identities): Views | undefined {
  const file = join(snapshotFolder(repository, identities), 'entries.json');
  try {
    const stored = parseJson(Stored, readText(file, 500 * MEGABYTE) ?? '');
    return stored && { disk: stored.disk, git: stored.git ?? stored.disk };
  } catch {
    return undefined;
  }
}

export function writeViews(folder: string, { disk, git }: Views): Promise<void> {
  const stored = git === disk ? { disk } : { disk, git };
  return writeAtomically(join(folder, 'entries.json'), JSON.stringify(stored));
}
