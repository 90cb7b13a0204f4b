import { findMergeBase, makeFix, type Repository, ShipGateError } from '@ship-gate/core';
import { defaultBranch, findRemote } from '../config/target.ts';
import { explainCommit } from '../decision/explain-commit.ts';
import type { Decision } from '../decision/gate-decision.ts';
import type { Grounds } from '../decision/grounds.ts';
import { judgeContent, judgeHistory } from '../decision/judge-commit.ts';
import type { NamedCommit } from '../decision/match-commit.ts';
import { withSyncFirst } from '../decision/sync-first.ts';
import { SHARED_REF } from '../records/shared-ref.ts';
import { type Exemption, exemptionFinder, isOnRemote } from './exemptions.ts';
import { isAbsent, type RefLine } from './ref-lines.ts';

/** What was decided for one remote ref. */
export type RefDecision = { ref: string; open: boolean } & (
  | { exemption: Exemption }
  | { commit: string | undefined; decision: Decision }
);

interface Push {
  lines: RefLine[];
  remote: string | undefined;
  /** The checked-out commit, and its branch. */
  head: string | undefined;
  branch: string | undefined;
  /** `unapproved` where only an edit to `push.refs` that nobody approved leaves the ref out. */
  gating: (ref: string) => Promise<'gated' | 'not-gated' | 'unapproved'>;
}

/** Decides on each ref of a push, by the commit that it sends. */
export async function judgeRefs(grounds: Grounds, push: Push): Promise<RefDecision[]> {
  const { repository } = grounds;
  const { lines, remote, head, branch } = push;
  const exemptionOf = exemptionFinder(repository, remote);

  async function judge(
    ref: string,
    named: NamedCommit,
    findExemption: () => Promise<Exemption | undefined>,
    line?: RefLine,
  ): Promise<RefDecision> {
    const matched = await judgeContent(grounds, named);
    const { refusal, reasons, approval, facts } = matched;
    // No exemption beats a refusal, and a commit that `review --commit` approved needs none.
    // Under an audit a tag gets none either: the default branch may hold unreviewed steps.
    const isDecided =
      refusal ||
      (facts.rules.policy
        ? named.purpose === 'release'
        : reasons.length === 0 && approval?.receipt?.commit);
    const exemption = isDecided ? undefined : await findExemption();
    if (exemption) return { ref, open: true, exemption };
    const moved = facts.rules.policy && line && (await replacedTip(grounds, remote, line));
    const judgement = await judgeHistory(grounds, { ...named, replaces: moved }, matched);
    const decision = withSyncFirst(await explainCommit(grounds, named, judgement), grounds.rules);
    return { ref, open: decision.open, commit: named.commit, decision };
  }

  async function judgeLine(line: RefLine): Promise<RefDecision> {
    const { localRef, localId, remoteRef: ref } = line;
    if (isAbsent(localId)) return { ref, open: true, exemption: 'deletion' };
    if (ref === SHARED_REF) return { ref, open: true, exemption: 'receipts' };
    const gating = ref.startsWith('refs/') ? await push.gating(ref) : 'gated';
    if (gating === 'not-gated') return { ref, open: true, exemption: 'not-gated' };
    const commit = localId === head ? head : await repository.resolveCommit(localId);
    if (!commit) return { ref, open: false, commit, decision: notACommit(localRef) };
    const purpose = ref.startsWith('refs/tags/') ? 'release' : 'change';
    const named = { ...(await nameOf(repository, localRef, commit, push)), purpose } as const;
    const judged = await judge(ref, named, () => exemptionOf(line, commit), line);
    if (judged.open || !('decision' in judged)) return judged;
    const remark =
      gating === 'unapproved'
        ? 'Your edit to push.refs counts once it is approved'
        : (await looksGenerated(repository, ref, commit)) &&
          `If ${ref} is generated, leave it out of push.refs`;
    return remark ? { ...judged, decision: withRemark(judged.decision, remark) } : judged;
  }

  // An earlier command in the hook may have read stdin empty. Then HEAD is judged in place of the refs.
  if (lines.length === 0 && head) {
    const exemption = async (): Promise<Exemption | undefined> =>
      (await isOnRemote(repository, remote, head)) ? 'already-on-remote' : undefined;
    const named = { commit: head, branch, revision: 'HEAD', purpose: 'change' } as const;
    return [await judge('HEAD', named, exemption)];
  }
  const refs: RefDecision[] = [];
  for (const line of lines) refs.push(await judgeLine(line));
  return refs;
}

/** The commit that the target stands at on the remote, where this line moves it. */
async function replacedTip(
  { repository }: Grounds,
  remote: string | undefined,
  { remoteRef, remoteId }: RefLine,
): Promise<string | undefined> {
  const target = await defaultBranch(repository);
  if (!target || remoteRef !== `refs/heads/${target.name}` || isAbsent(remoteId)) return undefined;
  // A remote that we cannot name may be the target's under another address.
  if (((await findRemote(repository, remote)) ?? target.remote) !== target.remote) return undefined;
  const commit = await repository.resolveCommit(remoteId);
  if (commit) return commit;
  const message = `${target.remote}/${target.name} has commits that this clone lacks, and the push would drop them unread.`;
  const fix = makeFix([['git', 'fetch', '--', target.remote]]);
  throw new ShipGateError('missing-object', message, { fix });
}

async function nameOf(
  repository: Repository,
  localRef: string,
  commit: string,
  push: Push,
): Promise<Omit<NamedCommit, 'purpose'>> {
  const [, kind, name = ''] = /^refs\/(heads|tags)\/(.+)/s.exec(localRef) ?? [];
  if (kind === 'tags') return { commit, branch: push.branch, revision: localRef };
  const branch = kind ? name : push.branch;
  if (commit === push.head && branch === push.branch) return { commit, branch, revision: 'HEAD' };
  if (!kind) return { commit, branch, revision: commit.slice(0, 12) };
  // The short name could be taken for a flag, or for a tag that has it too.
  const isPlain = !name.startsWith('-') && (await repository.resolveCommit(name)) === commit;
  return { commit, branch, revision: isPlain ? name : localRef };
}

/** Such as a site that a tool builds and pushes, which shares no history with the project. */
async function looksGenerated(
  repository: Repository,
  ref: string,
  commit: string,
): Promise<boolean> {
  if (ref === 'refs/heads/gh-pages') return true;
  const target = await defaultBranch(repository);
  return target !== undefined && !(await findMergeBase(repository, commit, target.commit));
}

function withRemark(decision: Decision, remark: string): Decision {
  const reasons = decision.reasons.map((reason, at) =>
    at === 0 ? { ...reason, message: `${reason.message}. ${remark}` } : reason,
  );
  return { ...decision, reasons };
}

export function notACommit(localRef: string): Decision {
  const message = `${localRef} is not a commit, so no review can cover it. Push without it, or leave it out of push.refs`;
  const fix = makeFix([['git', 'push']], { needsPerson: true });
  return {
    open: false,
    fingerprint: '',
    reasons: [{ code: 'not-a-commit', message, fix }],
    changes: [],
  };
}
