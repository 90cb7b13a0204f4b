import { ShipGateError } from '@ship-gate/core';
import {
  listRuns,
  resumeRun,
  reviewRun,
  runStatus,
  runToEnd,
  startSupervised,
  stopRun,
  tick as takeTick,
} from '@ship-gate/loop';
import type { Context, Output } from '../context.ts';
import { renderEvents } from '../render/events.ts';
import { renderRound } from '../render/round.ts';
import { renderRun, runResult } from '../render/run.ts';
import { renderRuns } from '../render/run-list.ts';
import { confirmAtTerminal } from '../terminal/confirm.ts';
import { type ResumeFlags, resumeOptions } from './run-flags.ts';
import { logged } from './run-log.ts';

export async function start(context: Context, file: string): Promise<Output> {
  return renderRun(await startSupervised({ ...context, file }), context.cwd);
}

export async function run(context: Context): Promise<Output> {
  return renderRun(await runToEnd(logged(context, 'aloud')), context.cwd);
}

export async function tick(context: Context): Promise<Output> {
  const { events, status } = await takeTick(logged(context));
  const hasJustEnded = events.some(({ type }) => type === 'end');
  const { exitCode, json } = runResult(status, context.cwd);
  const text = hasJustEnded ? renderRun(status, context.cwd).text : renderEvents(events);
  return { exitCode, json: { events, status: json }, text };
}

export async function status(
  context: Context,
  typed: string | undefined,
  { html, json }: { html?: true; json?: true },
): Promise<Output> {
  if (html && json) throw new ShipGateError('bad-usage', '--json cannot be used with --html.');
  if (typed !== undefined && !/^\d+$/.test(typed))
    throw new ShipGateError('bad-usage', `A run is named by its number, and not by "${typed}".`);
  const report = await runStatus({ ...context, number: typed ? Number(typed) : undefined });
  if (!html) return renderRun(report, context.cwd, { tellsStory: true });
  const { runPage } = await import('../render/page/run.ts');
  const result = runResult(report, context.cwd);
  return { ...result, text: [runPage(result.json)] };
}

export async function list(context: Context): Promise<Output> {
  const runs = await listRuns(context);
  return { exitCode: 0, json: { runs }, text: renderRuns(runs) };
}

export async function stop(context: Context): Promise<Output> {
  return { ...renderRun(await stopRun(logged(context)), context.cwd), exitCode: 0 };
}

export async function resume(context: Context, flags: ResumeFlags): Promise<Output> {
  const options = { ...logged(context), ...resumeOptions(context, flags) };
  return renderRun(await resumeRun(options), context.cwd);
}

export async function review(context: Context, flags: { anotherRound?: true }): Promise<Output> {
  const result = await reviewRun({ ...context, ...flags, confirm: confirmAtTerminal(context) });
  return renderRound(result, { cwd: context.cwd, again: ['ship-gate', 'supervise', 'review'] });
}
