import {
  type Fix,
  git,
  makeFix,
  type Options,
  openObjectStore,
  type Repository,
  shipGateFix,
} from '@ship-gate/core';
import { checkGate } from '../check-gate.ts';
import type { PushDecision } from '../check-push.ts';
import { CONFIG_FILE } from '../config/config.ts';
import { refList } from '../config/globs.ts';
import { loadConfigAt } from '../config/load-config.ts';
import type { Reason } from '../decision/reason.ts';
import { findInCommit } from '../files/commit.ts';
import { notACommit, type RefDecision } from '../push/judge-refs.ts';
import { isAbsent, parseUpdates, type Update } from '../push/ref-lines.ts';
import { listShared, SHARED_REF } from '../records/shared-ref.ts';
import { withIncoming } from './incoming.ts';

export interface ReceiveOptions extends Options {
  /** What git wrote to the hook's stdin. */
  refLines: string;
  /** The hook's `GIT_OBJECT_DIRECTORY`, where git holds the pushed objects until it accepts them. */
  quarantine?: string;
}

interface ServerBranch {
  ref: string;
  commit: string;
  /** The branches that would be the default in its place, if they existed. */
  outrankedBy: string[];
}

/**
 * Decides on a push, as a server's pre-receive hook does: each ref by the policy that it had before.
 *
 * @throws {ShipGateError} where it cannot tell.
 */
export async function checkReceive(options: ReceiveOptions): Promise<PushDecision> {
  const updates = parseUpdates(options.refLines);
  const server = await openObjectStore(options);
  const [main, receipts] = await Promise.all([
    findDefaultBranch(server),
    server.resolveCommit(SHARED_REF),
  ]);
  return withIncoming(server, options.quarantine, async (repository) => {
    const pushed = updates.find(({ ref }) => ref === SHARED_REF);
    const shared = (pushed && (await repository.resolveCommit(pushed.newId))) ?? receipts;
    if (shared) await git(repository, ['update-ref', SHARED_REF, shared]);
    const refs: RefDecision[] = [];
    for (const update of updates) {
      refs.push(
        update === pushed
          ? await judgeReceipts(repository, update)
          : await judgeUpdate(repository, update, main),
      );
    }
    return { open: refs.every(({ open }) => open), refs };
  });
}

async function judgeUpdate(
  repository: Repository,
  { ref, oldId, newId }: Update,
  main: ServerBranch | undefined,
): Promise<RefDecision> {
  const isBranch = ref.startsWith('refs/heads/');
  const replaces = isBranch && !isAbsent(oldId) ? oldId : undefined;
  const [ofMain, ofRef] = await Promise.all(
    [main?.commit, replaces].map(async (commit) =>
      commit && (await findInCommit(repository, commit, CONFIG_FILE)) ? commit : undefined,
    ),
  );
  const policy = ofRef ?? ofMain;
  if (!policy) return { ref, open: true, exemption: 'no-policy' };
  // Even with reviewed content: `push.refs` need not list it, so the next push could be anything.
  if (ofMain && main?.outrankedBy.includes(ref)) {
    const message = `this branch would take the place of ${main.ref} as the default, and so replace the policy. First point HEAD at the default branch, on the server`;
    const fix = makeFix([['git', 'symbolic-ref', 'HEAD', main.ref]], { needsPerson: true });
    return kept(ref, message, fix);
  }
  // The default branch says what is gated. A branch that anyone may push to could say anything.
  const gating = ofMain ?? policy;
  const { push } = await loadConfigAt(repository, gating, gating);
  if (!refList(push.refs)(ref)) return { ref, open: true, exemption: 'not-gated' };
  if (isAbsent(newId)) {
    if (ref !== main?.ref) return { ref, open: true, exemption: 'deletion' };
    const message =
      'without this branch the next push would have no policy. Push without deleting it';
    return kept(ref, message, makeFix([['git', 'push']], { needsPerson: true }));
  }
  const commit = await repository.resolveCommit(newId);
  if (!commit) return { ref, open: false, commit, decision: notACommit(ref) };
  const { root: cwd, signal } = repository;
  const decision = await checkGate({ cwd, signal, commit, policy, replaces, isRelease: !isBranch });
  return { ref, open: decision.open, commit, decision };
}

/** Whoever could take a refusal off the ref could ship on an approval that came before it. */
async function judgeReceipts(repository: Repository, update: Update): Promise<RefDecision> {
  const pathsAt = async (id: string): Promise<string[]> => {
    const commit = await repository.resolveCommit(id);
    return commit ? (await listShared(repository, commit)).map(({ path }) => path) : [];
  };
  const [before, after] = await Promise.all([pathsAt(update.oldId), pathsAt(update.newId)]);
  const remaining = new Set(after);
  const lost = before.find((path) => !remaining.has(path));
  return lost
    ? kept(
        update.ref,
        `receipts are only ever added, and this removes ${lost}`,
        shipGateFix('sync'),
      )
    : { ref: update.ref, open: true, exemption: 'receipts' };
}

function kept(ref: string, message: string, fix: Fix): RefDecision {
  const reasons: Reason[] = [{ code: 'must-be-kept', message, fix }];
  const decision = { open: false, fingerprint: '', reasons, changes: [] };
  return { ref, open: false, commit: undefined, decision };
}

/** `git init --bare` may leave HEAD at a `master` that nobody ever pushes. */
async function findDefaultBranch(server: Repository): Promise<ServerBranch | undefined> {
  const outrankedBy: string[] = [];
  for (const name of [(await server.currentBranch()) ?? 'main', 'main', 'master']) {
    const ref = `refs/heads/${name}`;
    const commit = await server.resolveCommit(ref);
    if (commit) return { ref, commit, outrankedBy };
    outrankedBy.push(ref);
  }
  return undefined;
}
