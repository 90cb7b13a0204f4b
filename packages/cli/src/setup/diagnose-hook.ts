import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { readText, shellWord } from '@ship-gate/gate';
import { type Diagnosis, failed, ok, warning } from './diagnosis.ts';
import { filesToCommit } from './hook-commit.ts';
import { planHook, refuseHooksTurnedOff } from './hook-plan.ts';
import { findManagers } from './managers.ts';
import { probeHook } from './probe.ts';
import { askGit, type Project } from './project.ts';
import { SWITCHES } from './switches.ts';

const FAULTS = {
  'not-installed': 'No pre-push hook runs the gate in this worktree.',
  'not-started': 'A trial push did not reach the gate.',
  'no-ref-lines': "The gate did not get git's ref lines: an earlier command takes them.",
  'refusal-ignored': 'The gate refused a trial push, and the hook let it through.',
};

export async function diagnoseHook(project: Project): Promise<Diagnosis> {
  refuseHooksTurnedOff(project);
  const probe = await probeHook(project);
  if (probe.outcome === 'fired') {
    return (
      (await diagnoseDurability(project)) ??
      ok('A trial push reached the gate, with its ref lines.')
    );
  }
  const said = 'said' in probe && probe.said ? `\n${probe.said}` : '';
  const fault = failed(FAULTS[probe.outcome] + said, 'ship-gate init');
  return (probe.outcome === 'not-started' && diagnoseSwitch(project)) || fault;
}

function diagnoseSwitch({ hooksFolder }: Project): Diagnosis | undefined {
  for (const [name, off] of Object.entries(SWITCHES)) {
    const value = process.env[name] ?? '';
    if (off.test(value)) return failed(`${name}=${value} turns the hook off.`, `unset ${name}`);
  }
  const file = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'husky/init.sh');
  if (basename(hooksFolder) !== '_' || !/^[^#\n]*HUSKY=["']?0/m.test(readText(file) ?? '')) {
    return undefined;
  }
  return failed(`${file} turns husky off.`, `sed -i.bak '/HUSKY=/d' ${shellWord(file)}`);
}

/** The hook fires here and now. Will it in a new worktree, and after the next install? */
async function diagnoseDurability(project: Project): Promise<Diagnosis | undefined> {
  const { repository } = project;
  const managers = findManagers(project);
  for (const { config } of managers) {
    if (config.kind === 'by-hand') {
      return warning(`The hook fires, until your hook manager writes it anew.\n${config.advice}`);
    }
  }

  const { edits, huskyFolder } = planHook(project, managers, false);
  const files = edits.map(({ file }) => file).filter((file) => existsSync(file));
  const paths = await filesToCommit(repository, files, huskyFolder);
  if (paths.length === 0) return undefined;
  const head = await repository.resolveCommit('HEAD');
  const listing = head
    ? await askGit(repository, 'ls-tree', '-z', '--name-only', head, '--', ...paths)
    : '';
  const committed = listing.split('\0');
  if (paths.every((path) => committed.includes(path))) return undefined;
  return warning(
    'The hook fires here, but it is not committed, so a new worktree would not have it.',
    'ship-gate init && git commit -m "Gate pushes with ship-gate"',
  );
}
