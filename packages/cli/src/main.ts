import { ShipGateError, shipGateFix } from '@ship-gate/core';
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { reportFailure, write } from './respond.ts';
import { defineGateCommands } from './usage/gate.ts';
import { groupCommands } from './usage/groups.ts';
import { defineHookCommands } from './usage/hook.ts';
import { defineReportCommands } from './usage/reports.ts';
import { defineReviewCommands } from './usage/review.ts';
import { defineRunCommands } from './usage/runs.ts';
import { defineSetupCommands } from './usage/setup.ts';

/** Runs one command line, and sets the exit code. */
export async function main(args: string[]): Promise<void> {
  const program = new Command('ship-gate')
    .description('Lets only content that an independent reviewer approved be pushed or deployed.')
    .version(version)
    .option('--json', 'print the result as JSON')
    .option('-C <dir>', 'run as if started in this folder')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => write(process.stdout, [text.trimEnd()]),
      outputError: () => {},
    })
    .exitOverride()
    // Whatever ends a command early must not read as an open gate. Set sooner, `help` would fail.
    .hook('preAction', () => {
      process.exitCode = 2;
    });
  defineGateCommands(program);
  defineSetupCommands(program);
  defineReviewCommands(program);
  defineReportCommands(program);
  defineRunCommands(program);
  defineHookCommands(program);
  groupCommands(program);

  try {
    await program.parseAsync(withCommandApart(program, args), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = 0;
    else await reportFailure(usageError(error), { json: args.includes('--json'), cwd: '.' });
  }
}

/** Commander takes our own flags from anywhere before `--`, also those of `exec make -C web`. */
function withCommandApart(program: Command, args: string[]): string[] {
  const exec = program.commands.find((command) => command.name() === 'exec');
  const withValue = [...program.options, ...(exec?.options ?? [])]
    .filter(({ required }) => required)
    .map(({ long, short }) => long ?? short);
  const [name = -1, start = -1] = args.flatMap((word, at) =>
    word === '--' || !(word.startsWith('-') || withValue.includes(args[at - 1])) ? [at] : [],
  );
  const isBare = args[name] === 'exec' && start > 0 && args[start] !== '--';
  return isBare ? args.toSpliced(start, 0, '--') : args;
}

function usageError(error: unknown): unknown {
  if (!(error instanceof CommanderError)) return error;
  const message =
    error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
  return new ShipGateError('bad-usage', message, {
    fix: shipGateFix('--help'),
  });
}
