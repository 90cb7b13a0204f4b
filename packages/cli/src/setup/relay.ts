// Hooks in the working tree come and go with each checkout and stash. The relay is a hooks folder
// inside the git folder, which stays. An included file points git at it, and so wins over the
// `core.hooksPath` that husky sets anew on every install. That setting tells the relay what to run.
// Git then names the relay to a hook that asks for the hooks path, and no export can undo that
// without also hiding the relay from a push that the hook starts. So it serves only husky, whose
// hooks find their files by $0.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { git, type Repository } from '@ship-gate/core';
import { applyEdits, contentOf, type Edit, isApplied, isExecutable, type Step } from './edit.ts';
import { SOURCE_SCRIPT } from './hook-file.ts';
import { huskyFile, ownFile } from './own-package.ts';
import { askGit, gitSetting, type Project, RELAY, shortPath } from './project.ts';

export const RELAY_SCRIPT = 'relay.sh';

const WHY = 'keeps the gate on in a checkout that lacks the hook';
const INCLUDED = `${RELAY}/relay.config`;
const STUB_LINE = `. "\${0%/*}/${RELAY_SCRIPT}"`;
const STUB = `#!/bin/sh\n${STUB_LINE}\n`;
// Git's other hooks run very often, or change what git does by merely being there.
const USUAL_HOOKS = [
  ...['applypatch-msg', 'pre-applypatch', 'post-applypatch'],
  ...['pre-commit', 'pre-merge-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'],
  ...['pre-rebase', 'post-rewrite', 'post-checkout', 'post-merge', 'pre-push', 'pre-auto-gc'],
];

/** A shell test of whether git starts a push from the relay, which then sees to the gate. */
export const IS_PUSH_RELAYED = `grep -qsxF '${STUB_LINE}' "$(git rev-parse --git-path hooks/pre-push)"`;

export async function turnOnRelay(project: Project): Promise<Step[]> {
  const { repository } = project;
  const target = shortPath(repository, relayFolder(repository));
  const action = existsSync(relayFolder(repository)) ? 'updated' : 'created';
  const steps = await setAside(project);
  const written = await applyEdits(repository, relayEdits(project));
  if (written.length > 0) steps.push({ action, target, why: WHY });
  if (await isIncluded(repository)) return steps;
  await git(repository, ['config', '--local', '--add', 'include.path', INCLUDED]);
  return [...steps, { action: 'set', target: 'include.path', why: 'git starts hooks from there' }];
}

export async function turnOffRelay(project: Project): Promise<Step[]> {
  const { repository } = project;
  if (!(await isIncluded(repository))) return [];
  await setAside(project);
  await git(repository, ['config', '--local', '--unset-all', 'include.path', INCLUDED]);
  rmSync(relayFolder(repository), { recursive: true, force: true });
  const target = shortPath(repository, relayFolder(repository));
  const others = hooksIn(othersFolder(repository)).join(', ');
  const left = `; install again the tools whose hooks are left in ${shortPath(repository, othersFolder(repository))}: ${others}`;
  return [{ action: 'removed', target, why: `husky no longer runs the hooks${others && left}` }];
}

/** Whether the relay is in the way of hooks that are not husky's. */
export async function isRelayLeftOver(project: Project): Promise<boolean> {
  // A `core.hooksPath` that overrules the relay may hold for this worktree alone.
  if (project.hasHooksPath && !(await isRelayInUse(project.repository))) return false;
  return basename(project.hooksFolder) !== '_' && isIncluded(project.repository);
}

/** The hooks that another tool, such as Git LFS, wrote into the relay because git looks there. */
export function overwrittenHooks(project: Project): string[] {
  const folder = relayFolder(project.repository);
  return relayedHooks(project).filter(
    (name) => (contentOf(join(folder, name))?.toString() ?? STUB) !== STUB,
  );
}

/** Moves those to where the relay runs them from. As in any hooks folder, the latest one wins. */
async function setAside(project: Project): Promise<Step[]> {
  const { repository } = project;
  const steps: Step[] = [];
  for (const name of overwrittenHooks(project)) {
    const file = join(relayFolder(repository), name);
    const moveOldTo = join(othersFolder(repository), name);
    // The relay has done both by then. One character for each byte, as a hook can be a program.
    const text = readFileSync(file, 'latin1')
      .replace(`${STUB_LINE}\n`, '')
      .replace(`\n${SOURCE_SCRIPT}`, '\n:');
    await applyEdits(repository, [
      { file, content: STUB, why: WHY, isExecutable: true, moveOldTo },
      { file: moveOldTo, content: Buffer.from(text, 'latin1'), why: WHY },
    ]);
    const why = `to ${shortPath(repository, moveOldTo)}, where it runs after your own hook`;
    steps.push({ action: 'moved', target: shortPath(repository, file), why });
  }
  return steps;
}

/** Whether `turnOnRelay` has nothing left to do. */
export async function isRelayWhole(project: Project): Promise<boolean> {
  return relayEdits(project).every(isApplied) && (await isIncluded(project.repository));
}

/** Whether git starts this worktree's hooks from the relay. */
export async function isRelayInUse(repository: Repository): Promise<boolean> {
  const setting = await gitSetting(repository, 'core.hooksPath');
  return resolve(repository.root, setting) === relayFolder(repository);
}

function relayFolder({ commonDir }: Repository): string {
  return join(commonDir, RELAY);
}

function othersFolder(repository: Repository): string {
  return `${relayFolder(repository)}.others`;
}

function hooksIn(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => /^[a-z0-9-]{2,}$/.test(name) && isExecutable(join(folder, name)),
  );
}

function relayedHooks({ repository, hooksFolder }: Project): string[] {
  return [
    ...new Set([...USUAL_HOOKS, ...[hooksFolder, othersFolder(repository)].flatMap(hooksIn)]),
  ];
}

async function isIncluded(repository: Repository): Promise<boolean> {
  return (await askGit(repository, 'config', '--local', '--get', 'include.path', INCLUDED)) !== '';
}

function relayEdits(project: Project): Edit[] {
  const { repository } = project;
  const folder = relayFolder(repository);
  const edit = (name: string, content: string | Buffer): Edit => ({
    file: join(folder, name),
    content,
    why: WHY,
  });
  return [
    edit(RELAY_SCRIPT, readFileSync(ownFile(`hooks/${RELAY_SCRIPT}`))),
    edit('h', readFileSync(huskyFile('husky'))),
    ...relayedHooks(project).map((name) => ({ ...edit(name, STUB), isExecutable: true })),
    ...Object.entries(configFiles(repository)).map(([name, content]) => edit(name, content)),
  ];
}

/**
 * Git runs no hook at all if `core.hooksPath` leads nowhere, so each path is set only where it
 * holds. Linked worktrees need the absolute one. The relative one outlasts a move of the clone.
 */
function configFiles({ commonDir }: Repository): Record<string, string> {
  const place = commonDir.replaceAll(sep, '/');
  const pattern = place.replace(/[*?[\\]/g, '\\$&');
  const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const include = (gitDir: string, file: string) =>
    `[includeIf ${quoted(`gitdir:${gitDir}`)}]\n\tpath = ${file}\n`;
  const hooksPath = (folder: string) => `[core]\n\thooksPath = ${quoted(`${folder}/${RELAY}`)}\n`;
  return {
    'relative.config': hooksPath('.git'),
    'absolute.config': hooksPath(place),
    'relay.config': [
      include('**/.git', 'relative.config'),
      include(pattern, 'absolute.config'),
      include(`${pattern}/worktrees/`, 'absolute.config'),
    ].join(''),
  };
}
