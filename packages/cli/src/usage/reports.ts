import { type Command, Option } from 'commander';
import { respond } from '../respond.ts';
import { examples } from './examples.ts';

export function defineReportCommands(program: Command): void {
  program
    .command('status')
    .description('say where this branch stands, and the one next step')
    .addHelpText('after', examples({ 'ship-gate status': 'calls nobody, and gates nothing' }))
    .action((_flags, command) =>
      respond(command, async (context) => (await import('../commands/status.ts')).run(context)),
    );

  program
    .command('log')
    .description("list this branch's rounds, findings, answers and overrides")
    .addOption(new Option('--all', 'of every branch and plan').conflicts('plan'))
    .option('--plan', 'only the rounds on plans')
    .option('--open', 'only the open findings, with their source lines')
    .addOption(new Option('--markdown', 'write it as Markdown').conflicts(['sarif', 'html']))
    .addOption(new Option('--sarif', 'write the open findings as SARIF').conflicts('html'))
    .option('--html', 'write one page, with each finding at its line of the diff')
    .addHelpText(
      'after',
      examples({
        'ship-gate log --open': 'what is left to fix',
        'ship-gate log --markdown': 'for a pull request',
        'ship-gate log --html > ../review.html': 'to read in a browser',
      }),
    )
    .action((_flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/log.ts')).run(context, command.optsWithGlobals()),
      ),
    );
}
