import {
  resumeRun,
  runStatus,
  runToEnd,
  startSupervised,
  stopRun,
  tick as takeTick,
} from '@ship-gate/loop';
import type { Context, Output } from '../context.ts';
import { renderEvents } from '../render/events.ts';
import { renderRun, runResult } from '../render/run.ts';
import { type ResumeFlags, resumeOptions } from './run-flags.ts';

export async function start(context: Context, file: string): Promise<Output> {
  return renderRun(await startSupervised({ ...context, file }), context.cwd);
}

export async function run(context: Context): Promise<Output> {
  return renderRun(await runToEnd(context), context.cwd);
}

export async function tick(context: Context): Promise<Output> {
  const { events, status } = await takeTick(context);
  const hasJustEnded = events.some(({ type }) => type === 'end');
  const { exitCode, json } = runResult(status, context.cwd);
  const text = hasJustEnded ? renderRun(status, context.cwd).text : renderEvents(events);
  return { exitCode, json: { events, status: json }, text };
}

export async function status(context: Context): Promise<Output> {
  return renderRun(await runStatus(context), context.cwd);
}

export async function stop(context: Context): Promise<Output> {
  return { ...renderRun(await stopRun(context), context.cwd), exitCode: 0 };
}

export async function resume(context: Context, flags: ResumeFlags): Promise<Output> {
  return renderRun(await resumeRun({ ...context, ...resumeOptions(flags) }), context.cwd);
}
