import { git, pathBytes, pathFromBytes, type Repository } from '@ship-gate/core';

/** Those of `paths` that have a `filter` attribute. */
export async function findFiltered(
  repository: Repository,
  paths: readonly string[],
): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = pathBytes(`${paths.join('\0')}\0`);
  const output = await git(repository, ['check-attr', '-z', '--stdin', 'filter'], { input });
  // Each path gets three fields, of which the last is the value.
  const fields = pathFromBytes(output).split('\0');
  return new Set(
    paths.filter((_, index) => !/^(unspecified|unset)$/.test(`${fields[3 * index + 2]}`)),
  );
}
