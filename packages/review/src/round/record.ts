import type { Fix } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import type { Grounds } from '@ship-gate/gate/decision';
import {
  commitViews,
  ensureSigningKey,
  type Finding,
  nameEnding,
  type Receipt,
  type RecordStore,
  resultSha256,
  sealReceipt,
} from '@ship-gate/gate/records';
import { baseOf, pathsDigest } from '@ship-gate/gate/steps';
import type { Lineage } from '../history/lineage.ts';
import type { Subject } from '../subject/subject.ts';
import type { Call } from './call.ts';
import { changedPaths, type LoadedBase } from './change.ts';
import { type Notes, requestOf } from './request-text.ts';

type SubjectKey = 'fingerprint' | 'tree' | 'aiCode' | 'commit' | 'branch' | 'head' | 'worktree';
type BaseKey = 'base' | 'since' | 'reliesOn';
type CallKey = 'job' | 'resultSha256' | 'model' | 'tokens';
type VerdictKey = 'outcome' | 'summary' | 'findings' | 'earlier' | 'limitations' | 'lastFinding';

/** A round that is on record. */
export interface Recorded {
  kind: 'recorded';
  name: string;
  receipt: Receipt;
  /** The requests that no longer block. */
  superseded: string[];
  /** After a refusal: another round needs a person. */
  isCapped?: boolean;
  /** What an approved commit still needs before it can be pushed. */
  next?: Fix;
}

/** What is written beside a receipt: the reviewer's answer, and the notes in the request. */
export interface RoundTexts {
  result?: string;
  notes?: Notes;
}

/** `writeRound` for code. It keeps the subject too, so that the next round can start from it. */
export async function recordSubject(
  { repository, store, rules }: Grounds,
  subject: Subject,
  claims: Receipt,
  texts?: RoundTexts,
): Promise<Recorded> {
  const start = claims.outcome === 'refused' ? undefined : baseOf(claims);
  const receipt = { ...claims };
  if (start && (await repository.resolveCommit(start))) {
    const views = await commitViews(repository, start);
    receipt.changedPaths = pathsDigest(changedPaths({ views }, subject));
  }
  await subject.keep();
  return {
    ...(await writeRound(store, rules.config, withKnownPaths(receipt, subject), texts)),
    receipt,
  };
}

/** Signs a receipt, and writes it with its result and its request. An override has neither. */
export async function writeRound(
  store: RecordStore,
  { records }: Config,
  receipt: Receipt,
  { result, notes }: RoundTexts = {},
): Promise<Recorded> {
  const topic = receipt.plan?.replace(/\.md$/i, '') ?? receipt.branch ?? 'detached';
  const mark = receipt.kind === 'override' ? 'override' : `r${receipt.round}`;
  const name = newName(topic, mark, receipt);
  await store.write(name, {
    result,
    receipt: await seal(receipt),
    request: result && requestOf(receipt, `${store.folder}/${name}-result.md`, notes),
  });
  if (records === 'committed' && receipt.outcome !== 'refused' && !receipt.plan)
    await store.letIn(name);
  return { kind: 'recorded', name, receipt, superseded: [] };
}

/**
 * A finding's path is the reviewer's text, and a receipt may be published. So it keeps only the
 * paths of real files. The result has the others.
 */
export function withKnownPaths(receipt: Receipt, { views }: Subject): Receipt {
  const isFile = (path: string): boolean =>
    receipt.files?.includes(path) || views.disk.some((entry) => entry.path === path);
  const known = <Said extends Finding>(said: Said): Said =>
    isFile(said.path) ? said : { ...said, path: '' };
  return { ...receipt, findings: receipt.findings.map(known), earlier: receipt.earlier.map(known) };
}

export async function seal(receipt: Receipt): Promise<string> {
  return sealReceipt(receipt, await ensureSigningKey());
}

/** What a receipt says of a subject, and of the base that it was reviewed from. */
export function subjectClaims(
  { fingerprint, tree, aiCode, commit, head, worktree, identity: { branch } }: Subject,
  { base, since, reliesOn }: Pick<LoadedBase, BaseKey>,
  mergeBase: string | undefined,
): Pick<Receipt, SubjectKey | BaseKey | 'mergeBase'> {
  const subject = { fingerprint, tree, aiCode, commit, branch, head, worktree };
  return { ...subject, mergeBase, base, since, reliesOn };
}

/** The receipt's account of a reviewer's answer, with its new findings numbered. */
export function answerClaims(
  { result, verdict, job, model, tokens }: Call,
  lastFinding: number,
): Pick<Receipt, CallKey | VerdictKey> {
  const { kind: outcome, summary, found, earlier, limitations } = verdict;
  const findings = found.map((finding, at) => ({ id: `F${lastFinding + at + 1}`, ...finding }));
  return {
    ...{ job, resultSha256: resultSha256(result), model, tokens },
    ...{ outcome, summary, findings, earlier, limitations },
    lastFinding: lastFinding + findings.length,
  };
}

/** The receipt's account of what went before. Until a reviewer rules on them, findings stay open. */
export function inheritedClaims(
  { startedAt }: { startedAt: string },
  { follows, earlier, refusals, lastFinding }: Lineage,
): Omit<Receipt, 'kind' | 'outcome' | 'summary' | 'fingerprint' | BaseKey> {
  // A teammate's clock may be ahead of ours. This round must still sort after those that it follows.
  const after = follows.map(({ receipt }) => Date.parse(receipt.completedAt) + 1);
  return {
    findings: [],
    earlier: earlier.map(({ ruling = '', answer, ...finding }) => ({
      ...finding,
      status: 'open',
      reason: ruling,
    })),
    limitations: [],
    named: [],
    round: refusals + 1,
    follows: follows.map(({ name }) => name),
    lastFinding,
    startedAt,
    completedAt: new Date(Math.max(Date.now(), ...after)).toISOString(),
  };
}

/** Such as `2027-01-02-login-r2-9be.355.c07.9f3ac1`. */
export function newName(topic: string, mark: string, receipt?: Receipt): string {
  const date = new Date().toISOString().slice(0, 10);
  return `${date}-${slugOf(topic)}-${mark}-${nameEnding(receipt)}`;
}

export function slugOf(topic: string): string {
  const slug = topic
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '');
  return slug || 'change';
}
