// The part of the set-up that lies in the git folder, and so holds for every branch and worktree.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { git, type Repository } from '@ship-gate/core';
import { applyEdits, type FileEdit, isApplied, isExecutable, type SetupAction } from './edit.ts';
import {
  GATE_COMMAND,
  gateLineEdits,
  hookFile,
  hooksIn,
  readHook,
  SCRIPT,
  STARTER,
} from './hook-file.ts';
import { ownFile } from './own-package.ts';
import {
  activeHooksFolder,
  gitSetting,
  isInside,
  ownHooksFolder,
  type Project,
} from './project.ts';
import { hasOtherHooks, isRelayWhole, STUB_LINE, turnOffRelay, turnOnRelay } from './relay.ts';

export const CONFIG_HOOK = 'ship-gate';

/** Turns the hook on in this clone, or mends it. No file of the working tree changes. */
export async function installHook(project: Project): Promise<SetupAction[]> {
  const { repository } = project;
  const steps = await applyEdits(repository, [
    ...scriptEdits(repository),
    ...lastingLineEdits(project),
  ]);
  for (const { key, value, why } of await missingSettings(repository)) {
    await git(repository, ['config', '--local', '--replace-all', key, value]);
    steps.push({ action: 'set', target: key, why });
  }
  if (await needsRelay(project)) return [...steps, ...(await turnOnRelay(project))];
  // In a worktree with a core.hooksPath of its own, leave the relay: other worktrees may need it.
  const isRelayed = (await activeHooksFolder(repository)) !== project.hooksFolder;
  return isRelayed ? [...steps, ...(await turnOffRelay(project))] : steps;
}

/** Whether the scripts, and the relay where it is needed, are those of this version. */
export async function isHookWhole(project: Project): Promise<boolean> {
  return (
    scriptEdits(project.repository).every(isApplied) &&
    (!(await needsRelay(project)) || isRelayWhole(project))
  );
}

/** Whether a push from this worktree starts the gate, by what the files say. `doctor` tries it. */
export async function isHookOn({ repository }: Project): Promise<boolean> {
  if (!hasScripts(repository)) return false;
  if ((await configHooks(repository)).includes(CONFIG_HOOK)) return true;
  const folder = await activeHooksFolder(repository);
  const started = join(folder, 'pre-push');
  const text = readHook(started) + readHook(hookFile(folder));
  return isExecutable(started) && (text.includes(SCRIPT) || text.includes(STUB_LINE));
}

/** Whether `init` or an install has run in this clone. An emptied script has turned the gate off. */
export function hasScripts({ commonDir }: Pick<Repository, 'commonDir'>): boolean {
  return readHook(join(commonDir, 'hooks', SCRIPT)) !== '';
}

/** The hooks that git's config names for a push. A git that runs none lacks this command. */
export async function configHooks(repository: Repository): Promise<string[]> {
  const listed = await git(repository, ['hook', 'list', 'pre-push'], { okExitCodes: [1, 129] });
  return listed.toString().match(/^\S+$/gm) ?? [];
}

export function scriptEdits(repository: Repository): FileEdit[] {
  const reasons = { [SCRIPT]: 'the hook', [STARTER]: 'finds ship-gate' };
  return Object.entries(reasons).map(([name, why]) => ({
    file: join(ownHooksFolder(repository), name),
    content: readFileSync(ownFile(`hooks/${name}`)),
    why,
  }));
}

/**
 * Our line in a hook file that lies in the git folder, where no checkout can take it away. A git
 * with config hooks gets it too, since a GUI client may bring an older git of its own.
 */
function lastingLineEdits({ repository, hooksFolder }: Project): FileEdit[] {
  const folder = existsSync(hooksFolder) ? realpathSync.native(hooksFolder) : hooksFolder;
  return isInside(repository.commonDir, folder) ? gateLineEdits(hooksFolder) : [];
}

async function needsRelay(project: Project): Promise<boolean> {
  const { repository, hooksFolder } = project;
  // Each run of simple-git-hooks writes over or deletes our line, and it leaves the relay alone.
  const isRewritten = hooksIn(hooksFolder).some((name) =>
    readHook(join(hooksFolder, name)).includes('SKIP_SIMPLE_GIT_HOOKS'),
  );
  if (lastingLineEdits(project).length > 0 && !isRewritten) return false;
  return hasOtherHooks(project) || !(await configHooks(repository)).includes(CONFIG_HOOK);
}

async function missingSettings(repository: Repository) {
  const listing = String(await git(repository, ['config', '--local', '--list', '-z'])).split('\0');
  const noted = await gitSetting(repository, '--local', 'ship-gate.program');
  return [
    {
      key: `hook.${CONFIG_HOOK}.command`,
      value: GATE_COMMAND,
      why: 'a recent git runs the hook from its config',
    },
    { key: `hook.${CONFIG_HOOK}.event`, value: 'pre-push', why: 'before each push' },
    {
      key: 'ship-gate.node',
      value: withSlashes(process.execPath),
      why: 'for a GUI client with no Node on PATH',
    },
    {
      key: 'ship-gate.program',
      value: programToNote(repository, noted),
      why: 'where ship-gate is installed',
    },
  ].filter(({ key, value }) => !listing.includes(`${key}\n${value}`));
}

/**
 * The path by which the hook finds ship-gate. A global one never replaces the project's own
 * install.
 */
function programToNote({ root, commonDir }: Repository, noted: string): string {
  const roots = [root, dirname(commonDir)];
  if (noted && !isAbsolute(noted) && roots.some((each) => existsSync(join(each, noted))))
    return noted;
  // As it was called: under pnpm and Homebrew, the real path holds a version.
  const program = process.argv[1] ?? '';
  const home = roots.find((each) => isInside(each, program));
  return withSlashes(home ? relative(home, program) : program);
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
