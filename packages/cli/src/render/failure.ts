import { type ErrorCode, type Fix, ShipGateError } from '@ship-gate/core';
import type { Output } from '../context.ts';
import { colour, printableLines } from '../terminal/text.ts';
import { renderFix, runnable } from './fix.ts';

/** Any error as one message and exit code 2. */
export function renderFailure(thrown: unknown, cwd: string): Output {
  const error = describeFailure(thrown, cwd);
  const [first, ...rest] = printableLines(error.message);
  return {
    exitCode: 2,
    json: { error },
    text: [
      `${colour.red('✖')} ${first}`,
      ...rest.map((line) => `    ${line}`),
      ...(error.fix ? [...renderFix(error.fix)] : []),
    ],
  };
}

export function describeFailure(
  thrown: unknown,
  cwd: string,
): { code: ErrorCode | 'unexpected'; message: string; fix: Fix | undefined } {
  if (thrown instanceof ShipGateError) {
    const { code, message, fix } = thrown;
    return { code, message, fix: fix && runnable(fix, cwd) };
  }
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return { code: 'unexpected', message, fix: undefined };
}
