import type { Command } from 'commander';
import { respond } from '../respond.ts';

export function defineHookCommands(program: Command): void {
  const hook = program.command('hook').description('what the hook scripts call');

  hook
    .command('pre-push')
    .description("judge a push, from git's ref lines on stdin")
    .argument('[remote]', "the remote's name or URL")
    .argument('[url]', "the remote's URL")
    .action((remote, _url, _flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/pre-push.ts')).run(context, remote),
      ),
    );

  hook
    .command('pre-receive')
    .description("judge a push on a git server, from git's ref lines on stdin")
    .action((_flags, command) =>
      respond(command, async (context) =>
        (await import('../commands/pre-receive.ts')).run(context),
      ),
    );

  hook
    .command('agent')
    .description("refuse a command that would skip the gate, from an agent's PreToolUse event")
    .action((_flags, command) =>
      respond(command, async (context) => (await import('../commands/agent-hook.ts')).run(context)),
    );
}
