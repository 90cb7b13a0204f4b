import { ShipGateError } from '@ship-gate/core';
import { fileError } from '../files/text.ts';
import { footerThread, isSameAnswer } from '../records/result.ts';
import { findPluginJob, type PluginJob } from './plugin-job.ts';
import { readCodexThread, THREAD_ID } from './rollout.ts';
import type { CodexTurn } from './turns.ts';

/** What a job must have been about. */
export interface JobClaim {
  job: string;
  root: string;
  fingerprint: string;
  /** The request's file name, such as `login.md`. */
  requestFile: string;
  /** The result as it is on file, if there is one yet. */
  result?: string;
}

/** A job that Codex's own records show to be a completed, read-only review of the content. */
export interface ProvenJob extends CodexTurn {
  answer: string;
  completedAt: string;
}

/** Looks a job up in Codex's own records. Throws `job-unproven`, saying what they lack. */
export function proveJob(claim: JobClaim): ProvenJob {
  const fail = (why: string): never => {
    throw new ShipGateError('job-unproven', `Job ${claim.job} ${why}.`);
  };
  const turn = findTurn(claim);
  if (typeof turn === 'string') return fail(turn);
  if (!turn) return fail("is not in Codex's records for this repository");
  const { answer, completedAt } = turn;
  if (!completedAt || Number.isNaN(Date.parse(completedAt))) return fail('did not complete');
  if (!turn.readOnly) return fail('was not read-only');
  if (turn.hasDeadSandbox) return fail('saw nothing, because its sandbox did not start');
  if (!answer?.trim()) return fail('gave no answer');
  if (!concerns(turn, claim)) {
    return fail(`had a task that does not name the fingerprint ${claim.fingerprint}`);
  }
  if (claim.result !== undefined && !isSameAnswer(answer, claim.result)) {
    return fail('gave another answer than the one in the result file');
  }
  return { ...turn, answer, completedAt: new Date(completedAt).toISOString() };
}

/** The job's turn, or why a job of its kind can have none. */
function findTurn(claim: JobClaim): CodexTurn | string | undefined {
  try {
    const isThread = THREAD_ID.test(claim.job);
    const job = isThread ? undefined : findPluginJob(claim.job, claim.root);
    if (job?.kind?.endsWith('review')) {
      return `is the plugin's ${job.kind}, which keeps no record of the content that it saw. Ask again with a task job`;
    }
    if (job) return turnOf(job);
    // The plugin deletes its jobs when a Claude session ends. Codex keeps their threads.
    const thread = isThread ? claim.job : footerThread(claim.result ?? '');
    // A thread may approve this content and refuse it in a later turn. The last turn counts.
    const turns = readCodexThread(thread ?? '');
    return turns?.findLast((turn) => concerns(turn, claim)) ?? turns?.at(-1);
  } catch (cause) {
    throw fileError('job-unproven', `Cannot read Codex's records of job ${claim.job}`, cause);
  }
}

// A foreground job keeps only the start of its prompt. The rest is in the thread's rollout.
function turnOf(job: PluginJob): CodexTurn {
  const turn = readCodexThread(job.threadId ?? '')?.find(({ id }) => id === job.turnId);
  const answer = job.result?.rawOutput ?? undefined;
  return {
    ...turn,
    id: job.id,
    task: job.request?.prompt ?? turn?.task ?? job.summary ?? '',
    text: turn?.text ?? answer ?? '',
    answer,
    startedAt: job.startedAt ?? undefined,
    completedAt: (job.status === 'completed' && job.completedAt) || undefined,
    readOnly: job.write === false && !job.request?.write && turn?.readOnly !== false,
  };
}

function concerns({ task, text }: CodexTurn, { fingerprint, requestFile }: JobClaim): boolean {
  const shows = (where: string): boolean => where.toLowerCase().includes(fingerprint);
  return shows(task) || (namesFile(task, requestFile) && shows(text));
}

// `login.md` is named neither by `old-login.md` nor by `login.md.orig`.
function namesFile(task: string, file: string): boolean {
  const literal = file.replace(/\W/g, '\\$&');
  return new RegExp(`(?<![\\w.-])${literal}(?!\\.?\\w)`).test(task);
}
