import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { alternates, git, openRepository, type Repository } from '@ship-gate/core';
import { commitViews } from '@ship-gate/gate/records';
import { dir } from 'tmp-promise';
import { type Checkable, clearPath, copyEntries, fillIndex, makeRepository } from './checkout.ts';
import { readDisk } from './subject.ts';

/**
 * Gives `work` a fresh checkout of the subject, with no ignored file, and removes it afterwards.
 * A commit is as git checks it out here. A working tree has its raw bytes, which git may not
 * store: those come from the first of `sources` that still has them.
 */
export async function withScratchCheckout<Value>(
  repository: Repository,
  subject: Checkable,
  sources: readonly string[],
  work: (checkout: Repository) => Promise<Value>,
): Promise<Value> {
  const { path: parent } = await dir({ prefix: 'ship-gate' });
  try {
    // Docker Compose names a project after its folder, and `rsync -a` would copy the parent's 0700.
    const root = join(parent, basename(repository.root) || 'checkout');
    await checkOut(repository, root, subject);
    const checkout = await openRepository({ ...repository, cwd: root });
    if (!subject.commit) {
      const wanted = subject.views.disk.filter(
        ({ mode, isSparse }) => mode !== '160000' && !isSparse,
      );
      const paths = new Set(subject.views.disk.map(({ path }) => path));
      for (const { path } of (await readDisk(checkout)).entries)
        if (!paths.has(path)) clearPath(root, path);
      await copyEntries(repository, root, wanted, sources);
    }
    return await work(checkout);
  } finally {
    remove(parent);
  }
}

/** It never throws: a deploy that went out must not read as failed. */
function remove(folder: string): void {
  const removeAll = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    try {
      removeAll();
    } catch {
      // Go's module cache, for one, is read-only.
      makeWritable(folder);
      removeAll();
    }
  } catch (error) {
    process.emitWarning(`Cannot remove the copy in ${folder}: ${(error as Error).message}`);
  }
}

function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) makeWritable(join(folder, entry.name));
}

async function checkOut(repository: Repository, root: string, subject: Checkable): Promise<void> {
  await fillIndex(makeRepository(repository, root, subject), subject);
  // The user's own git folder has the filters and the line-end settings.
  const env = {
    GIT_DIR: repository.gitDir,
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: join(root, '.git/index'),
    ...alternates(subject.objects ? [subject.objects] : []),
  };
  const settings = [
    ...['core.sparseCheckout=false', 'core.splitIndex=false', 'index.sparse=false'],
    `core.hooksPath=${join(root, '.git/no-hooks')}`,
  ].flatMap((setting) => ['-c', setting]);
  const args = [...settings, 'checkout-index', '--all', '--force', '--index'];
  await git({ root, signal: repository.signal }, args, { env });

  for (const { path, mode, id } of subject.views.git) {
    const cwd = join(repository.root, path);
    if (mode !== '160000' || !existsSync(join(cwd, '.git'))) continue;
    const submodule = await openRepository({ cwd, signal: repository.signal });
    if (!(await submodule.resolveCommit(id))) continue;
    const { tree, ...views } = await commitViews(submodule, id);
    await checkOut(submodule, join(root, path), { commit: id, head: id, tree, views });
  }
}
