import { resolve } from 'node:path';
import { git } from '@ship-gate/core';
import * as v from 'valibot';
import { readJson } from './json-edit.ts';
import { isInWorkingTree, type Project, shortPath } from './project.ts';

const Dependencies = v.optional(v.object({ 'ship-gate': v.optional(v.string()) }));
const Manifest = v.object({ dependencies: Dependencies, devDependencies: Dependencies });

/**
 * The tarball that the project installs ship-gate from, if git would leave it out of a commit.
 * GitHub's usual .gitignore for Node has `*.tgz`.
 */
export async function findIgnoredTarball({
  repository,
  packageFolder,
}: Project): Promise<{ path: string; message: string } | undefined> {
  if (!packageFolder) return undefined;
  const { data } = readJson(resolve(packageFolder, 'package.json'), Manifest);
  const source = data.devDependencies?.['ship-gate'] ?? data.dependencies?.['ship-gate'] ?? '';
  const [, typed] = /^(?:file:)?([^:]+\.(?:tgz|tar\.gz))$/.exec(source) ?? [];
  const file = typed && resolve(packageFolder, typed);
  if (!file || !isInWorkingTree(repository, file)) return undefined;
  const path = shortPath(repository, file);
  // Git does not call a tracked file ignored, and exits 128 for a path behind a link.
  const ignored = await git(repository, ['check-ignore', '--', `./${path}`], {
    okExitCodes: [1, 128],
  });
  if (ignored.length === 0) return undefined;
  const message = `Git ignores ${path}, so an install in another clone would fail. Commit it with git add --force.`;
  return { path, message };
}
