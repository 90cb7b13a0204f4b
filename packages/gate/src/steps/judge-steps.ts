// Picks the question that a commit has to answer, and gives the judgement on it.
import { aiCodeDigest, hasCode, identifyCommit, ShipGateError } from '@ship-gate/core';
import { defaultBranch } from '../config/target.ts';
import { matches } from '../decision/case.ts';
import type { Grounds } from '../decision/grounds.ts';
import { approvedConfig } from '../decision/loosening.ts';
import type { CommitJudgement, NamedCommit } from '../decision/match-commit.ts';
import { isTrusted, loosensSteps } from '../decision/rules.ts';
import { isOn } from './approvals.ts';
import { gitIds } from './graph.ts';
import {
  type Asked,
  askFromStart,
  asking,
  askLocally,
  askOfChange,
  askOfForcedPush,
  askOfLastStep,
  askOfStart,
  type ChainVerdict,
} from './questions.ts';
import { baseOf } from './step.ts';
import { withVerdict } from './verdict.ts';

/** @param matched The judgement on its content, which under an audit went by the target's rules. */
export async function judgeSteps(
  grounds: Grounds,
  named: NamedCommit,
  matched: CommitJudgement,
): Promise<CommitJudgement> {
  const asked = asking({ ...grounds, rules: matched.facts.rules }, named.commit);
  const verdict = await ask(asked, named, matched).catch((error: unknown): ChainVerdict => {
    // Where only an approval of this very content could pass, a deeper clone would not help.
    const { config } = asked.rules;
    const isBlockedAnyway = matched.reasons.length > 0 && !loosensSteps(config) && !config.audit;
    if (isBlockedAnyway && hasCode(error, 'shallow-clone')) return { kind: 'match' };
    throw error;
  });
  const { rules } = grounds;
  const { proof } = rules.config;
  // Under a policy the proof counts on the reviewed tree, and testing the merge is CI's job.
  const needsProof = verdict.kind === 'chain' && proof !== undefined && !rules.policy;
  const { tree = '', aiCode } = matched.identity;
  const isProven =
    !needsProof ||
    (await asked.receipts.onTree(tree)).some((record) => {
      const receipt = record.receipt.open();
      const passed = receipt.proof === proof || receipt.kind === 'override';
      return passed && isOn(record, { tree, aiCode }) && isTrusted(receipt, rules);
    });
  const setting = { named, rules, target: asked.rules.policy?.revision, isProven };
  return withVerdict(matched, verdict, setting);
}

/** A working tree is judged as HEAD where it is HEAD, or where its approval says that git makes it so. */
export async function judgeStepsOnDisk(
  grounds: Grounds,
  matched: CommitJudgement,
): Promise<CommitJudgement> {
  const { repository } = grounds;
  const { identity, approval, facts } = matched;
  const { config, policy } = facts.rules;
  const head = await repository.resolveCommit('HEAD');
  if (!head) return matched;
  const { tree, aiCode: entries } = await identifyCommit(repository, head);
  const content = { tree, aiCode: aiCodeDigest(entries) };
  const receipt = approval?.receipt;
  const purpose = grounds.rules.policy ? 'change' : 'release';
  const named = { commit: head, branch: identity.branch, revision: 'HEAD', purpose } as const;
  const isHead =
    (identity.tree === tree && identity.aiCode === content.aiCode) ||
    (receipt && matches({ receipt }, { ...content, revision: 'HEAD' }));
  if (isHead)
    return judgeSteps(grounds, named, { ...matched, identity: { ...identity, ...content } });
  if (!policy || !config.audit || matched.reasons.length > 0) return matched;

  // Uncommitted work is one more step, from the commit at which its review started.
  const base = receipt && baseOf(receipt);
  const commit = (base && (await repository.resolveCommit(base))) || head;
  const verdict = await askFromStart(
    asking({ ...grounds, rules: facts.rules }, commit),
    policy.commit,
  );
  const setting = { named, rules: grounds.rules, target: policy.revision, isProven: true };
  return verdict.kind === 'debts' ? withVerdict(matched, verdict, setting) : matched;
}

async function ask(
  asked: Asked,
  named: NamedCommit,
  matched: CommitJudgement,
): Promise<ChainVerdict> {
  const { repository, commit } = asked;
  const { config, policy } = asked.rules;
  if (!policy) return repository.hasGit ? askByOwnRules(asked) : { kind: 'match' };
  if (!repository.hasGit) {
    if (commit === policy.commit && !config.audit) return { kind: 'match' };
    throw new ShipGateError('git-missing', 'Judging a history needs the git program on PATH.');
  }
  const target = policy.commit;
  const mergeBases = (other: string): Promise<string[]> =>
    gitIds(repository, ['merge-base', '--all', commit, other], { okExitCodes: [1] });
  const ofChange = { ...asked, editedAgents: matched.facts.editedAgents };
  const { replaces, purpose } = named;
  if (replaces && replaces !== commit) {
    const moved = config.audit && (await askOfStart(asked, replaces));
    if (moved) return moved;
    return (await mergeBases(replaces)).includes(replaces)
      ? askOfChange(ofChange, replaces, [replaces])
      : askOfForcedPush(ofChange, replaces, replaces);
  }
  const bases = await mergeBases(target);
  const isHeld = bases.includes(commit);
  if (config.audit && (isHeld || purpose === 'release')) return askFromStart(asked, target);
  // A branch that has all of the target can land by a fast-forward, with its own first parents.
  const moved = config.audit && bases.includes(target) && (await askOfStart(asked, target));
  if (!isHeld) return moved || askOfChange(ofChange, target, bases);
  return matched.reasons.length === 0 ? { kind: 'match' } : askOfLastStep(asked, target);
}

async function askByOwnRules(asked: Asked): Promise<ChainVerdict> {
  const { repository, rules } = asked;
  const [{ review }, target] = await Promise.all([
    approvedConfig(asked),
    defaultBranch(repository),
  ]);
  const { skipPaths, skipVersionBumps, carryOverRebase } = review;
  const config = {
    ...rules.config,
    // `judgeSteps` asks for the proof on the last commit, so no step on the way needs it.
    proof: undefined,
    review: { ...rules.config.review, skipPaths, skipVersionBumps, carryOverRebase },
  };
  if (!loosensSteps(config)) return { kind: 'match' };
  return askLocally({ ...asked, rules: { ...rules, config } }, target?.commit);
}
