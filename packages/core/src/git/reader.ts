import { hasCode } from '../error.ts';
import { tooLarge } from '../failure.ts';
import { ignoresCase } from '../letter-case.ts';
import type { Location, Reader } from '../reader.ts';
import { objectSizes, readAll, requireObject } from './blobs.ts';
import { withListing } from './listing.ts';
import { objectsOf } from './objects.ts';
import { parseRecords } from './output.ts';
import { git, type Where } from './run.ts';
import { withTemporaryIndex } from './temporary-index.ts';

const CHECK_IGNORE = ['check-ignore', '--no-index', '-z', '--stdin'];
const STATUS = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no'];
const WITHOUT_A_FILTER = [':(attr:!filter)', ':(attr:-filter)'];

/** Reads a repository through the git program. */
export function createReader(where: Location & Where): Reader {
  /** Exit code 1 is how these commands say "none". */
  const ask = async (...args: string[]) =>
    (await git(where, args, { okExitCodes: [1] })).toString();

  const withObjects = objectsOf(where);

  return {
    withOneGit: (work) =>
      withObjects(work).catch(async (error: unknown) => {
        if (!hasCode(error, 'git-failed', 'missing-object') || error.fix) throw error;
        throw await (await import('./explain-failure.ts')).explainPartialClone(error, where);
      }),

    async resolveCommit(revision) {
      if (/[\0\r\n]/.test(revision)) return undefined;
      // On standard input, a revision cannot be taken for an option or a range.
      // A search by message finds only commits, and would take a suffix for more of its text.
      const name = revision.startsWith(':/') ? revision : `${revision}^{commit}`;
      return (await withObjects((find) => find(name)))?.id;
    },

    async currentBranch() {
      return /^refs\/heads\/(.+)/.exec(await ask('symbolic-ref', '--quiet', 'HEAD'))?.[1];
    },

    async readBlobs(ids, maxBytes) {
      if (maxBytes !== undefined) {
        for (const [id, size] of await objectSizes(where, ids)) {
          if (size > maxBytes) throw tooLarge(id, maxBytes);
        }
      }
      return withObjects((find) => readAll(find, ids));
    },

    readTree: (id) =>
      withObjects(async (find) => {
        // With the suffix, git takes three times as long over each of a commit's thousands of trees.
        const object = await find(id);
        return object?.type === 'tree' ? object.bytes : requireObject(find, `${id}^{tree}`);
      }),

    withListing: (scope, use) => withListing(where, scope, use),

    listIgnored: (paths) =>
      withTemporaryIndex(where, async ({ run }) => {
        // After `./`, a colon is no pathspec magic.
        const input = Buffer.from(paths.map((path) => `./${path}\0`).join(''), 'latin1');
        const args = ['-c', `core.ignoreCase=${ignoresCase(where.root)}`, ...CHECK_IGNORE];
        const { stdout } = await run(args, { input, okExitCodes: [1] });
        return parseRecords(stdout).map((path) => path.slice('./'.length));
      }),

    isSparseCheckout: async () =>
      (await ask('config', '--bool', 'core.sparseCheckout')) === 'true\n',

    listModified: () =>
      withTemporaryIndex(where, async ({ run }) => {
        const { stdout } = await run([...STATUS, '--ignore-submodules=all', ...WITHOUT_A_FILTER]);
        return parseRecords(stdout).map((record) => record.slice('XY '.length));
      }),
  };
}
