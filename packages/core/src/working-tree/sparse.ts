import { join } from 'node:path';
import { readOptional } from '../git-folder.ts';
import { ignoresCase } from '../letter-case.ts';
import { parentOf, type RawPath } from '../path.ts';
import { type Patterns, parsePatterns } from '../patterns.ts';
import type { Repository } from '../repository.ts';

/**
 * The missing tracked paths that a sparse checkout leaves out on purpose. The patterns decide,
 * not the skip-worktree flag: anyone can set that, and git clears it as a side effect.
 */
export async function findSparse(
  { root, gitDir, reader }: Repository,
  missing: readonly RawPath[],
): Promise<RawPath[]> {
  const file = missing.length > 0 && readOptional(join(gitDir, 'info', 'sparse-checkout'));
  if (!file || !(await reader.isSparseCheckout())) return [];
  const isIncluded = inclusionTest(parsePatterns(file, '', ignoresCase(root)));
  return missing.filter((path) => !isIncluded(path));
}

/** A path that no pattern names follows its folder. */
function inclusionTest(patterns: Patterns): (path: RawPath) => boolean {
  const folders = new Map([['', false]]);

  function includesFolder(path: string): boolean {
    const answer = folders.get(path) ?? patterns(path, true) ?? includesFolder(parentOf(path));
    folders.set(path, answer);
    return answer;
  }

  return (path) => patterns(path, false) ?? includesFolder(parentOf(path));
}
