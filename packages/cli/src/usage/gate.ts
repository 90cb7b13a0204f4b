import type { Command } from 'commander';
import { respond } from '../respond.ts';
import { examples } from './examples.ts';

export function defineGateCommands(program: Command): void {
  program
    .command('fingerprint')
    .description('print the 64 hex digits that name the working tree')
    .option('--commit <rev>', 'name this commit instead')
    .addHelpText(
      'after',
      examples({
        'ship-gate fingerprint': 'the bytes on disk',
        'ship-gate fingerprint --commit HEAD': 'the bytes in a commit',
      }),
    )
    .action((flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/fingerprint.ts')).run(context, flags),
      ),
    );
}
