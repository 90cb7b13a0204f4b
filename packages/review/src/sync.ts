// Under `records: shared`, receipts travel on a ref of their own. Only this file uses the network.
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  git,
  hasCode,
  type Options,
  openRepository,
  type Repository,
  ShipGateError,
} from '@ship-gate/core';
import { CONFIG_FILE, defaultBranch, findRemote, loadConfigAt } from '@ship-gate/gate/config';
import { type Grounds, loadGrounds } from '@ship-gate/gate/decision';
import { listShared, SHARED_REF, sharedPath } from '@ship-gate/gate/records';

const DEADLINE_SECONDS = 120;
/** Each lost race is another clone's win, so this many can publish at one moment. */
const ATTEMPTS = 40;

export interface SyncOptions extends Options {
  /** A remote's name or URL. Default: the target's remote. */
  remote?: string;
}

export interface Synced {
  remote: string;
  /** How many receipts this clone's copy of the ref has gained from the remote. */
  fetched: number;
  published: number;
}

/** What a round says where its receipt is kept, and others cannot see it yet. */
export interface Unpublished {
  /** Why `sync` failed. */
  unpublished?: string;
}

/** A file for the shared ref: a blob that git has, or the text of a new one. */
type SharedFile = { path: string } & ({ id: string } | { text: string });

/**
 * Fetches the team's receipts, and publishes those that the remote lacks.
 *
 * @throws `sync-failed` where the remote cannot be reached, or refuses. Nothing is lost.
 */
export async function sync(options: SyncOptions = {}): Promise<Synced> {
  const grounds = await loadGrounds(await openRepository(options));
  if (await isShared(grounds)) return exchange(grounds, options.remote);
  const message = `Receipts are not shared here. To share them, set "records: shared" in ${CONFIG_FILE}.`;
  throw new ShipGateError('bad-usage', message);
}

/** Under `records: shared`, fetches before `round` and publishes after it. It works offline too. */
export async function withSync<Result extends object>(
  options: Options & { policy?: string },
  round: (repository: Repository) => Promise<Result>,
): Promise<Result & Unpublished> {
  const repository = await openRepository(options);
  async function attempt(): Promise<string | undefined> {
    const grounds = await loadGrounds(repository, options.policy);
    try {
      if (grounds.rules.config.records === 'shared') await exchange(grounds);
      return undefined;
    } catch (error) {
      if (hasCode(error, 'sync-failed', 'git-failed')) return error.message;
      throw error;
    }
  }
  const before = await attempt();
  const result = await round(repository);
  const unpublished = 'receipt' in result || 'name' in result ? await attempt() : before;
  return unpublished === undefined ? result : { ...result, unpublished };
}

/** A branch or a release from before the team shared its receipts has a config that does not say so. */
async function isShared({ repository, rules }: Grounds): Promise<boolean> {
  if (rules.config.records === 'shared') return true;
  const target = await defaultBranch(repository);
  const config = target && (await loadConfigAt(repository, target.commit, target.ref));
  return config?.records === 'shared';
}

async function exchange(grounds: Grounds, given?: string): Promise<Synced> {
  const { repository } = grounds;
  const remote = given ?? (await findRemote(repository, undefined));
  if (remote === undefined)
    throw new ShipGateError(
      'sync-failed',
      'There is no remote named origin to share receipts with.',
    );
  const own = await ownFiles(grounds);
  // Two worktrees may sync at once, so each works on a ref of its own.
  const draft = `refs/ship-gate/draft-${randomUUID()}`;
  const dropDraft = () => gitAlone({ root: repository.root }, ['update-ref', '-d', draft]);
  const tried: (string | undefined)[] = [];
  let fetched = 0;
  try {
    for (;;) {
      const theirs = await fetch(repository, remote, draft);
      const ours = await repository.resolveCommit(SHARED_REF);
      const [here, there] = await Promise.all([
        filesAt(repository, ours),
        filesAt(repository, theirs),
      ]);
      fetched += [...there.keys()].filter((path) => !here.has(path) && !own.has(path)).length;
      // What was fetched once is published again, should the remote have lost it.
      const missing = [...new Map([...own, ...here]).values()].filter(
        ({ path }) => !there.has(path),
      );
      if (missing.length > 0) await addFiles(repository, draft, theirs, missing);
      try {
        if (theirs || missing.length > 0)
          await gitAlone(repository, ['update-ref', SHARED_REF, draft, ours ?? '']);
        if (missing.length > 0) await push(repository, remote, draft);
        return { remote, fetched, published: missing.length };
      } catch (error) {
        // Where the remote has not moved between three tries, we lose no race: it refuses us.
        const isRefused = tried.filter((tip) => tip === theirs).length === 2;
        if (isRefused || tried.push(theirs) === ATTEMPTS || hasCode(error, 'aborted')) throw error;
      }
      await dropDraft();
      await sleep(randomInt(100 * Math.min(tried.length, 10)));
    }
  } finally {
    await dropDraft();
  }
}

/** The receipts at home that count, and are safe to publish. */
async function ownFiles({ repository, rules, store }: Grounds): Promise<Map<string, SharedFile>> {
  const files = (await store.own()).flatMap(({ name, receipt, isAtHome }) =>
    isAtHome &&
    receipt &&
    !receipt.hasProse &&
    !receipt.plan &&
    rules.trusted.includes(receipt.keyid)
      ? { path: sharedPath(repository, { name, receipt }), text: receipt.text }
      : [],
  );
  return new Map(files.map((file) => [file.path, file]));
}

async function filesAt(repository: Repository, commit?: string): Promise<Map<string, SharedFile>> {
  const entries = commit ? await listShared(repository, commit) : [];
  return new Map(entries.map((entry) => [entry.path, entry]));
}

/** Commits `files` on top of `parent`. No index, filter or identity of the user's plays a part. */
async function addFiles(
  repository: Repository,
  ref: string,
  parent: string | undefined,
  files: readonly SharedFile[],
): Promise<void> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const input = [
    `commit ${ref}`,
    `committer ship-gate <ship-gate@invalid> ${Math.floor(Date.now() / 1000)} +0000`,
    data('Add receipts'),
    ...(parent ? [`from ${parent}`] : []),
    ...files.map((file) =>
      'id' in file
        ? `M 100644 ${file.id} ${file.path}`
        : `M 100644 inline ${file.path}\n${data(file.text)}`,
    ),
    '',
  ].join('\n');
  await gitAlone(repository, ['fast-import', '--quiet'], { input });
}

/** Fetches the remote's ref to `draft`, and gives its commit. */
async function fetch(repository: Repository, remote: string, draft: string) {
  const args = [
    ...['fetch', '--quiet', '--no-tags', '--no-prune', '--no-recurse-submodules', '--no-auto-gc'],
    // `review --commit FETCH_HEAD` must still mean what the user fetched.
    '--no-write-fetch-head',
    // A partial clone would leave the receipts themselves behind, and `check` cannot fetch them.
    '--no-filter',
    // With a star, it is no error that nobody has published yet.
    ...['--refmap=', '--', remote, `+${SHARED_REF}*:${draft}*`],
  ];
  await gitOnline(repository, args, 'Cannot fetch the receipts');
  return repository.resolveCommit(draft);
}

async function push(repository: Repository, remote: string, draft: string): Promise<void> {
  // No hook sees this push, so no setting of the user's may add a tag or a submodule to it.
  const only = ['--no-follow-tags', '--no-recurse-submodules'];
  const args = ['push', '--quiet', '--no-verify', ...only, '--', remote, `${draft}:${SHARED_REF}`];
  await gitOnline(repository, args, 'Cannot publish the receipts');
}

/** Runs git with the user's own transports and credentials. */
async function gitOnline({ root, signal }: Repository, args: string[], failure: string) {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const where = { root, signal: signal ? AbortSignal.any([signal, deadline]) : deadline };
  try {
    await gitAlone(where, args, { env: { GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL } });
  } catch (cause) {
    if (signal?.aborted || !hasCode(cause, 'git-failed', 'aborted')) throw cause;
    const why = deadline.aborted ? `No answer came in ${DEADLINE_SECONDS} s.` : cause.message;
    throw new ShipGateError('sync-failed', `${failure}. ${why}`, { cause });
  }
}

/** Runs git with none of the project's hooks, such as `reference-transaction`. */
const gitAlone: typeof git = (where, args, options) =>
  git(where, ['-c', 'core.hooksPath=/dev/null', ...args], options);
