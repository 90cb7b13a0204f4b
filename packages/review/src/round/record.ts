import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import {
  appendix,
  checkFolder,
  decodeText,
  ensureSigningKey,
  type Fields,
  MAX_RECORD,
  RECORDS_FOLDER,
  type Receipt,
  readBytes,
  renderFields,
  resultSha256,
  sealReceipt,
  writeAtomically,
} from '@ship-gate/gate';
import { copyRecord, ENDINGS } from '../store/copies.ts';
import type { Call } from './call.ts';
import type { Lineage } from './lineage.ts';

export const PLANS_FOLDER = `${RECORDS_FOLDER}/plans`;

/** A round that is on record. */
export interface Recorded {
  kind: 'recorded';
  name: string;
  receipt: Receipt;
  /** The requests that no longer block. */
  superseded: string[];
}

export interface Entry {
  /** The path of the request, less `.md`. */
  stem: string;
  receipt: Receipt;
  result: string;
  request: string;
  /** The paths of the requests that this round supersedes. */
  supersedes: readonly string[];
}

/**
 * Writes a round. The order makes any crash safe: a result alone is nothing, a receipt alone can
 * only refuse, and the request that can open the gate comes last.
 */
export async function recordRound(repository: Repository, entry: Entry): Promise<Recorded> {
  const { root } = repository;
  const { stem, receipt, result, request } = entry;
  const resultFile = `${stem}-result.md`;
  checkFolder(root, stem.slice(0, stem.lastIndexOf('/')));
  await writeAtomically(join(root, resultFile), result);
  await writeReceipt(repository, stem, receipt);
  await writeAtomically(
    join(root, `${stem}.md`),
    `${request}\n\n${renderFields(answerFields(receipt, resultFile))}\n`,
  );
  await copyRecord(repository, stem);
  const superseded = await supersede(repository, entry.supersedes);
  return { kind: 'recorded', name: stem.slice(stem.lastIndexOf('/') + 1), receipt, superseded };
}

export async function writeReceipt(
  repository: Repository,
  stem: string,
  receipt: Receipt,
): Promise<void> {
  await writeAtomically(
    join(repository.root, `${stem}-receipt.json`),
    sealReceipt(receipt, await ensureSigningKey()),
  );
}

export function answerFields(receipt: Receipt, result: string): Fields {
  const status = receipt.outcome === 'approved' ? 'resolved' : 'open';
  return { job: receipt.job, result, reviewedFingerprint: receipt.fingerprint, status };
}

export async function supersede(
  repository: Repository,
  files: readonly string[],
): Promise<string[]> {
  for (const file of files)
    await appendToRequest(repository, file, renderFields({ status: 'superseded' }));
  return [...files];
}

export async function appendToRequest(
  repository: Repository,
  file: string,
  block: string,
): Promise<void> {
  const { root } = repository;
  const bytes = readBytes(join(root, file), MAX_RECORD) ?? Buffer.alloc(0);
  const text = decodeText(bytes);
  // UTF-16 has to become UTF-8 to take our lines. Any other file keeps its bytes, valid or not.
  const kept = bytes.includes(0) ? Buffer.from(text) : bytes;
  await writeAtomically(
    join(root, file),
    Buffer.concat([kept, Buffer.from(appendix(text, block))]),
  );
  await copyRecord(repository, file.replace(/\.\w+$/, ''));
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
): Omit<Receipt, 'kind' | 'outcome' | 'summary' | 'fingerprint' | 'base' | 'since' | 'reliesOn'> {
  // This round is the later one, whatever the clocks of other machines said.
  const after = follows.map(({ receipt }) => Date.parse(receipt.completedAt) + 1);
  return {
    findings: [],
    earlier: earlier.map(({ ruling = '', ...finding }) => ({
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

/** Such as `.ai/codex/2027-01-02-login-r2-9f3ac1`. The end keeps two clones' records apart. */
export function newStem(folder: string, topic: string, mark: string): string {
  const date = new Date().toISOString().slice(0, 10);
  const slug = topic
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '');
  return `${folder}/${date}-${slug || 'change'}-${mark}-${randomBytes(3).toString('hex')}`;
}

export function isTaken(root: string, stem: string): boolean {
  return ENDINGS.some((ending) => existsSync(join(root, stem + ending)));
}
