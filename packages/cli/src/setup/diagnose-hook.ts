import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { git, literalPaths, makeFix } from '@ship-gate/core';
import { readText } from '@ship-gate/gate/files';
import { type Diagnosis, failed, ok, warning } from './diagnosis.ts';
import { contentOf } from './edit.ts';
import { filesToCommit } from './hook-commit.ts';
import { hasOurLine } from './hook-file.ts';
import { type HookPlan, planHook, refuseHooksTurnedOff } from './hook-plan.ts';
import { findManagers } from './managers.ts';
import { hasConfigHook, probeHook } from './probe.ts';
import { askGit, isInWorkingTree, type Project, shortPath } from './project.ts';
import { isRelayInUse, isRelayLeftOver, isRelayWhole, overwrittenHooks } from './relay.ts';
import { SWITCHES } from './switches.ts';

const FAULTS = {
  'not-installed': 'No pre-push hook runs the gate in this worktree.',
  'not-started': 'A trial push did not reach the gate.',
  'no-ref-lines': "The gate did not get git's ref lines: an earlier command takes them.",
  'refusal-ignored': 'The gate refused a trial push, and the hook let it through.',
};

const ASKS_FOR_HOOKS_PATH = /^[^#\n]*(core\.hookspath|--git-path[ =]+["']?hooks)/im;

export async function diagnoseHook(project: Project): Promise<Diagnosis> {
  refuseHooksTurnedOff(project);
  const inTheWay = await diagnoseRelayInTheWay(project);
  if (inTheWay) return inTheWay;
  const probe = await probeHook(project);
  if (probe.outcome === 'fired') {
    return (
      (await diagnoseDurability(project)) ??
      ok('A trial push reached the gate, with its ref lines.')
    );
  }
  const said = 'said' in probe && probe.said ? `\n${probe.said}` : '';
  const fault = failed(FAULTS[probe.outcome] + said, ['ship-gate', 'init']);
  return (probe.outcome === 'not-started' && diagnoseSwitch(project)) || fault;
}

/** Does the relay keep the user's own hooks from working? */
async function diagnoseRelayInTheWay(project: Project): Promise<Diagnosis | undefined> {
  if (!(await isRelayInUse(project.repository))) return undefined;
  const names = overwrittenHooks(project).join(', ');
  if (names) {
    const message = `Another tool wrote over the relay, so your own hooks of these names may not run: ${names}`;
    return failed(message, ['ship-gate', 'init']);
  }
  if (!(await isRelayLeftOver(project))) return undefined;
  const message = 'Husky no longer runs your hooks, and its relay gives them the wrong hooks path.';
  return failed(message, ['ship-gate', 'init']);
}

function diagnoseSwitch({ hooksFolder }: Project): Diagnosis | undefined {
  for (const [name, off] of Object.entries(SWITCHES)) {
    const value = process.env[name] ?? '';
    if (off.test(value)) return failed(`${name}=${value} turns the hook off.`, ['unset', name]);
  }
  const file = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'husky/init.sh');
  if (basename(hooksFolder) !== '_' || !/^[^#\n]*HUSKY=["']?0/m.test(readText(file) ?? '')) {
    return undefined;
  }
  return failed(`${file} turns husky off.`, ['sed', '-i.bak', '/HUSKY=/d', file]);
}

/** The hook fires here and now. Will it in a new worktree, on an old branch, after an install? */
async function diagnoseDurability(project: Project): Promise<Diagnosis | undefined> {
  const managers = findManagers(project);
  for (const { config } of managers) {
    if (config.kind === 'by-hand') {
      return warning(`The hook fires, until your hook manager writes it anew.\n${config.advice}`);
    }
  }

  const plan = planHook(project, managers, false);
  return (
    (await diagnoseCommit(project, plan)) ??
    (plan.needsRelay ? diagnoseRelay(project) : diagnoseOldBranches(project, plan))
  );
}

async function diagnoseRelay(project: Project): Promise<Diagnosis | undefined> {
  const gap = 'so a branch from before the set-up may not be gated.';
  if (!(await isRelayWhole(project))) {
    const message = `The hook fires here, but its relay is missing or out of date, ${gap}`;
    return warning(message, ['ship-gate', 'init']);
  }
  if (await isRelayInUse(project.repository)) return diagnoseHooksPath(project);
  return warning(
    `The hook fires here, but a later core.hooksPath overrules its relay, ${gap} This shows where it is set.`,
    ['git', 'config', '--show-origin', 'core.hooksPath'],
  );
}

function diagnoseHooksPath({ repository, hooksFolder }: Project): Diagnosis | undefined {
  const folder = dirname(hooksFolder);
  const names = (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isFile())
    .map(({ name }) => join(folder, name))
    .filter((file) => ASKS_FOR_HOOKS_PATH.test(String(contentOf(file))))
    .map((file) => shortPath(repository, file));
  if (names.length === 0) return undefined;
  return warning(
    `These files ask git for the hooks path, and get the relay's folder: ${names.sort().join(', ')}\nHave them find their files with "$(dirname "$0")".`,
  );
}

/** Lefthook's config and a committed hooks folder come from the checkout, and have no relay. */
async function diagnoseOldBranches(
  project: Project,
  { committedScript }: HookPlan,
): Promise<Diagnosis | undefined> {
  const { repository, hooksFolder } = project;
  const hooks = ['pre-push', 'pre-push.legacy'].map((name) => join(hooksFolder, name));
  const lasts = !isInWorkingTree(repository, hooksFolder) && hooks.some(hasOurLine);
  if (!committedScript || lasts || (await hasConfigHook(project))) return undefined;
  const listing = await askGit(repository, 'for-each-ref', '--format=%(refname)', 'refs/heads');
  const refs = listing.split('\n').filter(Boolean);
  const input = refs.map((ref) => `${ref}:${shortPath(repository, committedScript)}\n`).join('');
  const found = String(await git(repository, ['cat-file', '--batch-check'], { input })).split('\n');
  const old = refs.filter((_, index) => found[index]?.endsWith(' missing'));
  if (old.length === 0) return undefined;
  const names = old.map((ref) => ref.replace('refs/heads/', '')).join(', ');
  return warning(
    `Pushes are not gated while a branch from before the set-up is checked out: ${names}\nMerge the set-up into it, or use a git that runs hooks from its config.`,
  );
}

async function diagnoseCommit(
  { repository }: Project,
  { edits, huskyFolder }: HookPlan,
): Promise<Diagnosis | undefined> {
  const files = edits.map(({ file }) => file).filter((file) => existsSync(file));
  const paths = await filesToCommit(repository, files, huskyFolder);
  if (paths.length === 0) return undefined;
  const head = await repository.resolveCommit('HEAD');
  const listing = head
    ? await askGit(repository, 'ls-tree', '-z', '--name-only', head, '--', ...paths)
    : '';
  const committed = listing.split('\0');
  if (paths.every((path) => committed.includes(path))) return undefined;
  const commit = ['git', 'commit', '-m', 'Gate pushes with ship-gate', ...literalPaths(paths)];
  return {
    status: 'warning',
    message: 'The hook fires here, but it is not committed, so a new worktree would not have it.',
    fix: makeFix([['ship-gate', 'init'], commit], { folder: repository.root }),
  };
}
