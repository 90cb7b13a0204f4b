import {
  aiCodeDigest,
  captureTree,
  git,
  literalPaths,
  readAiCode,
  shipGateFix,
  splitPaths,
} from '@ship-gate/core';
import type { Decision } from './gate-decision.ts';
import type { Grounds } from './grounds.ts';
import { judgeCommit } from './judge-commit.ts';
import type { Reason } from './reason.ts';
import { withUnderWay } from './under-way.ts';

/** A decision on the working tree, with what else bears on a block. */
export async function withHints(grounds: Grounds, decision: Decision): Promise<Decision> {
  if (decision.open) return decision;
  const branch = await grounds.repository.currentBranch();
  const converts: Reason = {
    code: 'checkout-converts',
    message:
      'HEAD is approved, but git converted its files in this checkout. Deploy the commit, with your command after the --',
    fix: shipGateFix('exec', '--commit', 'HEAD', '--'),
  };
  const explained = (await isConvertedHead(grounds, branch, decision))
    ? { ...decision, reasons: [converts], changes: [] }
    : decision;
  return withUnderWay(grounds.repository, { branch }, explained);
}

/** Whether git would store the working tree as HEAD, and HEAD may ship. */
async function isConvertedHead(
  grounds: Grounds,
  branch: string | undefined,
  { reasons: [reason], changes }: Decision,
): Promise<boolean> {
  const { repository } = grounds;
  const isUnknown = reason?.code === 'content-changed' || reason?.code === 'not-reviewed';
  if (!isUnknown || !repository.hasGit) return false;
  if (changes.some(({ kind }) => kind === 'added' || kind === 'deleted')) return false;
  // If git calls the first changed file edited, this is no conversion, and the rest is spared.
  const first = changes.slice(0, 1).map(({ path }) => path);
  const edited = await git(repository, ['status', '--porcelain', '-uno', ...literalPaths(first)]);
  const commit = edited.length === 0 && (await repository.resolveCommit('HEAD'));
  if (!commit) return false;
  const { reasons, identity } = await judgeCommit(grounds, {
    commit,
    branch,
    revision: 'HEAD',
    purpose: 'release',
  });
  if (reasons.length > 0) return false;
  // Git would not store an edit under assume-unchanged either, and that is no conversion.
  const listed = splitPaths(await git(repository, ['ls-files', '-v', '-z']));
  const hidden = new Set(
    listed.filter((line) => /^[a-zS]/.test(line)).map((line) => line.slice(2)),
  );
  const suspects = changes.length > 0 ? changes.map(({ path }) => path) : [...hidden];
  if (suspects.some((path) => hidden.has(path))) return false;
  const aiCode = (await readAiCode(repository)).map(({ path }) => path);
  // With a filter that fails, the verdict stands and only the hint is lost.
  const stored = await captureTree(repository, { aiCode }).catch(() => undefined);
  return stored?.id === identity.tree && aiCodeDigest(stored?.entries ?? []) === identity.aiCode;
}
