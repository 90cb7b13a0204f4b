import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { alternates, git, openRepository, type Repository } from '@ship-gate/core';
import { commitViews } from '@ship-gate/gate/records';
import { withDir } from 'tmp-promise';
import { type Checkable, clearPath, copyEntries, fillIndex, makeRepository } from './checkout.ts';
import { readDisk } from './subject.ts';

/**
 * Gives `work` a fresh checkout of the subject, with no ignored file, and removes it afterwards.
 * A commit is as git checks it out here. A working tree has its raw bytes, which git may not
 * store: those come from the first of `sources` that still has them.
 */
export function withScratchCheckout<Value>(
  repository: Repository,
  subject: Checkable,
  sources: readonly string[],
  work: (checkout: Repository) => Promise<Value>,
): Promise<Value> {
  return withDir(
    async ({ path: parent }) => {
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
      return work(checkout);
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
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
    'core.sparseCheckout=false',
    'core.splitIndex=false',
    'index.sparse=false',
    `core.hooksPath=${join(root, '.git/no-hooks')}`,
  ];
  const args = [
    ...settings.flatMap((setting) => ['-c', setting]),
    'checkout-index',
    '--all',
    '--force',
    '--index',
  ];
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
