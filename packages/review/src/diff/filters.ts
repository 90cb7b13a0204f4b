import { git, joinPaths, pathFromBytes, type Repository } from '@ship-gate/core';

/** Those of `paths` that have a `filter` attribute. */
export async function findFiltered(
  repository: Repository,
  paths: readonly string[],
): Promise<Set<string>> {
  const values = await readAttribute(repository, 'filter', paths);
  return new Set(paths.filter((_, index) => !/^(unspecified|unset)$/.test(`${values[index]}`)));
}

/** An attribute's value for each path, in git's words. */
export async function readAttribute(
  where: Pick<Repository, 'root' | 'signal'>,
  name: string,
  paths: readonly string[],
  env?: Record<string, string>,
): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = joinPaths(paths);
  const output = await git(where, ['check-attr', '-z', '--stdin', name], { input, env });
  // Each path gets three fields, of which the last is the value.
  return pathFromBytes(output)
    .split('\0')
    .filter((_, index) => index % 3 === 2);
}
