import { AGENT_NAMES } from '@ship-gate/gate/config';
import { type Command, Option } from 'commander';
import { respond } from '../respond.ts';
import { examples } from './examples.ts';

export function defineRunCommands(program: Command): void {
  withResumeFlags(
    program
      .command('build')
      .description('have one agent build an approved plan, and another inspect the result')
      .argument('[file]', 'the plan (default: PLAN.md)')
      .option('--builder <name>', 'codex, claude, or a name under agents')
      .option('--proof <command>', "a shell command that must pass, beside the config's proof")
      .option('--reviewer <name>', 'who inspects (default: the usual reviewer, never the builder)')
      .option('--builder-model <name>', "the builder's model (default: its own)")
      .option('--builder-effort <level>', "the builder's effort (default: your setting, else high)")
      .option('--reviewer-model <name>', "the reviewer's model (default: its own)")
      .option(
        '--reviewer-effort <level>',
        "the reviewer's effort (default: your setting, else high)",
      )
      .option('--timeout <time>', 'for one turn of the builder (default: 1h)')
      .option('--unreviewed-plan', 'build a plan that is not approved, on the record')
      .option('--resume', 'carry on the last build, with the settings that it began with'),
  )
    .addHelpText(
      'after',
      examples({
        'ship-gate build --builder claude --proof "npm test"': 'build PLAN.md',
        'ship-gate build --resume': 'after a crash, a timeout or a block',
      }),
    )
    .action((file, flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/build.ts')).run(context, file, flags),
      ),
    );

  defineSupervise(program);

  program
    .command('ask')
    .description('hand one brief on stdin to an agent, and print its answer')
    .requiredOption('--agent <name>', AGENT_NAMES)
    .option('--write', 'let it write in the repository')
    .option('--model <name>', 'default: its own')
    .option('--effort <level>', 'default: its own')
    .option('--timeout <time>', 'default: 30m')
    .addHelpText(
      'after',
      examples({
        'echo "Where are retries handled?" | ship-gate ask --agent codex': 'read-only',
        'ship-gate ask --agent claude --write < brief.md': 'it may edit files',
      }),
    )
    .action((flags, command) =>
      respond(command, async (context) => (await import('../commands/ask.ts')).run(context, flags)),
    );
}

function defineSupervise(program: Command): void {
  const load = () => import('../commands/supervise.ts');
  const supervise = program
    .command('supervise')
    .description('have one agent work toward a goal for days, while another checks the evidence')
    .addHelpText(
      'after',
      examples({
        'ship-gate supervise start RUN.yaml': 'freeze the goal and the limits',
        'ship-gate supervise run': 'keep going until the run ends',
        'ship-gate supervise status': 'what happened, round by round',
      }),
    );

  supervise
    .command('start')
    .description('validate a run file and freeze it; nothing is sent yet')
    .argument('<file>', 'the run file')
    .addHelpText('after', SMALLEST_RUN_FILE)
    .action((file, _, command) =>
      respond(command, async (context) => (await load()).start(context, file)),
    );

  for (const [name, description] of [
    ['run', "take step after step at the run's pace, until it ends"],
    ['tick', 'take one step if one is due, for cron or a timer'],
    ['list', "list this working tree's runs and builds"],
    ['stop', 'end the run, and any agent or calculation that is at work'],
  ] as const) {
    supervise
      .command(name)
      .description(description)
      .action((_, command) => respond(command, async (context) => (await load())[name](context)));
  }

  supervise
    .command('status')
    .description('tell what happened in each round, what is running, and what comes next')
    .argument('[number]', 'an earlier run (default: the latest)')
    .option('--html', 'write one page, with the rounds as a timeline')
    .action((number, _, command) =>
      respond(command, async (context) =>
        (await load()).status(context, number, command.optsWithGlobals()),
      ),
    );

  supervise
    .command('review')
    .description("after work by hand: run the run's checks and, if they pass, its review")
    .option('--another-round', 'go past the limit on refusals; needs a person')
    .action((flags, command) =>
      respond(command, async (context) => (await load()).review(context, flags)),
    );

  withResumeFlags(supervise.command('resume'))
    .description('leave a note, extend the limits, or open a stopped or blocked run again')
    .action((flags, command) =>
      respond(command, async (context) => (await load()).resume(context, flags)),
    );
}

const SMALLEST_RUN_FILE = `
A small run file:
  goal: Make the solver converge on all three meshes.
  success_criteria:
    - { id: converges, description: Each residual is below 1e-8., check: npm test }
  worker: claude
  supervisor: codex`;

function withResumeFlags(command: Command): Command {
  return command
    .option('--note <text>', 'tell the agents something, at the next step')
    .option('--max-rounds <number>', 'a new limit for the whole run; needs a person')
    .option('--max-hours <number>', 'the same, in hours since the start')
    .option('--max-tokens <number>', 'the same, in tokens')
    .addOption(
      new Option('--arrived', 'the prompt in doubt did reach the agent').conflicts('notArrived'),
    )
    .option('--not-arrived', 'it did not, so it can be sent')
    .option('--accept-config', 'go on with .ship-gate.yaml as it is now')
    .option('--accept-head', 'go on with a build on what is checked out now')
    .option('--new-thread', "leave the agent's conversation, and start another");
}
