import type { Command } from 'commander';

const GROUPS = {
  'Every day:': ['review', 'status', 'answer', 'log', 'check', 'exec'],
  'Setting up:': ['init', 'doctor', 'ignore'],
  'Teams and exceptions:': ['audit', 'sync', 'attach', 'override'],
  'Plans and long runs:': ['plan', 'build', 'supervise', 'ask'],
};
const REST = 'Plumbing:';

/** Puts the commands under headings in `--help`, the daily ones first. */
export function groupCommands(program: Command): void {
  const order = Object.values(GROUPS).flat();
  const rank = (command: Command): number => order.indexOf(command.name()) + 1 || order.length + 1;
  // Commander lists commands, and so their groups, in the order of this array.
  for (const command of (program.commands as Command[]).sort((a, b) => rank(a) - rank(b))) {
    const [heading = REST] =
      Object.entries(GROUPS).find(([, names]) => names.includes(command.name())) ?? [];
    command.helpGroup(heading);
  }
  program.commandsGroup(REST).helpCommand(true);
}
