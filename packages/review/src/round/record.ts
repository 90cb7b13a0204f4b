import { diffSnapshots, type Fix, type Repository } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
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
import type { LoadedBase } from './change.ts';
import { type Notes, requestOf } from './request-text.ts';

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

/** A receipt, less what decided it. */
export type Draft = Omit<Receipt, 'kind' | 'outcome' | 'summary'>;

/** Signs a receipt, and writes it with its result and its request. An override has neither. */
export async function writeRound(
  store: RecordStore,
  { records }: Config,
  receipt: Receipt,
  { result, notes }: { result?: string; notes?: Notes } = {},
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
  { fingerprint, tree, aiCode, commit, head, worktree, identity }: Subject,
  { base, since, reliesOn }: Pick<LoadedBase, 'base' | 'since' | 'reliesOn'>,
  mergeBase: string | undefined,
): Pick<
  Receipt,
  | 'fingerprint'
  | 'tree'
  | 'aiCode'
  | 'commit'
  | 'branch'
  | 'head'
  | 'worktree'
  | 'mergeBase'
  | 'base'
  | 'since'
  | 'reliesOn'
> {
  return {
    fingerprint,
    tree,
    aiCode,
    commit,
    branch: identity.branch,
    head,
    worktree,
    mergeBase,
    base,
    since,
    reliesOn,
  };
}

/** The receipt's digest of the paths that the whole change touches. */
export async function pathsClaim(
  repository: Repository,
  receipt: Receipt,
  { views }: Subject,
): Promise<Pick<Receipt, 'changedPaths'>> {
  const base = receipt.outcome === 'refused' ? undefined : baseOf(receipt);
  if (!base || !(await repository.resolveCommit(base))) return {};
  const { git: entries } = await commitViews(repository, base);
  const changes = diffSnapshots({ entries }, { entries: views.git });
  return { changedPaths: pathsDigest(changes.map(({ path }) => path)) };
}

/** The receipt's account of a reviewer's answer, with its new findings numbered. */
export function answerClaims(
  { result, verdict, job, model, tokens }: Call,
  lastFinding: number,
): Pick<
  Receipt,
  | 'job'
  | 'resultSha256'
  | 'outcome'
  | 'summary'
  | 'findings'
  | 'earlier'
  | 'limitations'
  | 'model'
  | 'tokens'
  | 'lastFinding'
> {
  const { kind: outcome, summary, found, earlier, limitations } = verdict;
  const findings = found.map((finding, index) => ({
    id: `F${lastFinding + index + 1}`,
    ...finding,
  }));
  return {
    job,
    resultSha256: resultSha256(result),
    outcome,
    summary,
    findings,
    earlier,
    limitations,
    model,
    tokens,
    lastFinding: lastFinding + findings.length,
  };
}

/** The receipt's account of what went before. Until a reviewer rules on them, findings stay open. */
export function inheritedClaims(
  { startedAt }: { startedAt: string },
  { follows, earlier, refusals, lastFinding }: Lineage,
): Omit<Draft, 'fingerprint' | 'base' | 'since' | 'reliesOn'> {
  // This round is the later one, whatever the clocks of other machines said.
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
