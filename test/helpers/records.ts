// Review records, made in-process and with no reviewer.
import { fingerprint, tree } from '../../packages/core/src/index.ts';
import {
  ensureSigningKey,
  resultSha256,
  sealReceipt,
} from '../../packages/gate/src/records/index.ts';

export const APPROVED = 'VERDICT: APPROVED';
export const REVISE = 'VERDICT: REVISE';

/** The time of day `hour`, as a receipt writes it. */
export const at = (hour) => new Date(Date.UTC(2027, 0, 1, hour)).toISOString();

/** A receipt with all its fields: Codex's approval or, for `REVISE`, its refusal. */
export function receiptFor(answer, fields) {
  return {
    kind: 'review',
    outcome: answer === REVISE ? 'refused' : 'approved',
    job: 'job-1',
    resultSha256: resultSha256(answer),
    summary: 'A summary.',
    reviewer: { name: 'codex' },
    reliesOn: { reviewers: [{ name: 'codex' }], summarized: [], skipped: [], carriedOver: false },
    base: { kind: 'empty' },
    since: { kind: 'empty' },
    findings: [],
    earlier: [],
    limitations: [],
    named: [],
    follows: [],
    lastFinding: 0,
    round: 1,
    startedAt: at(11),
    completedAt: at(12),
    ...fields,
  };
}

/** Writes a review of the working tree, signed with the user's key, and returns its receipt. */
export async function signReview(repository, name, { answer = APPROVED, ...fields } = {}) {
  const cwd = repository.root;
  const [onDisk, inGit] = await Promise.all([fingerprint({ cwd }), tree({ cwd })]);
  const receipt = receiptFor(answer, {
    fingerprint: onDisk,
    tree: inGit,
    branch: 'main',
    ...fields,
  });
  const stem = `.ai/codex/${name}`;
  repository.write({
    [`${stem}-result.md`]: answer,
    [`${stem}-receipt.json`]: sealReceipt(receipt, await ensureSigningKey()),
    [`${stem}.md`]: [
      `Fingerprint: ${receipt.fingerprint}`,
      `Branch: ${receipt.branch}`,
      `Codex-Job: ${receipt.job}`,
      `Codex-Result: ${stem}-result.md`,
      `Reviewed-Fingerprint: ${receipt.fingerprint}`,
      `Review-Status: ${receipt.outcome === 'refused' ? 'open' : 'resolved'}\n`,
    ].join('\n'),
  });
  return receipt;
}

export const codes = ({ reasons }) => reasons.map(({ code }) => code);
