import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git } from '@ship-gate/core';
import { CONFIG_FILE } from '@ship-gate/gate/config';
import { applyEdits } from './edit.ts';
import { CONFIG_HOOK, scriptEdits } from './hook.ts';
import { gateLineRemovals, hookFile } from './hook-file.ts';
import { isHuskyAsInitLeftIt, turnOffHusky } from './husky.ts';
import type { Setup } from './initialize.ts';
import { lefthookRemovals } from './lefthook.ts';
import { exposesNodeModules } from './node-modules.ts';
import { restoreOriginals } from './originals.ts';
import { prepareRemovals } from './prepare.ts';
import { askGit, isOwn, ownHooksFolder, type Project } from './project.ts';
import { turnOffRelay } from './relay.ts';
import { clearLeftovers } from './upgrade.ts';
import { CI_FILES } from './workflow.ts';

/** Takes out what `init` put in. The records stay, and so does the key that they are checked by. */
export async function remove(project: Project): Promise<Setup> {
  const { repository } = project;
  // A package.json that cannot be read stops us before anything has changed.
  prepareRemovals(project);
  const wasHuskyOff = await isHuskyAsInitLeftIt(project);
  const { steps, edited } = await restoreOriginals(repository);
  steps.push(...(await clearLeftovers(project)));
  // In a teammate's clone, or after later edits, our lines are found by their text.
  const edits = [
    ...hookFiles(project).flatMap(gateLineRemovals),
    ...prepareRemovals(project),
    ...lefthookRemovals(repository, ['rc']),
    ...scriptEdits(repository).map((edit) => ({ ...edit, content: undefined })),
  ];
  steps.push(
    ...(await turnOffRelay(project)),
    ...(await applyEdits(repository, edits)),
    ...(await turnOffHusky(project, wasHuskyOff)),
  );
  for (const section of [`hook.${CONFIG_HOOK}`, 'ship-gate']) {
    if (!(await askGit(repository, 'config', '--local', '--get-regexp', `^${section}[.]`)))
      continue;
    await git(repository, ['config', '--local', '--remove-section', section]);
    steps.push({ action: 'removed', target: `${section}.*`, why: "from git's config" });
  }

  const forCi = Object.values(CI_FILES).flatMap(({ workflow, archive }) => [workflow, archive]);
  const left = [...new Set([...edited, CONFIG_FILE, ...forCi])].filter(
    (path) =>
      existsSync(join(repository.root, path)) && !steps.some(({ target }) => target === path),
  );
  const advice: string[] = [];
  if (left.length > 0)
    advice.push(
      `These hold more than init wrote in this clone, so they are left for you: ${left.join(', ')}`,
    );
  if (await exposesNodeModules(project))
    advice.push(
      'Git does not ignore node_modules now. To leave it out, commit with git commit --all, and no git add.',
    );
  return { steps, advice };
}

// Lefthook and pre-commit rename a hook that is in their way.
function hookFiles({ repository, hooksFolder }: Project): string[] {
  const folders = [
    dirname(hookFile(hooksFolder)),
    ownHooksFolder(repository),
    join(repository.root, '.husky'),
  ];
  // Other repositories may rely on a line in a folder that they share.
  return [...new Set(folders)]
    .filter((folder) => isOwn(repository, folder))
    .flatMap((folder) =>
      (existsSync(`${folder}/.`) ? readdirSync(folder, { withFileTypes: true }) : [])
        .filter((entry) => entry.isFile() && entry.name.startsWith('pre-push'))
        .map(({ name }) => join(folder, name)),
    );
}
