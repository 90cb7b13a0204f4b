import { type Command, Option } from 'commander';
import { respond } from '../respond.ts';
import { examples } from './examples.ts';

export function defineSetupCommands(program: Command): void {
  program
    .command('init')
    .description('install the pre-push hook, and list your signing key in the config')
    .option(
      '--team',
      'also share receipts, audit the default branch, and check pull requests in CI',
    )
    .addOption(
      new Option('--ci <host>', "the team's CI, where it cannot be told")
        .choices(['github', 'gitlab'])
        .implies({ team: true }),
    )
    .addOption(
      new Option('--review-in-ci', 'have CI review each pull request, as the only signer').implies({
        team: true,
      }),
    )
    .addOption(new Option('--hook-only', 'only turn the hook on in this clone').conflicts('team'))
    .addOption(
      new Option('--remove', 'take out all that init put in, and keep the records').conflicts([
        'team',
        'hookOnly',
      ]),
    )
    .addHelpText(
      'after',
      examples({
        'ship-gate init': 'gate every push, or join a repository that is set up',
        'ship-gate init --team': 'gate the default branch and tags, here and in CI',
        'ship-gate init --hook-only': "what package.json's prepare script runs",
        'ship-gate init --remove': 'stop gating this repository',
      }),
    )
    .action((flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/init.ts')).run(context, flags),
      ),
    );

  program
    .command('doctor')
    .description('prove that the hook fires, and check the config, the key and the reviewer')
    .addHelpText('after', examples({ 'ship-gate doctor': 'changes nothing, and needs no network' }))
    .action((_flags, command) =>
      respond(command, async (context) => (await import('../commands/doctor.ts')).run(context)),
    );
}
