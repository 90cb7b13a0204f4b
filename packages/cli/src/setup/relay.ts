// Hooks in the working tree come and go with each checkout and stash. The relay is a hooks folder
// inside the git folder, which stays. An included file points git at it, and so wins over the
// `core.hooksPath` that husky sets anew on every install. That setting tells the relay what to run.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { git, type Repository } from '@ship-gate/core';
import { applyEdits, contentOf, type Edit, isApplied, isExecutable, type Step } from './edit.ts';
import { hookEdit } from './hook-file.ts';
import { huskyFile, ownFile } from './own-package.ts';
import { askGit, gitSetting, type Project, RELAY, shortPath } from './project.ts';

export const RELAY_SCRIPT = 'relay.sh';

const WHY = 'keeps the gate on in a checkout that lacks the hook';
const INCLUDED = `${RELAY}/relay.config`;
const STUB = `#!/bin/sh\n. "\${0%/*}/${RELAY_SCRIPT}"\n`;
// Git's other hooks run very often, or change what git does by merely being there.
const USUAL_HOOKS = [
  ...['applypatch-msg', 'pre-applypatch', 'post-applypatch'],
  ...['pre-commit', 'pre-merge-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'],
  ...['pre-rebase', 'post-rewrite', 'post-checkout', 'post-merge', 'pre-push', 'pre-auto-gc'],
];

export async function turnOnRelay(project: Project): Promise<Step[]> {
  const { repository } = project;
  const target = shortPath(repository, relayFolder(repository));
  const action = existsSync(relayFolder(repository)) ? 'updated' : 'created';
  const written = await applyEdits(repository, relayEdits(project));
  const steps: Step[] = written.length > 0 ? [{ action, target, why: WHY }] : [];
  if (await isIncluded(repository)) return steps;
  await git(repository, ['config', '--local', '--add', 'include.path', INCLUDED]);
  return [...steps, { action: 'set', target: 'include.path', why: 'git starts hooks from there' }];
}

export async function turnOffRelay({ repository }: Project): Promise<Step[]> {
  if (!(await isIncluded(repository))) return [];
  await git(repository, ['config', '--local', '--unset-all', 'include.path', INCLUDED]);
  rmSync(relayFolder(repository), { recursive: true, force: true });
  const target = shortPath(repository, relayFolder(repository));
  return [{ action: 'removed', target, why: 'the hooks are no longer in the working tree' }];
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

async function isIncluded(repository: Repository): Promise<boolean> {
  return (await askGit(repository, 'config', '--local', '--get', 'include.path', INCLUDED)) !== '';
}

function relayEdits({ repository, hooksFolder }: Project): Edit[] {
  const folder = relayFolder(repository);
  const others = (existsSync(hooksFolder) ? readdirSync(hooksFolder) : []).filter(
    (name) => /^[a-z0-9-]{2,}$/.test(name) && isExecutable(join(hooksFolder, name)),
  );
  const edit = (name: string, content: string | Buffer): Edit => ({
    file: join(folder, name),
    content,
    why: WHY,
  });
  const hooks = [...new Set([...USUAL_HOOKS, ...others])].flatMap((name) => {
    const present = contentOf(join(folder, name))?.toString() ?? STUB;
    if (present === STUB) return { ...edit(name, STUB), isExecutable: true };
    // Another tool, such as Git LFS, installed its hook where git looks. It stays.
    return name === 'pre-push' ? hookEdit(folder, name, 'shared') : [];
  });
  return [
    edit(RELAY_SCRIPT, readFileSync(ownFile(`hooks/${RELAY_SCRIPT}`))),
    edit('h', readFileSync(huskyFile('husky'))),
    ...hooks,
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
