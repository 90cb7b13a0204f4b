import { statSync } from 'node:fs';
import { type CodexTurn, readCodexThread, readRollout, rolloutFiles } from '@ship-gate/gate/jobs';
import type { Turn } from './agent.ts';

export function readCodexTurns(scope: { thread: string } | { since: Date }): Turn[] | undefined {
  if ('thread' in scope) {
    return readCodexThread(scope.thread)?.map((turn) => fromCodex(turn, scope.thread));
  }
  return [...rolloutFiles()]
    .filter((file) => statSync(file).mtime >= scope.since)
    .flatMap((file) => readRollout(file).map((turn) => fromCodex(turn, threadOf(file))));
}

function fromCodex({ task, answer, completedAt, model, effort }: CodexTurn, thread: string): Turn {
  return { thread, prompt: task, answer: completedAt && answer, model, effort };
}

// A rollout is named `rollout-<time>-<thread>.jsonl`.
function threadOf(file: string): string {
  return file.slice(-'00000000-0000-0000-0000-000000000000.jsonl'.length, -'.jsonl'.length);
}
