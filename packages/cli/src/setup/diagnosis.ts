import { type Fix, makeFix } from '@ship-gate/core';

export const INIT = ['ship-gate', 'init'];

/** One of the doctor's results. A warning does not change the exit code. */
export type Diagnosis =
  | { status: 'ok'; message: string }
  | { status: 'warning' | 'failed'; message: string; fix: Fix | undefined };

export function ok(message: string): Diagnosis {
  return { status: 'ok', message };
}

export function warning(message: string, command?: string[]): Diagnosis {
  return { status: 'warning', message, fix: command && makeFix([command]) };
}

export function failed(message: string, command: string[]): Diagnosis {
  return { status: 'failed', message, fix: makeFix([command]) };
}
