import type { Command } from 'commander';
import { respond } from '../respond.ts';
import { examples } from './examples.ts';

export function defineGateCommands(program: Command): void {
  program
    .command('check', { isDefault: true })
    .description('say whether this content may ship (the default command)')
    .option('--commit <rev>', 'judge this commit instead of the working tree')
    .option('--policy <rev>', 'take the config and the signers only from this revision')
    .allowExcessArguments()
    .addHelpText(
      'after',
      examples({
        'ship-gate': 'exit 0 only if the working tree is approved',
        'ship-gate check --commit HEAD --policy origin/main': 'judge a pull request in CI',
      }),
    )
    .action((flags, command) => {
      // As the default command, this one is also given every misspelt command.
      if (command.args.length > 0) command.error(`unknown command '${command.args[0]}'`);
      return respond(command, async (context) =>
        (await import('../commands/check.ts')).run(context, flags),
      );
    });

  program
    .command('audit')
    .description('say of each step of a branch how it was reviewed')
    .argument('[range]', 'FROM..TO (default: from where audit was turned on, to HEAD)')
    .option('--markdown', 'print a table for a release or a report')
    .option(
      '--policy <rev>',
      "take this revision as the target, and not the remote's default branch",
    )
    .addHelpText(
      'after',
      examples({
        'ship-gate audit': 'every step, then the overrides and the debts',
        'ship-gate audit v1.0.0..v1.1.0 --markdown': 'what went into a release',
      }),
    )
    .action((range, flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/audit.ts')).run(context, range, flags),
      ),
    );

  program
    .command('exec')
    .description('run a deploy in a fresh copy of exactly what was approved')
    .usage('[options] -- <command...>')
    .argument('[command...]', 'a program and its arguments')
    .option('--commit <rev>', 'deploy this commit, whatever is checked out')
    .option('--policy <rev>', 'take the config and the signers only from this revision')
    .addHelpText(
      'after',
      examples({
        'ship-gate exec -- npm run deploy': 'with no stale build output',
        'ship-gate exec --commit v1.4.0 -- ./deploy.sh': 'roll back',
      }),
    )
    .action((words, _flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/exec.ts')).run(context, words, command.optsWithGlobals()),
      ),
    );

  program
    .command('ignore')
    .description('have git ignore a path in this clone alone, so that no review covers it')
    .argument('<path>', 'a file or folder, which stays as it is')
    .addHelpText('after', examples({ 'ship-gate ignore scratch.js': 'keep a scratch file out' }))
    .action((path, _flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/ignore.ts')).run(context, path),
      ),
    );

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
