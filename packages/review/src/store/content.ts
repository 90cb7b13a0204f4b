import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { captureTree, diffSnapshots, type Repository, type Snapshot } from '@ship-gate/core';
import { type Identities, snapshotFolder, type Views, writeViews } from '@ship-gate/gate';
import { newFolder } from './folders.ts';

/** One end of a diff. */
export interface Side {
  views: Views;
  /** A folder with the blobs that git's own store lacks. */
  objects?: string;
}

/** The working tree, as it is put before a reviewer. */
export interface Content extends Side, Identities {
  /** Keeps it for later diffs and messages. Call it last: it moves `objects`. */
  keep: () => Promise<void>;
}

/** Gives `work` the content behind a snapshot. Unless it is kept, nothing of it remains. */
export async function withContent<Value>(
  repository: Repository,
  snapshot: Snapshot,
  work: (content: Content) => Promise<Value>,
): Promise<Value> {
  const folder = await newFolder(repository, 'snapshots');
  try {
    const objects = join(folder, 'objects');
    await mkdir(objects);
    const tree = await captureTree(repository, { objects });
    const disk = snapshot.entries;
    const views = { disk, git: diffSnapshots(tree, snapshot).length === 0 ? disk : tree.entries };
    const identities = { fingerprint: snapshot.fingerprint, tree: tree.id };
    const keep = async (): Promise<void> => {
      const kept = snapshotFolder(repository, identities);
      await writeViews(folder, views);
      await rm(kept, { recursive: true, force: true });
      await rename(folder, kept);
    };
    return await work({ ...identities, views, objects, keep });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
