import { git, type Repository, splitPaths } from '@ship-gate/core';
import { globList } from '@ship-gate/gate/config';
import { decodeText } from '@ship-gate/gate/files';
import { filesAbove, readAt } from './files.ts';

const USUAL = ['AGENTS.md', 'CLAUDE.md', 'REVIEW.md'];

/** A file of the project's rules. */
export interface Guideline {
  path: string;
  text: string;
}

/** The files of `commit` that `globs` name or, with no globs, the usual ones above the `changed` paths. */
export async function readGuidelines(
  repository: Repository,
  commit: string,
  changed: readonly string[],
  globs: readonly string[] | undefined,
): Promise<Guideline[]> {
  const paths = globs
    ? splitPaths(await git(repository, ['ls-tree', '-rz', '--name-only', commit])).filter(
        globList(globs),
      )
    : filesAbove(changed, USUAL);
  const files = (await readAt(repository, commit, paths)).map(({ path, bytes }) => ({
    path,
    text: decodeText(bytes).trim(),
  }));
  // CLAUDE.md is often a link to AGENTS.md, or a copy of it.
  const keyOf = ({ path, text }: Guideline): string => `${path.replace(/[^/]*$/, '')}\0${text}`;
  return files.filter(
    (file, index) =>
      file.text && files.findIndex((other) => keyOf(other) === keyOf(file)) === index,
  );
}
