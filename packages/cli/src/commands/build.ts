import { ShipGateError, shipGateFix } from '@ship-gate/core';
import { type BuildOptions, type BuildReport, build, resumeBuild } from '@ship-gate/loop';
import type { Context, Output } from '../context.ts';
import { renderRun } from '../render/run.ts';
import { parseTimeout, type ResumeFlags, resumeOptions } from './run-flags.ts';

type Flags = Partial<Omit<BuildOptions, 'timeout'>> &
  ResumeFlags & { timeout?: string; resume?: boolean };

export async function run(
  context: Context,
  file: string | undefined,
  flags: Flags,
): Promise<Output> {
  return renderRun(await dispatch(context, file, flags), context.cwd);
}

function dispatch(context: Context, file: string | undefined, flags: Flags): Promise<BuildReport> {
  const { resume, arrived, notArrived, acceptConfig, newThread, ...settings } = flags;
  if (resume) {
    if (file === undefined && Object.keys(settings).length === 0) {
      return resumeBuild({
        ...context,
        ...resumeOptions({ arrived, notArrived, acceptConfig, newThread }),
      });
    }
    throw new ShipGateError(
      'bad-usage',
      'A build keeps the plan and the settings that it began with.',
      {
        fix: shipGateFix('build', '--resume'),
      },
    );
  }
  if (arrived || notArrived || acceptConfig || newThread) {
    throw new ShipGateError(
      'bad-usage',
      '--arrived, --not-arrived, --accept-config and --new-thread go with --resume.',
    );
  }
  const { builder } = settings;
  if (builder === undefined) {
    throw new ShipGateError(
      'bad-usage',
      'Say who builds: --builder codex, claude, or a name under agents.',
    );
  }
  return build({ ...context, ...settings, file, builder, timeout: parseTimeout(settings.timeout) });
}
