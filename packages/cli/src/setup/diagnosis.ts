import { type Fix, makeFix } from '@ship-gate/core';

/** One of the doctor's results. A warning does not change the exit code. */
export type Diagnosis =
  | { status: 'ok'; message: string }
  | { status: 'warning' | 'failed'; message: string; fix: Fix | undefined };

export function ok(message: string): Diagnosis {
  return { status: 'ok', message };
}

export function warning(message: string, ...steps: string[][]): Diagnosis {
  return { status: 'warning', message, fix: fixBy(steps) };
}

export function failed(message: string, ...steps: string[][]): Diagnosis {
  return { status: 'failed', message, fix: fixBy(steps) };
}

function fixBy(steps: string[][]): Fix | undefined {
  return steps.length > 0 ? makeFix(steps) : undefined;
}
