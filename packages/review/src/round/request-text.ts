import { type Base, type Fields, quote, type Receipt, renderFields } from '@ship-gate/gate/records';
import type { Round } from '../history/rounds.ts';

const FILES_LISTED = 200;
/** Stands for a detached HEAD, since a request with no branch blocks them all. No branch has this name. */
export const DETACHED = 'HEAD';

/** Titles, each with outside text that stays a quote. */
export type Notes = Record<string, string | undefined>;

/** A request, up to its answer. */
export function renderRequest(
  subject: Pick<Receipt, 'fingerprint' | 'tree' | 'aiCode' | 'branch' | 'base' | 'plan'>,
  notes: Notes = {},
): string {
  const { fingerprint, tree, branch = DETACHED, base, plan } = subject;
  const fields = plan
    ? { fingerprint }
    : { fingerprint, tree, aiCode: renderAiCode(subject.aiCode), branch, base: renderBase(base) };
  return [
    plan ? '# Plan review' : '# Code review',
    renderFields(fields),
    ...Object.entries({ Plan: plan, ...notes }).flatMap(([title, text]) =>
      text ? [`## ${title}\n\n${quote(text)}`] : [],
    ),
  ].join('\n\n');
}

/** The whole request of a round that is over. */
export function requestOf(receipt: Receipt, resultFile: string, notes?: Notes): string {
  return `${renderRequest(receipt, notes)}\n\n${renderFields(answerFields(receipt, resultFile))}\n`;
}

export function answerFields(receipt: Receipt, result: string): Fields {
  const status = receipt.outcome === 'approved' ? 'resolved' : 'open';
  return { job: receipt.job, result, reviewedFingerprint: receipt.fingerprint, status };
}

export function renderAiCode(aiCode: Receipt['aiCode']): string | undefined {
  return aiCode?.disk ? `${aiCode.disk}/${aiCode.git}` : undefined;
}

export function listFiles(files: readonly string[]): string {
  const more = files.length - FILES_LISTED;
  return [...files.slice(0, FILES_LISTED), ...(more > 0 ? [`and ${more} more`] : [])].join('\n');
}

function renderBase(base: Base): string {
  if (base.kind === 'commit') return base.commit;
  return base.kind === 'review' ? `review ${base.name}` : base.kind;
}

/** The base that a request's `Base` line names. */
export function parseBase(text: string | undefined, rounds: readonly Round[]): Base {
  if (text === 'empty') return { kind: 'empty' };
  if (text && /^[0-9a-f]{40}([0-9a-f]{24})?$/.test(text)) return { kind: 'commit', commit: text };
  const round = rounds.find(({ name }) => text === `review ${name}`);
  if (!round?.receipt.tree) return { kind: 'unknown' };
  return {
    kind: 'review',
    name: round.name,
    fingerprint: round.receipt.fingerprint,
    tree: round.receipt.tree,
  };
}
