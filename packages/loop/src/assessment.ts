import type { Severity } from '@ship-gate/gate/config';
import { isBlocking, type Ruling, ruleOn } from '@ship-gate/gate/records';
import {
  FindingFormat,
  faultInRulings,
  RulingFormat,
  readAnswer,
  strictJsonSchema,
} from '@ship-gate/review';
import * as v from 'valibot';
import type { Assessment } from './ledger/entry.ts';
import { openRulings, type Run } from './run.ts';

const ClaimRuling = {
  status: v.picklist(['verified', 'unverified', 'refuted']),
  evidence: v.string(),
};

// A ruling names an id and no more, so it cannot reword a claim or soften a finding.
const Answer = v.object({
  summary: v.string(),
  criteria: v.array(
    v.object({ id: v.string(), status: v.picklist(['met', 'unmet']), evidence: v.string() }),
  ),
  earlierClaims: v.optional(v.array(v.object({ id: v.string(), ...ClaimRuling }))),
  claims: v.optional(v.array(v.object({ text: v.string(), ...ClaimRuling }))),
  earlier: v.optional(v.array(RulingFormat)),
  findings: v.optional(v.array(FindingFormat)),
  next: v.nullish(v.string()),
  needsPerson: v.nullish(v.string()),
});

export const ASSESSMENT_SCHEMA = strictJsonSchema(Answer);

/** The supervisor's answer as an entry, or what is wrong with it. */
export function readAssessment(text: string, run: Run, blockOn: Severity): Assessment | string {
  const answer = readAnswer(text, 'criteria', Answer);
  if (typeof answer === 'string') return answer;
  const known = run.assessment?.claims ?? [];
  const open = openRulings(run.findings.values());
  const criteria = match(
    run.settings.criteria.map(({ id }) => ({ id })),
    answer.criteria,
  );
  if (typeof criteria === 'string') return criteria;
  const earlierClaims = match(known, answer.earlierClaims);
  if (typeof earlierClaims === 'string') return earlierClaims;
  const fault = faultInRulings(open, answer.earlier);
  if (fault) return fault;
  const earlier = ruleOn(open, answer.earlier ?? []);

  const claims = [
    ...earlierClaims,
    ...(answer.claims ?? []).map((claim, index) => ({
      id: `C${known.length + index + 1}`,
      ...claim,
    })),
  ];
  const findings = [
    ...earlier,
    ...(answer.findings ?? []).map((found, index): Ruling => {
      const id = `S${run.findings.size + index + 1}`;
      return { id, ...found, line: found.line ?? undefined, status: 'open', reason: '' };
    }),
  ];
  const bare = [
    ...[...criteria, ...claims, ...findings].filter(({ evidence }) => !evidence.trim()),
    ...earlier.filter(({ reason }) => !reason.trim()),
  ];
  if (bare.length > 0) return `gives no evidence for ${bare.map(({ id }) => id).join(', ')}`;

  const blocking = openRulings(findings)
    .filter((finding) => isBlocking(finding, blockOn))
    .map(({ id }) => id);
  const next = answer.next?.trim() ?? '';
  const needsPerson = answer.needsPerson?.trim() || undefined;
  const isContent = blocking.length === 0 && criteria.every(({ status }) => status === 'met');
  if (!isContent && !next && !needsPerson) return 'finds work left to do, and has no next prompt';
  return {
    type: 'assessment',
    summary: answer.summary,
    criteria,
    claims,
    findings,
    blocking,
    next,
    needsPerson,
  };
}

/** Each criterion or claim with the one word on it, or why there is no such pairing. */
function match<Asked extends { id: string }, Said extends { id: string }>(
  asked: readonly Asked[],
  said: readonly Said[] = [],
): (Omit<Asked, keyof Said> & Said)[] | string {
  const keyOf = ({ id }: { id: string }): string => id.toLowerCase();
  const ids = new Set(asked.map(keyOf));
  const stray = said.find((ruling) => !ids.delete(keyOf(ruling)));
  if (stray) return `rules on ${stray.id} twice, or was not asked about it`;
  const rulings = new Map(said.map((ruling) => [keyOf(ruling), ruling]));
  const paired = [];
  for (const item of asked) {
    const ruling = rulings.get(keyOf(item));
    if (!ruling) return `does not rule on ${item.id}`;
    paired.push({ ...item, ...ruling, id: item.id });
  }
  return paired;
}
