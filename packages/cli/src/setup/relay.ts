// Hooks in the working tree come and go with each checkout, and some hooks are not ours to edit.
// A git that reads no hooks from its config then gets the relay, a hooks folder in the git folder.
// An included file points git at it, and so wins over the `core.hooksPath` that husky sets anew on
// every install. That setting tells the relay what to run after the gate.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { git, type Repository } from '@ship-gate/core';
import { applyEdits, type FileEdit, isApplied, type SetupAction } from './edit.ts';
import { hooksIn, readHook } from './hook-file.ts';
import { ownFile } from './own-package.ts';
import { gitSetting, type Project, RELAY, shortPath } from './project.ts';

export const STUB_LINE = `. "\${0%/*}/relay.sh"`;

const STUB = `#!/bin/sh\n${STUB_LINE}\n`;
const WHY = 'this git runs the gate from there, on every branch';
const INCLUDED = `${RELAY}/relay.config`;
// Git's other hooks run very often, or change what git does by merely being there.
const USUAL_HOOKS = [
  ...['applypatch-msg', 'pre-applypatch', 'post-applypatch'],
  ...['pre-commit', 'pre-merge-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'],
  ...['pre-rebase', 'post-rewrite', 'post-checkout', 'post-merge', 'pre-push', 'pre-auto-gc'],
];

export async function turnOnRelay(project: Project): Promise<SetupAction[]> {
  const { repository } = project;
  const target = shortPath(repository, relayFolder(repository));
  const action = existsSync(relayFolder(repository)) ? 'updated' : 'created';
  const steps = await applyEdits(repository, setAsideEdits(project));
  const written = await applyEdits(repository, await relayEdits(project));
  if (written.length > 0) steps.push({ action, target, why: WHY });
  if (await isIncluded(repository)) return steps;
  await git(repository, ['config', '--local', '--add', 'include.path', INCLUDED]);
  return [...steps, { action: 'set', target: 'include.path', why: 'points git at that folder' }];
}

export async function turnOffRelay(project: Project): Promise<SetupAction[]> {
  const { repository } = project;
  if (!(await isIncluded(repository))) return [];
  await applyEdits(repository, setAsideEdits(project));
  await git(repository, ['config', '--local', '--unset-all', 'include.path', INCLUDED]);
  rmSync(relayFolder(repository), { recursive: true, force: true });
  const target = shortPath(repository, relayFolder(repository));
  const others = hooksIn(othersFolder(repository)).join(', ');
  const left = `; install again the tools whose hooks are left in ${target}.others: ${others}`;
  return [{ action: 'removed', target, why: `git finds your hooks by itself${others && left}` }];
}

/** Whether `turnOnRelay` has nothing left to do. */
export async function isRelayWhole(project: Project): Promise<boolean> {
  return (await relayEdits(project)).every(isApplied) && isIncluded(project.repository);
}

/** Whether another tool has hooks that only the relay runs. */
export function hasOtherHooks(project: Project): boolean {
  return hooksIn(othersFolder(project.repository)).length + setAsideEdits(project).length > 0;
}

/** `git lfs update --force` writes its hooks where git looks. The relay runs them from beside it. */
function setAsideEdits({ repository }: Project): FileEdit[] {
  return hooksIn(relayFolder(repository)).flatMap((name) => {
    const text = readHook(join(relayFolder(repository), name));
    if (text === STUB) return [];
    const content = Buffer.from(text.replace(`${STUB_LINE}\n`, ''), 'latin1');
    const why = "another tool's hook, which now runs after your own";
    return [{ file: join(othersFolder(repository), name), content, why, isExecutable: true }];
  });
}

function relayFolder({ commonDir }: Repository): string {
  return join(commonDir, RELAY);
}

function othersFolder(repository: Repository): string {
  return `${relayFolder(repository)}.others`;
}

async function isIncluded(repository: Repository): Promise<boolean> {
  return (await gitSetting(repository, '--local', 'include.path', INCLUDED)) !== '';
}

async function relayEdits({ repository, hooksFolder }: Project): Promise<FileEdit[]> {
  const folder = relayFolder(repository);
  const edit = (name: string, content: string | Buffer) => ({
    file: join(folder, name),
    content,
    why: WHY,
  });
  const names = [USUAL_HOOKS, ...[hooksFolder, folder].map(hooksIn)].flat();
  const own = await gitSetting(repository, '--local', 'core.hooksPath');
  return [
    edit('relay.sh', readFileSync(ownFile('hooks/relay.sh'))),
    ...[...new Set(names)].map((name) => ({ ...edit(name, STUB), isExecutable: true })),
    ...Object.entries(configFiles(repository, own)).map(([name, content]) => edit(name, content)),
  ];
}

/**
 * Git runs no hook at all if `core.hooksPath` leads nowhere, so each path is set only where it
 * holds. Linked worktrees need the absolute one. The relative one outlasts a move of the clone.
 */
function configFiles({ commonDir }: Repository, ownHooksPath: string): Record<string, string> {
  const place = commonDir.replaceAll(sep, '/');
  const pattern = place.replace(/[*?[\\]/g, '\\$&');
  const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const include = (gitDir: string, file: string) =>
    `[includeIf ${quoted(`gitdir:${gitDir}`)}]\n\tpath = ${file}\n`;
  const hooksPath = (folder: string) => `[core]\n\thooksPath = ${quoted(folder)}\n`;
  return {
    'own.config': hooksPath(ownHooksPath || `${place}/hooks`),
    'relative.config': hooksPath(`.git/${RELAY}`),
    'absolute.config': hooksPath(`${place}/${RELAY}`),
    'relay.config': [
      include('**/.git', 'relative.config'),
      include(pattern, 'absolute.config'),
      include(`${pattern}/worktrees/`, 'absolute.config'),
    ].join(''),
  };
}
