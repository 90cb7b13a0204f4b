import { ShipGateError, shipGateFix } from '@ship-gate/core';
import { type BuildOptions, type BuildReport, build, resumeBuild } from '@ship-gate/loop';
import type { Context, Output } from '../context.ts';
import { renderRun } from '../render/run.ts';
import { parseTimeout, type ResumeFlags, resumeOptions } from './run-flags.ts';
import { logged } from './run-log.ts';

const RESUME_FLAGS: (keyof ResumeFlags)[] = [
  'note',
  'maxRounds',
  'maxHours',
  'maxTokens',
  'arrived',
  'notArrived',
  'acceptConfig',
  'acceptHead',
  'newThread',
];

type BuildFlags = Partial<Omit<BuildOptions, 'timeout'>> &
  ResumeFlags & { timeout?: string; resume?: boolean };

export async function run(
  context: Context,
  file: string | undefined,
  flags: BuildFlags,
): Promise<Output> {
  return renderRun(await dispatch(context, file, flags), context.cwd);
}

function dispatch(
  context: Context,
  file: string | undefined,
  flags: BuildFlags,
): Promise<BuildReport> {
  const { resume, ...given } = flags;
  const resuming = RESUME_FLAGS.filter((flag) => flag in given);
  if (resume) {
    if (file === undefined && resuming.length === Object.keys(given).length)
      return resumeBuild({ ...logged(context, 'aloud'), ...resumeOptions(context, given) });
    throw new ShipGateError(
      'bad-usage',
      'A build keeps the plan and the settings that it began with.',
      {
        fix: shipGateFix('build', '--resume'),
      },
    );
  }
  if (resuming[0]) {
    const name = resuming[0].replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new ShipGateError('bad-usage', `--${name} goes with --resume.`);
  }
  const { builder } = given;
  if (builder === undefined) {
    throw new ShipGateError(
      'bad-usage',
      'Say who builds: --builder codex, claude, or a name under agents.',
    );
  }
  const timeout = parseTimeout(given.timeout);
  return build({ ...logged(context, 'aloud'), ...given, file, builder, timeout });
}
