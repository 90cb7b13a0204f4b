// The judgement on a commit, once its history has had its say. It reads nothing but its arguments.
import { asFlags, makeFix, shipGateFix } from '@ship-gate/core';
import type { CommitJudgement, NamedCommit } from '../decision/match-commit.ts';
import type { Reason } from '../decision/reason.ts';
import type { Rules } from '../decision/rules.ts';
import type { ChainVerdict, Debt } from './questions.ts';
import type { FoundStep } from './step.ts';

export interface VerdictSetting {
  named: Pick<NamedCommit, 'commit' | 'revision' | 'replaces'>;
  /** The user's own. */
  rules: Rules;
  /** What a fix calls the target. */
  target: string | undefined;
  /** Whether the content has passed the proof, where it has to. */
  isProven: boolean;
}

export function withVerdict(
  matched: CommitJudgement,
  verdict: ChainVerdict,
  setting: VerdictSetting,
): CommitJudgement {
  const { named, rules } = setting;
  if (verdict.kind === 'match') return matched;
  if (verdict.kind === 'chain') return opened(matched, verdict.steps, setting);
  if (verdict.kind === 'moves-start') {
    const message = `the audit starts at ${short(verdict.start)}, and this history would move that start and drop its debts. Rebase it onto the target`;
    const fix = makeFix([['git', 'rebase', short(verdict.tip)]], { needsPerson: true });
    return { ...matched, reasons: [{ code: 'must-be-kept', message, fix }], approval: undefined };
  }
  if (verdict.kind === 'spent') {
    // No review from the old merge base would count once merged, since the change landed after it.
    const message = `this change has landed before, and the target has undone it since. Merge the target into its branch, and review it again`;
    const fix = makeFix([['git', 'merge', short(verdict.tip)]], { needsPerson: true });
    return { ...matched, reasons: [{ code: 'approval-spent', message, fix }], approval: undefined };
  }
  if (verdict.kind === 'debts') {
    const { debts } = verdict;
    const flaws = matched.reasons.filter(({ code }) => code !== 'not-reviewed');
    const reasons = [
      ...debts.map((debt) => debtReason(debt, setting)),
      ...(debts.at(-1)?.to === named.commit ? flaws : []),
    ];
    const base = debts[0]?.startsOnTarget ? debts[0].from : undefined;
    return { ...matched, reasons, approval: undefined, base };
  }

  const { base } = verdict;
  const { approval } = matched;
  if (base === undefined) return matched;
  const policy = rules.policy?.revision;
  const fix = shipGateFix(
    'review',
    ...asFlags({ commit: named.revision, base: short(base), policy }),
  );
  if (!approval) {
    // Plain `review` starts at the merge base, and would not show what a forced push drops.
    const reasons = matched.reasons.map((reason) => ({ ...reason, fix }));
    return base === named.replaces ? { ...matched, reasons, base } : matched;
  }
  const message = `${approval.name} is about this content, but does not cover the step from ${short(base)}, on which it would land`;
  const reasons: Reason[] = [{ code: 'step-uncovered', message, fix }];
  return { ...matched, reasons, approval: undefined, base };
}

export function debtReason(
  { from, to, isRefused, startsOnTarget, hasApproval }: Debt,
  { named, rules, target }: Omit<VerdictSetting, 'isProven'>,
): Reason {
  // No step ends at refused content, so that debt is paid together with what mends it.
  const commit = isRefused || to === named.commit ? named.revision : short(to);
  // An approval that the target does not take would pass for one by the user's own rules.
  const policy = hasApproval ? target : rules.policy?.revision;
  const flags = asFlags({ commit, base: startsOnTarget ? short(from) : undefined, policy });
  const step = `the step from ${short(from)} to ${short(to)}`;
  const message = isRefused ? `${step} was refused: mend it first` : `no review covers ${step}`;
  return { code: 'debt', message, fix: shipGateFix('review', ...flags) };
}

function opened(
  matched: CommitJudgement,
  steps: FoundStep[],
  { named, rules, isProven }: VerdictSetting,
): CommitJudgement {
  // An override anywhere on the way is what the reader has to be told of.
  const { record } =
    steps.findLast(({ cover }) => cover === 'overridden') ??
    steps.findLast((step) => step.record) ??
    {};
  const known = matched.facts.reviews.find(({ receipt }) => receipt === record?.receipt.open());
  const approval = known ?? (record && { ...record, receipt: record.receipt.open() });
  const message = `the proof (${rules.config.proof}) has not passed on this content`;
  const fix = shipGateFix('review', '--commit', named.revision);
  const reasons: Reason[] = isProven ? [] : [{ code: 'proof-missing', message, fix }];
  return { ...matched, reasons, approval, steps };
}

function short(commit: string): string {
  return commit.slice(0, 12);
}
