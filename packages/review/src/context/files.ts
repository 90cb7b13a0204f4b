import { git, pathBytes, type Repository } from '@ship-gate/core';

export interface FileAt {
  path: string;
  bytes: Buffer;
}

/** Each of `names` in the root and in every folder above one of `paths`, outermost first. */
export function filesAbove(paths: readonly string[], names: readonly string[]): string[] {
  const folders = new Set(['']);
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index + 1));
  }
  return [...folders].flatMap((folder) => names.map((name) => folder + name));
}

/** Those of `paths` that are files in `commit`. A link, as from CLAUDE.md to AGENTS.md, is followed. */
export async function readAt(
  repository: Repository,
  commit: string,
  paths: readonly string[],
): Promise<FileAt[]> {
  // Git takes one name a line.
  const asked = paths.filter((path) => !/[\r\n]/.test(path));
  const input = pathBytes(asked.map((path) => `${commit}:${path}\n`).join(''));
  const output = await git(repository, ['cat-file', '--batch', '--follow-symlinks'], { input });
  let offset = 0;
  return asked.flatMap((path) => {
    const start = output.indexOf('\n', offset) + 1;
    // `ID blob SIZE` or `dangling SIZE` stand before that many bytes, and `NAME missing` before none.
    const [, type, size] = /(\w+) (\d+)\n$/.exec(output.toString('latin1', offset, start)) ?? [];
    offset = size === undefined ? start : start + Number(size) + 1;
    return type === 'blob' ? [{ path, bytes: output.subarray(start, offset - 1) }] : [];
  });
}
