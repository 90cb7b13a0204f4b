import { shipGateFix } from '@ship-gate/core';
import { RECORDS_FOLDER } from '../records/folder.ts';
import { decide, leavesItToHistory } from './decision.ts';
import { type Grounds, groundsFor } from './grounds.ts';
import { type CommitJudgement, matchCommit, type NamedCommit } from './match-commit.ts';
import { underAudit } from './target-rules.ts';

/** The decision on a commit: on its content and, where that is not all, on its history. */
export async function judgeCommit(grounds: Grounds, named: NamedCommit): Promise<CommitJudgement> {
  return judgeHistory(grounds, named, await judgeContent(grounds, named));
}

export async function judgeContent(grounds: Grounds, named: NamedCommit): Promise<CommitJudgement> {
  // Most targets have no audit. So match by our own rules at once, and again if there is one.
  const [ruled, matched] = await Promise.all([
    underAudit(grounds, named),
    groundsFor(grounds, named.commit).then((own) => matchCommit(own, named)),
  ]);
  return ruled === grounds ? matched : matchCommit(ruled, named);
}

export async function judgeHistory(
  grounds: Grounds,
  named: NamedCommit,
  matched: CommitJudgement,
): Promise<CommitJudgement> {
  const judgement = leavesItToHistory(matched, matched.facts.rules)
    ? await (await import('../steps/judge-steps.ts')).judgeSteps(
        await groundsFor(grounds, named.commit),
        named,
        matched,
      )
    : matched;
  const mustTravel = judgement.reasons.length === 0 && grounds.rules.config.records === 'committed';
  return mustTravel ? asOthersSeeIt(judgement, named.revision) : judgement;
}

/** Under `records: committed`, CI has only the records that the commit holds. */
function asOthersSeeIt(here: CommitJudgement, revision: string): CommitJudgement {
  const { facts, steps } = here;
  const reviews = facts.reviews.filter(({ isCommitted }) => isCommitted);
  const travels = steps
    ? steps.every(({ record }) => !record || record.isCommitted)
    : decide({ ...facts, reviews }).reasons.length === 0;
  if (travels) return here;
  const message = `this content is approved, but the commit does not hold its receipt in ${RECORDS_FOLDER}`;
  const receipt = here.approval?.receipt;
  // `attach` alone would leave HEAD resting on a review of the working tree, which the next edit
  // there would void. `review --commit` binds the commit itself.
  const restsOnDisk = revision === 'HEAD' && receipt?.outcome === 'approved' && !receipt.commit;
  const fix =
    receipt && !restsOnDisk
      ? shipGateFix('attach', revision)
      : shipGateFix('review', '--commit', revision);
  return { ...here, reasons: [{ code: 'records-uncommitted', message, fix }] };
}
