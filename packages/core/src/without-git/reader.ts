import { needsGit, tooLarge } from '../failure.ts';
import { readHead } from '../git-folder.ts';
import type { Location, Reader } from '../reader.ts';
import { listIgnored } from './ignore.ts';
import { readIndex } from './index-entries.ts';
import { locate } from './locate.ts';
import { openObjects } from './objects.ts';
import { headers, resolveCommit } from './revision.ts';
import { listUntracked } from './untracked.ts';

/** Reads a repository through isomorphic-git. It answers as git would, or throws `git-missing`. */
export async function openWithoutGit(
  folder: string,
  signal?: AbortSignal,
): Promise<{ location: Location; reader: Reader }> {
  const { location, config } = await locate(folder);
  const objects = openObjects(location.commonDir, signal);

  const reader: Reader = {
    withOneGit: (work) => work(),

    resolveCommit: (revision) => resolveCommit(location, objects, revision),

    currentBranch: async () => readHead(location.gitDir)?.match(/^ref:\s*refs\/heads\/(.+)/)?.[1],

    async readBlobs(ids, maxBytes = Number.POSITIVE_INFINITY) {
      const blobs: Buffer[] = [];
      for (const id of ids) {
        const blob = await objects.read(id, 'blob');
        if (blob.length > maxBytes) throw tooLarge(id, maxBytes);
        blobs.push(blob);
      }
      return blobs;
    },

    async readTree(id) {
      const object = await objects.find(id);
      if (object?.type === 'tree') return object.bytes;
      const [tree = id] = object ? headers(object.bytes, 'tree') : [];
      return objects.read(tree, 'tree');
    },

    async withListing(scope, use) {
      const index = await readIndex(location.gitDir);
      return use({
        tracked: async () => index.map(({ path }) => path),
        untracked: () =>
          listUntracked({ ...location, signal }, { config, index, objects }, scope === 'top'),
        indexEntries: async () => index,
      });
    },

    listIgnored: (paths) => listIgnored(location, { config, index: [], objects }, paths),

    isSparseCheckout: async () => config.isTrue('core.sparsecheckout'),

    listModified: () => Promise.reject(needsGit('Judging files that differ from their commit')),
  };
  return { location, reader };
}
