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
      .option('--builder <name>', AGENT_NAMES)
      .option('--proof <command>', "a shell command that must pass, beside the config's proof")
      .option('--reviewer <name>', 'who inspects (default: the usual reviewer, never the builder)')
      .option('--builder-model <name>', "the builder's model (default: its own)")
      .option('--builder-effort <level>', "the builder's effort (default: its own)")
      .option('--reviewer-model <name>', "the reviewer's model (default: its own)")
      .option('--reviewer-effort <level>', "the reviewer's effort (default: its own)")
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
    ['status', 'show the criteria, findings and claims, and what is left of the limits'],
    ['stop', 'end the run, and any agent that is at work'],
  ] as const) {
    supervise
      .command(name)
      .description(description)
      .action((_, command) => respond(command, async (context) => (await load())[name](context)));
  }

  withResumeFlags(supervise.command('resume'))
    .description('open a stopped or blocked run again; no limit is reset')
    .option('--note <text>', 'tell the supervisor something')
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
    .addOption(
      new Option('--arrived', 'the prompt in doubt did reach the agent').conflicts('notArrived'),
    )
    .option('--not-arrived', 'it did not, so it can be sent')
    .option('--accept-config', 'go on with .ship-gate.yaml as it is now')
    .option('--new-thread', "leave the agent's conversation, and start another");
}
