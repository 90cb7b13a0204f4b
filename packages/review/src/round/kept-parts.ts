// The answer to one part of a round waits in its job's folder until all parts are answered. So a
// quota that ends at part 7 of 8 costs the retry two calls.
import { createHash, sign, verify } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import {
  MEGABYTE,
  parseJson,
  privateFolder,
  readText,
  writeAtomically,
} from '@ship-gate/gate/files';
import { ensureSigningKey, type Reviewer } from '@ship-gate/gate/records';
import * as v from 'valibot';
import type { AgentSpec, Reply } from '../agents/agent.ts';

/** What one reviewer said to one question. */
export interface PartAnswer extends Pick<Reply, 'answer' | 'thread' | 'tokens'> {
  /** The JSON in `answer`. */
  json: string;
  spec: AgentSpec;
  reviewer: Reviewer;
}

// It is signed, since it goes into a receipt unseen: a file that anyone wrote must not count.
const Sealed = v.object({ text: v.string(), signature: v.string() });

/** What tells one part from any other: its prompt, and the content that lay behind it. */
export function partId(fingerprint: string, prompt: string): string {
  return createHash('sha256').update(`${fingerprint}\n${prompt}`).digest('hex');
}

export async function keepPart(jobFolder: string, id: string, answer: PartAnswer): Promise<void> {
  const text = JSON.stringify(answer);
  const { privateKey } = await ensureSigningKey();
  const signature = sign(null, message(id, text), privateKey).toString('base64');
  await writeAtomically(join(jobFolder, fileName(id)), JSON.stringify({ text, signature }));
}

export async function keptAnswers(repository: Repository, id: string): Promise<PartAnswer[]> {
  const { privateKey } = await ensureSigningKey();
  return filesOf(repository, id)
    .flatMap((file) => parseJson(Sealed, readText(file, 256 * MEGABYTE) ?? '') ?? [])
    .filter(({ text, signature }) =>
      verify(null, message(id, text), privateKey, Buffer.from(signature, 'base64')),
    )
    .map(({ text }) => JSON.parse(text) as PartAnswer);
}

export async function forgetPart(repository: Repository, id: string): Promise<void> {
  await Promise.all(filesOf(repository, id).map((file) => rm(file, { force: true })));
}

function filesOf(repository: Repository, id: string): string[] {
  const jobs = privateFolder(repository, 'jobs');
  return (existsSync(jobs) ? readdirSync(jobs) : [])
    .map((job) => join(jobs, job, fileName(id)))
    .filter((file) => existsSync(file));
}

function fileName(id: string): string {
  return `part-${id}.json`;
}

function message(id: string, text: string): Buffer {
  return Buffer.from(`ship-gate part ${id}\n${text}`);
}
