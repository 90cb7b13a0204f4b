import { makeFix, type Repository } from '@ship-gate/core';
import { refList } from '../config/globs.ts';
import { explainTag } from '../decision/explain-commit.ts';
import type { Decision } from '../decision/gate-decision.ts';
import { judgeCommit } from '../decision/judge-commit.ts';
import type { Reason } from '../decision/reason.ts';
import type { Setting } from '../decision/setting.ts';
import { isAbsent, type RefLine } from './ref-lines.ts';
import { contains, defaultBranch, findRemote } from './remote.ts';

/** Why a ref needs no review. */
export type Exemption = 'deletion' | 'not-gated' | 'already-on-remote';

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
}

/** Decides on each ref of a push, by the commit that it sends. */
export async function judgeRefs(setting: Setting, push: Push): Promise<RefDecision[]> {
  const { repository, rules } = setting;
  const { lines, remote, head } = push;
  const isListed = refList(rules.config.push.refs);
  const isOnDefaultBranch = defaultBranchTest(repository, remote);
  // Several tags often name one commit.
  const judged = new Map<string, Decision>();

  async function judge(ref: string, commit: string, localRef = 'HEAD'): Promise<RefDecision> {
    const branch = /^refs\/heads\/(.+)/s.exec(localRef)?.[1] ?? push.branch;
    const tag = /^refs\/tags\/(.+)/s.exec(localRef)?.[1];
    const key = `${commit} ${branch}`;
    const decision = judged.get(key) ?? (await judgeCommit(setting, { commit, branch }));
    judged.set(key, decision);
    const explained = tag ? await explainTag(repository, { tag, commit }, decision) : decision;
    return { ref, open: decision.open, commit, decision: explained };
  }

  async function judgeLine(line: RefLine): Promise<RefDecision> {
    const { localRef, localId, remoteRef: ref, remoteId } = line;
    if (isAbsent(localId)) return exempt(ref, 'deletion');
    if (ref.startsWith('refs/') && !isListed(ref)) return exempt(ref, 'not-gated');
    const commit = localId === head ? head : await repository.resolveCommit(localId);
    if (!commit) {
      const decision = { open: false, fingerprint: '', reasons: [notACommit(line)], changes: [] };
      return { ref, open: false, commit, decision };
    }
    if (isAbsent(remoteId) && (await isOnDefaultBranch(commit))) {
      return exempt(ref, 'already-on-remote');
    }
    return judge(ref, commit, localRef);
  }

  // Another command in the hook may have taken the lines, so their absence proves nothing.
  if (lines.length === 0 && head) {
    const name = await findRemote(repository, remote);
    const isThere = name && (await contains(repository, `refs/remotes/${name}`, head));
    return [isThere ? exempt('HEAD', 'already-on-remote') : await judge('HEAD', head)];
  }
  const refs: RefDecision[] = [];
  for (const line of lines) refs.push(await judgeLine(line));
  return refs;
}

// With no remote named, the push may be going anywhere.
function defaultBranchTest(
  repository: Repository,
  remote: string | undefined,
): (commit: string) => Promise<boolean> {
  let found: ReturnType<typeof defaultBranch> | undefined;
  return async (commit) => {
    if (remote === undefined) return false;
    found ??= defaultBranch(repository, remote);
    const main = await found;
    return main !== undefined && contains(repository, main.ref, commit);
  };
}

function exempt(ref: string, exemption: Exemption): RefDecision {
  return { ref, open: true, exemption };
}

function notACommit({ localRef }: RefLine): Reason {
  return {
    code: 'not-a-commit',
    message: `${localRef} is not a commit, so no review can cover it. Delete it, or leave it out of push.refs`,
    fix: makeFix([['git', 'push']], { needsPerson: true }),
  };
}
