import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { fileError, MEGABYTE, privateFolder } from '@ship-gate/gate/files';

const LIMITS = {
  jobs: { count: 100, bytes: 200 * MEGABYTE },
  snapshots: { count: 40, bytes: 500 * MEGABYTE },
};
type Shelf = keyof typeof LIMITS;

/** A new private folder. The oldest on its shelf make room for it. */
export async function newFolder(repository: Repository, shelf: Shelf): Promise<string> {
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const parent = privateFolder(repository, shelf);
  try {
    await mkdir(parent, { recursive: true, mode: 0o700 });
    await prune(parent, LIMITS[shelf]);
    return await mkdtemp(join(parent, `${time}-`));
  } catch (cause) {
    throw fileError('unwritable', `Cannot write to ${parent}`, cause);
  }
}

// The newest stays whatever its size: it is the base of the next round.
async function prune(parent: string, limit: (typeof LIMITS)[Shelf]): Promise<void> {
  const folders = await Promise.all(
    (await readdir(parent)).map((name) => measure(join(parent, name))),
  );
  let bytes = 0;
  for (const [index, folder] of folders.sort((a, b) => b.time - a.time).entries()) {
    bytes += folder.bytes;
    if (index > 0 && (index + 1 >= limit.count || bytes > limit.bytes)) {
      await rm(folder.path, { recursive: true, force: true });
    }
  }
}

// A round in another worktree may remove or rename a folder while we look at it.
async function measure(path: string): Promise<{ path: string; time: number; bytes: number }> {
  const stats = await stat(path).catch(() => undefined);
  const names = stats?.isDirectory() ? await readdir(path).catch(() => []) : [];
  const inside = await Promise.all(names.map((name) => measure(join(path, name))));
  const bytes = inside.reduce((sum, child) => sum + child.bytes, stats?.size ?? 0);
  return { path, time: stats?.mtimeMs ?? 0, bytes };
}
