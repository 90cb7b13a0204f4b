import { AGENT_NAMES } from '@ship-gate/gate/config';
import { type Command, Option } from 'commander';
import { respond } from '../respond.ts';
import { examples } from './examples.ts';

export function defineReviewCommands(program: Command): void {
  withReviewer(program.command('review'))
    .description('get one independent review of a commit or the working tree, and record it')
    .option('--commit <rev>', 'review this commit, whatever is checked out')
    .option('--prove', 'run the proof of a commit that no local branch contains')
    .option('--against-plan <file>', 'inspect the code against this approved plan')
    .addOption(new Option('--base <rev>', 'start the diff at this commit').conflicts('full'))
    .option('--full', 'review the whole tree')
    .option('--policy <rev>', "review by this revision's config and signers, as CI will judge it")
    .option('--dry-run', 'show what would be sent, and call nobody')
    .addHelpText(
      'after',
      examples({
        'ship-gate review --commit HEAD': 'review what you are about to push',
        'ship-gate review': 'review the working tree, untracked files included',
        'ship-gate review --reviewer claude --focus "the retry logic"':
          'choose who, and where to look',
        'ship-gate review --dry-run': 'see the prompt first',
      }),
    )
    .action((flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/review.ts')).run(context, flags),
      ),
    );

  program
    .command('sync')
    .description("fetch the team's receipts, and publish yours")
    .argument('[remote]', "a remote's name or URL, instead of origin")
    .addHelpText('after', examples({ 'ship-gate sync': 'after a review that ran offline' }))
    .action((remote, _flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/sync.ts')).run(context, remote),
      ),
    );

  program
    .command('answer')
    .description('reply to a finding; the next round sees the reply')
    .argument('<finding>', 'its id, such as F1')
    .addOption(new Option('--fixed <text>', 'what you changed').conflicts('reject'))
    .option('--reject <reason>', 'why it is no defect')
    .addHelpText(
      'after',
      examples({
        'ship-gate answer F1 --fixed "The limit is checked first now."': 'you fixed it',
        'ship-gate answer F2 --reject "The caller holds the lock."': 'you disagree',
      }),
    )
    .action((finding, flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/answer.ts')).run(context, finding, flags),
      ),
    );

  program
    .command('override')
    .description('open the gate for this content with no approval, on the record (a person only)')
    .requiredOption('--reason <text>', 'why this cannot wait for a review')
    .option('--commit <rev>', 'let this commit ship, instead of the working tree')
    .addHelpText(
      'after',
      examples({ 'ship-gate override --reason "Outage; review follows."': 'asks you to confirm' }),
    )
    .action((flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/override.ts')).run(context, flags),
      ),
    );

  program
    .command('attach')
    .description('commit the receipt that approves a branch or tag, under records: committed')
    .argument('[rev]', 'the branch or tag, checked out or not', 'HEAD')
    .addHelpText(
      'after',
      examples({
        'ship-gate attach': 'on the checked-out branch',
        'ship-gate attach v1.2.0': 'move a tag to a commit that holds it',
      }),
    )
    .action((commit, _flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/attach.ts')).run(context, commit),
      ),
    );

  program
    .command('request')
    .description('write a request, for a Codex job that you start yourself')
    .argument('[name]', 'default: the date, the branch and the round')
    .option('--focus <text>', 'what the reviewer should take extra care over')
    .option('--full', 'ask for a review of the whole tree')
    .addHelpText('after', examples({ 'ship-gate request login': 'writes .ai/codex/login.md' }))
    .action((name, flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/request.ts')).run(context, { ...flags, name }),
      ),
    );

  program
    .command('consume')
    .description("record and sign a completed Codex job's answer to a request")
    .argument('<request>', 'its name or path')
    .option('--job <id>', "a job of the Codex plugin, or a Codex thread (default: the request's)")
    .addOption(
      new Option('--status <status>', 'for an answer with no verdict').choices([
        'resolved',
        'open',
      ]),
    )
    .option('--author <name>', 'who wrote the change (default: the agent that runs this)')
    .addHelpText(
      'after',
      examples({
        'ship-gate consume login --job task-myenda09-nswwn9': 'answers .ai/codex/login.md',
      }),
    )
    .action((request, flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/consume.ts')).run(context, { ...flags, request }),
      ),
    );

  withReviewer(program.command('plan'))
    .description('have a plan challenged before any code is written')
    .argument('[file]', 'the plan', 'PLAN.md')
    .option('--check', 'only say whether the plan, as it is now, is approved')
    .option('--new-thread', "do not resume the reviewer's thread")
    .addHelpText(
      'after',
      examples({
        'ship-gate plan': 'one round on PLAN.md',
        'ship-gate plan docs/login.md --check': 'exit 0 while it is approved',
      }),
    )
    .action((file, flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/plan.ts')).run(context, { ...flags, file }),
      ),
    );
}

function withReviewer(command: Command): Command {
  return command
    .option('--reviewer <name>', AGENT_NAMES)
    .option('--author <name>', 'who wrote it (default: the agent that runs this)')
    .option('--model <name>', "the reviewer's model (default: its own)")
    .option('--effort <level>', "the reviewer's effort (default: your setting, else high)")
    .option('--focus <text>', 'what the reviewer should take extra care over')
    .option('--another-round', 'go past the round cap (a person only)');
}
