import { type Options, openRepository, type Repository } from '@ship-gate/core';
import { quote as shellWord } from 'shlex';
import { globList } from './config/globs.ts';
import type { Decision } from './decision/gate-decision.ts';
import { judgeCommit } from './decision/judge-commit.ts';
import { judgeWorkingTree } from './decision/judge-working-tree.ts';
import type { Reason } from './decision/reason.ts';
import { loadRules, type Rules } from './decision/rules.ts';
import { isAbsent, parseRefLines, type RefLine } from './push/ref-lines.ts';
import { contains, defaultBranch, remoteName, usualRemote } from './push/remote.ts';

export interface PushOptions extends Options {
  /** What git wrote to the hook's stdin. With no line, HEAD is judged unless the remote has it. */
  refLines: string;
  /** The hook's first argument: the remote's name, or its URL. */
  remote?: string;
}

/** Why a ref needs no review. */
export type Exemption = 'deletion' | 'not-gated' | 'already-on-remote';

/** What was decided for one remote ref. */
export type RefDecision = { ref: string; open: boolean } & (
  | { exemption: Exemption }
  | { commit: string | undefined; decision: Decision }
);

export interface PushDecision {
  /** True only if every ref may be pushed. */
  open: boolean;
  refs: RefDecision[];
  /** Set where the checked-out commit passed, so that the working tree had to pass too. */
  workingTree?: Decision;
}

/**
 * Decides on a push, as a pre-push hook does: each ref by the commit that it sends.
 * It runs no reviewer and uses no network.
 *
 * @throws {ShipGateError} where it cannot tell.
 */
export async function checkPush(options: PushOptions): Promise<PushDecision> {
  const lines = parseRefLines(options.refLines);
  const repository = await openRepository(options);
  const [rules, head, branch] = await Promise.all([
    loadRules(repository),
    repository.resolveCommit('HEAD'),
    repository.currentBranch(),
  ]);
  const push: Push = { repository, rules, branch, remote: options.remote, judged: new Map() };

  const refs = lines.length === 0 && head ? [await judgeHead(push, head)] : [];
  const isGated = globList(rules.config.push.refs, { starCrossesSlashes: true });
  for (const line of lines) {
    if (isAbsent(line.localId)) refs.push(exempt(line.remoteRef, 'deletion'));
    else if (!isGated(line.remoteRef)) refs.push(exempt(line.remoteRef, 'not-gated'));
    else refs.push(await judgeLine(push, line));
  }

  const sendsHead = refs.some((ref) => ref.open && 'commit' in ref && ref.commit === head);
  const mustMatch = sendsHead && rules.config.push.workingTree === 'match';
  const workingTree = mustMatch ? await judgeWorkingTree(repository, rules) : undefined;
  return { open: refs.every((ref) => ref.open) && workingTree?.open !== false, refs, workingTree };
}

interface Push {
  repository: Repository;
  rules: Rules;
  /** HEAD's. */
  branch: string | undefined;
  remote: string | undefined;
  /** Several tags often name one commit. */
  judged: Map<string, Decision>;
}

async function judgeLine(push: Push, line: RefLine): Promise<RefDecision> {
  const { repository, remote } = push;
  const ref = line.remoteRef;
  const commit = await repository.resolveCommit(line.localId);
  if (!commit) {
    const decision = { open: false, fingerprint: '', reasons: [notACommit(line)], changes: [] };
    return { ref, open: false, commit, decision };
  }
  if (isAbsent(line.remoteId) && remote !== undefined) {
    const main = await defaultBranch(repository, remote);
    if (main && (await contains(repository, main.ref, commit)))
      return exempt(ref, 'already-on-remote');
  }
  const branch = /^refs\/heads\/(.+)$/.exec(line.localRef)?.[1] ?? push.branch;
  return judgeRef(push, ref, commit, branch);
}

// Another command in the hook may have taken the lines, so their absence proves nothing.
async function judgeHead(push: Push, head: string): Promise<RefDecision> {
  const { repository, remote } = push;
  const name = await (remote === undefined
    ? usualRemote(repository)
    : remoteName(repository, remote));
  const isThere = name !== undefined && (await contains(repository, `refs/remotes/${name}`, head));
  return isThere ? exempt('HEAD', 'already-on-remote') : judgeRef(push, 'HEAD', head, push.branch);
}

async function judgeRef(
  { repository, rules, judged }: Push,
  ref: string,
  commit: string,
  branch: string | undefined,
): Promise<RefDecision> {
  const key = `${commit} ${branch}`;
  const decision = judged.get(key) ?? (await judgeCommit(repository, rules, { commit, branch }));
  judged.set(key, decision);
  return { ref, open: decision.open, commit, decision };
}

function exempt(ref: string, exemption: Exemption): RefDecision {
  return { ref, open: true, exemption };
}

function notACommit({ localRef }: RefLine): Reason {
  const command = localRef.startsWith('refs/')
    ? `git update-ref -d ${shellWord(localRef)}`
    : 'git push';
  return {
    code: 'not-a-commit',
    message: `${localRef} is not a commit, so no review can cover it. Delete it, or leave it out of push.refs`,
    fix: { command, needsPerson: true },
  };
}
