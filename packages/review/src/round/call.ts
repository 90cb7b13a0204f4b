import { type Repository, ShipGateError } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { MEGABYTE } from '@ship-gate/gate/files';
import { type Outcome, outcomeOf } from '@ship-gate/gate/records';
import type { AgentSpec, Reply } from '../agents/agent.ts';
import type { Dispute } from '../history/lineage.ts';
import { runMasked } from '../secrets/job.ts';
import type { Masks } from '../secrets/masks.ts';
import { newFolder } from '../store/folders.ts';
import { ANSWER_SCHEMA, validateAnswer } from './answer-format.ts';

const MAX_ANSWER_MB = 4;

/** One prompt of a round. */
export interface Question {
  prompt: string;
  files: string[];
  /** The open findings that this prompt must rule on. */
  earlier: Dispute[];
}

export type Verdict = Exclude<Outcome, { kind: 'unusable' }>;

/** What the reviewer said, over all parts. */
export interface Call {
  result: string;
  verdict: Verdict;
  job: string;
  model: string | undefined;
  tokens: Reply['tokens'];
}

export interface Setting {
  repository: Repository;
  /** The root of the frozen copy. */
  copy: string;
  config: Config;
  spec: AgentSpec;
  fingerprint: string;
  masks: Masks;
  thread?: string;
}

/** Asks each question in turn. Anything short of a usable answer to all of them throws. */
export async function callReviewer(
  setting: Setting,
  questions: readonly Question[],
): Promise<Call> {
  const { blockOn } = setting.config.review;
  const replies: (Reply & { json: string })[] = [];
  for (const [index, question] of questions.entries()) {
    const part = questions.length > 1 ? ` part ${index + 1} of ${questions.length}` : '';
    const reply = await ask(setting, question, `${setting.spec.name} is reviewing${part}`);
    requireVerdict(outcomeOf(reply.json, { blockOn, earlier: question.earlier }));
    replies.push(reply);
  }
  const [only] = replies.length === 1 ? replies : [];
  const result = only?.answer ?? `[\n${replies.map(({ json }) => json).join(',\n')}\n]`;
  if (Buffer.byteLength(result) > MAX_ANSWER_MB * MEGABYTE) {
    throw new ShipGateError(
      'malformed-answer',
      `The reviewer's answer is larger than ${MAX_ANSWER_MB} MB.`,
    );
  }
  const earlier = questions.flatMap((question) => question.earlier);
  return {
    result,
    verdict: requireVerdict(outcomeOf(result, { blockOn, earlier })),
    job: replies.map(({ thread }) => thread).join(','),
    model: replies[0]?.model,
    tokens: sumTokens(replies),
  };
}

export function requireVerdict(outcome: Outcome): Verdict {
  if (outcome.kind === 'unusable') throw new ShipGateError('could-not-review', outcome.why);
  return outcome;
}

export function sumTokens(spent: readonly { tokens?: Reply['tokens'] }[]): Reply['tokens'] {
  const known = spent.flatMap(({ tokens }) => tokens ?? []);
  const sum = (side: 'input' | 'output'): number =>
    known.reduce((total, tokens) => total + tokens[side], 0);
  return known.length > 0 ? { input: sum('input'), output: sum('output') } : undefined;
}

async function ask(
  { repository, copy, config, spec, fingerprint, thread, masks }: Setting,
  { prompt, files, earlier }: Question,
  doing: string,
): Promise<Reply & { json: string }> {
  const { root, signal, onProgress } = repository;
  onProgress?.({ message: doing });
  const folder = await newFolder(repository, 'jobs');
  const reply = await runMasked(masks, spec, {
    prompt,
    root: copy,
    checkout: root,
    access: 'read-only',
    schema: ANSWER_SCHEMA,
    thread,
    timeoutMs: config.review.timeout,
    folder,
    request: { fingerprint, files, earlier },
    signal,
    onProgress: ({ message }) => onProgress?.({ message: `${doing}: ${message}` }),
  });
  try {
    return { ...reply, json: validateAnswer(reply.answer, earlier) };
  } catch (cause) {
    if (!(cause instanceof ShipGateError)) throw cause;
    throw new ShipGateError(cause.code, `${cause.message}\nTry again. Its output is in ${folder}`, {
      cause,
    });
  }
}
