import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { hasCode, ShipGateError } from '@ship-gate/core';
import { privateFolder } from '@ship-gate/gate/files';
import {
  answer,
  findInTranscript,
  jobFiles,
  newFolder,
  type Reply,
  runAgent,
} from '@ship-gate/review';
import { blocked, resumeFix } from '../ends.ts';
import type { Delivery, Event } from '../ledger/entry.ts';
import { clip } from '../prompts/sections.ts';
import { answersIn, startsIn, workerPrompt } from '../prompts/worker.ts';
import { agentFor, type Workplace } from '../session.ts';
import { checksOf } from '../settings.ts';

const MAX_DENIALS = 50;

/** Sends the worker one prompt, which is on the ledger first, and records what came of it. */
export async function work(place: Workplace): Promise<Event> {
  const { repository, run, config, record } = place;
  const { root, signal, onProgress } = repository;
  const spec = agentFor(config, run.settings.worker);
  const marker = `ship-gate-${randomUUID()}`;
  const round = run.round + 1;
  const remembers = spec.kind !== 'command' && run.thread !== undefined;
  const allow = [...new Set(checksOf(run.settings, config.proof).map(({ command }) => command))];
  const text = workerPrompt(run, { marker, remembers, allow });
  const folder = await newFolder(repository, 'jobs');
  record({ type: 'prompt', round, marker, text, job: basename(folder) });

  let thread = run.thread;
  try {
    const reply = await runAgent(spec, {
      prompt: text,
      root,
      access: 'workspace-write',
      allow,
      thread,
      timeoutMs: run.settings.timeout,
      folder,
      request: { role: 'worker', round, marker },
      signal,
      onProgress: ({ message }) => onProgress?.({ message: `Round ${round}: ${message}` }),
      onThread: (id) => {
        thread = id;
      },
      onStart(pid) {
        place.share(pid);
        record({ type: 'launch', pid });
      },
    });
    return await accept(place, reply);
  } catch (error) {
    if (!(error instanceof ShipGateError && error.code.startsWith('agent-'))) throw error;
    // The work is in the files. A worker need not say anything about it.
    if (error.code === 'agent-empty' && thread) {
      return { type: 'reply', answer: '', thread, model: undefined, tokens: undefined };
    }
    return settleFailure(place, error);
  }
}

/** Finds out what became of a prompt that an earlier process did not see to its end. */
export async function recover(place: Workplace): Promise<Event> {
  const { run } = place;
  const delivery = await trace(place, 'interrupted');
  if (typeof delivery !== 'string') return delivery;
  const arrived = run.pending?.arrived;
  if (arrived !== undefined)
    return arrived ? { type: 'cut-off', cause: 'interrupted' } : { type: 'undelivered' };
  return blocked(
    run,
    'delivery-unknown',
    `It is not known whether the prompt of round ${run.round} reached ${run.settings.worker.agent}. ${delivery}\nLook for ${run.pending?.marker} in its conversation, and say which it was.`,
    [resumeFix(run, '--arrived'), resumeFix(run, '--not-arrived')],
  );
}

async function settleFailure(place: Workplace, error: ShipGateError): Promise<Event> {
  const { run, record } = place;
  if (error.code === 'agent-thread') {
    record({ type: 'undelivered' });
    return blocked(run, error.code, error.message, [resumeFix(run, '--new-thread')]);
  }
  const delivery = run.pending?.isLaunched
    ? await trace(place, error.code)
    : ({ type: 'undelivered' } as const);
  if (typeof delivery === 'string') throw error;
  // After a timeout, or one failure in mid-turn, the supervisor judges what the worker left.
  // A second failure in a row blocks the run.
  const hasFailedBefore = run.turn?.type === 'cut-off' && run.turn.cause === 'agent-failed';
  const isPassing =
    error.code === 'agent-timeout' || (error.code === 'agent-failed' && !hasFailedBefore);
  const isJudged = delivery.type === 'cut-off' && run.settings.supervisor && isPassing;
  if (delivery.type === 'reply' || isJudged) return delivery;
  record(delivery);
  throw error;
}

/** The fate of the pending prompt by the worker's own transcript, or why that does not tell. */
async function trace(place: Workplace, cause: string): Promise<Delivery | string> {
  const { repository, run, config } = place;
  const { job = '', marker = '', isLaunched } = run.pending ?? {};
  const folder = privateFolder(repository, 'jobs', job);
  if (!existsSync(folder)) return "The job's folder is gone.";
  // The program reads its prompt from this file, so without it the program never started.
  const since = statSync(jobFiles(folder).stdin, { throwIfNoEntry: false })?.mtime;
  if (!since) return { type: 'undelivered' };
  // We died before we noted the worker's process, so the lock did not wait for it, and it may still
  // run.
  if (!isLaunched) return 'The run was cut off just as it started the worker.';

  const spec = agentFor(config, run.settings.worker);
  const found = findInTranscript(spec, { marker, thread: run.thread, since, folder });
  switch (found.state) {
    case 'absent':
      return { type: 'undelivered' };
    case 'arrived':
      return { type: 'cut-off', thread: found.thread, cause };
    case 'completed':
      return accept(place, found.reply);
    case 'unknown':
      return found.reason;
  }
}

/** Passes the worker's answers to findings on to the reviewer, and reads what it asks us to start. */
async function accept({ repository, run }: Workplace, reply: Reply): Promise<Delivery> {
  for (const said of answersIn(reply.answer, run.inspection?.open ?? [])) {
    await answer({ cwd: repository.root, ...said }).catch((error) => {
      if (!hasCode(error, 'unknown-finding')) throw error;
    });
  }
  const { starts, unknown } = startsIn(reply.answer, run.settings.calculations ?? []);
  const denials = [...(reply.denials ?? []), ...unknown].slice(0, MAX_DENIALS);
  return { type: 'reply', ...reply, answer: clip(reply.answer), starts, denials };
}
