import { existsSync } from 'node:fs';
import { ADAPTERS } from './adapters.ts';
import type { AgentSpec, Reply, Turn } from './agent.ts';
import { readCommandTurns } from './command.ts';

// File times are coarser than the clock, on some disks by seconds.
const CLOCK_SLACK_MS = 5000;

export interface PromptSearch {
  /** Text that this prompt holds and no other. */
  marker: string;
  /** The thread that the prompt went to, if it resumed one. */
  thread?: string;
  /** When the prompt was about to be sent. */
  since: Date;
  /** The job's folder, which stands in for the transcript of a command agent. */
  folder?: string;
}

/** What became of a prompt. Only `absent` makes it safe to send again. */
export type PromptFate =
  | { state: 'absent' }
  | { state: 'arrived'; thread: string }
  | { state: 'completed'; reply: Reply }
  | { state: 'unknown'; reason: string };

/**
 * Tells from an agent's own transcript whether a prompt arrived, and whether its turn completed
 * with an answer. Ask once the agent's process has ended: until then the transcript lags.
 */
export function findInTranscript(spec: AgentSpec, search: PromptSearch): PromptFate {
  let turns: Turn[] | undefined;
  try {
    turns = readTurns(spec, search);
  } catch (error) {
    return { state: 'unknown', reason: error instanceof Error ? error.message : String(error) };
  }
  if (!turns) return { state: 'unknown', reason: `${spec.name} has no record of that job.` };

  const [turn, ...others] = turns.filter(({ prompt }) => prompt.includes(search.marker));
  if (!turn) return { state: 'absent' };
  const { thread, answer, model, effort } = turn;
  if (others.some((other) => other.thread !== thread)) {
    return { state: 'unknown', reason: `Several threads of ${spec.name} hold that prompt.` };
  }
  if (!answer?.trim()) return { state: 'arrived', thread };
  return { state: 'completed', reply: { answer, thread, model, effort, tokens: undefined } };
}

/** The turns of a thread, or of all that changed since a time. Undefined if there is no record. */
export function readTurns(
  spec: AgentSpec,
  { thread, folder, ...search }: Omit<PromptSearch, 'marker'>,
): Turn[] | undefined {
  const since = new Date(search.since.getTime() - CLOCK_SLACK_MS);
  if (spec.kind !== 'command') {
    return ADAPTERS[spec.kind].readTurns?.(thread ? { thread } : { since });
  }
  return folder && existsSync(folder) ? readCommandTurns(folder) : undefined;
}
