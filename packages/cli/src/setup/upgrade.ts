// Version 0.1.0 committed its script and husky's shims, moved some hooks aside, and wrote itself
// into the configs of hook managers.
import { existsSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git } from '@ship-gate/core';
import { applyEdits, type FileEdit, type SetupAction } from './edit.ts';
import { gateLineRemovals, hookFile, LFS_LINE, readHook, SCRIPT } from './hook-file.ts';
import { lefthookRemovals } from './lefthook.ts';
import { askGit, isOwn, type Project, shortPath } from './project.ts';

const WHY = 'left by ship-gate 0.1.0';
const ATTRIBUTES = /^(ship-gate\.sh|pre-push(\.legacy)?|_\/\*) text=auto eol=lf\r?\n/gm;
const LFS_BLOCK = /^\r?\n# Git LFS cannot install its own hook where[\s\S]*?\nfi(?=\r?\n)/m;
const SIMPLE_FILES = ['package.json', 'simple-git-hooks.json', '.simple-git-hooks.json'];
// For simple-git-hooks, 0.1.0 put this before the user's own command, or added a `pre-push` key
// with it.
const SOURCES = /\. \\"\$\(git rev-parse --git-common-dir\)\/hooks\/ship-gate\.sh\\"/.source;
const SIMPLE_COMMAND = new RegExp(`${SOURCES}; |"pre-push": ?"${SOURCES}",\\s*|${SOURCES}`);

export async function clearLeftovers(project: Project): Promise<SetupAction[]> {
  const { repository, hooksFolder, packageFolder = repository.root } = project;
  const listing = await askGit(
    repository,
    'ls-files',
    '-z',
    '-co',
    '--exclude-standard',
    `:(glob)**/${SCRIPT}`,
  );
  const scripts = listing
    .split('\0')
    .map((path) => join(repository.root, path))
    .filter(
      (file) =>
        file.endsWith(SCRIPT) && readHook(file).includes('`ship-gate init` writes this file'),
    );
  const folders = scripts.map((file) => dirname(file));
  const hooks = new Set([
    hookFile(hooksFolder),
    ...folders.map((folder) => join(folder, 'pre-push')),
  ]);

  const steps: SetupAction[] = [];
  for (const shims of folders.map((folder) => shortPath(repository, join(folder, '_')))) {
    const removed = await git(repository, [
      '--literal-pathspecs',
      'rm',
      '-rf',
      '--cached',
      '--ignore-unmatch',
      '--',
      shims,
    ]);
    if (removed.length > 0) steps.push({ action: 'untracked', target: shims, why: WHY });
  }
  const edits = [
    ...lefthookRemovals(repository, ['pre-push', 'scripts', SCRIPT]),
    ...SIMPLE_FILES.flatMap((name) => replaced(join(packageFolder, name), SIMPLE_COMMAND, '')),
    ...folders
      .flatMap((folder) => [folder, ...(folder.endsWith('pre-push') ? [dirname(folder)] : [])])
      .flatMap((folder) => replaced(join(folder, '.gitattributes'), ATTRIBUTES, '')),
    ...scripts.map((file) => ({ file, content: undefined, why: WHY })),
  ];
  steps.push(...(await applyEdits(repository, edits)));
  for (const file of hooks) steps.push(...(await restoreHook(project, file)));
  return steps;
}

/** The old line sourced a script beside the hook. One in a folder that repositories share stays. */
async function restoreHook({ repository }: Project, file: string): Promise<SetupAction[]> {
  const text = readHook(file);
  if (!isOwn(repository, file) || !text.includes(`. "$(dirname "$0")/${SCRIPT}"`)) return [];
  const moved = /^earlier="\$\(dirname "\$0"\)\/(.*)"$/m.exec(text)?.[1];
  if (moved && existsSync(join(dirname(file), moved))) renameSync(join(dirname(file), moved), file);
  await applyEdits(repository, replaced(file, LFS_BLOCK, LFS_LINE));
  await applyEdits(repository, gateLineRemovals(file));
  return [{ action: 'updated', target: shortPath(repository, file), why: WHY }];
}

function replaced(file: string, pattern: RegExp, by: string): FileEdit[] {
  const text = readHook(file);
  const rest = text.replace(pattern, () => by);
  return rest === text
    ? []
    : [{ file, content: rest ? Buffer.from(rest, 'latin1') : undefined, why: WHY }];
}
