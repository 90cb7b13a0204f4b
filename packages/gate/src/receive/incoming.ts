import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { git, openObjectStore, quoteFolder, type Repository } from '@ship-gate/core';
import { withDir } from 'tmp-promise';

/**
 * Runs `use` on a scratch repository that has the server's objects and those in `quarantine`, and
 * no ref. Git allows no ref to change during a push, and we may need the receipts that come with it.
 */
export function withIncoming<Value>(
  server: Repository,
  quarantine: string | undefined,
  use: (repository: Repository) => Promise<Value>,
): Promise<Value> {
  const { commonDir, objectFormat, signal } = server;
  return withDir(
    async ({ path: root }) => {
      const format = `--object-format=${objectFormat}`;
      await git({ root, signal }, ['init', '--quiet', '--bare', '--template=', format]);
      const folders = [join(commonDir, 'objects'), ...(quarantine ? [resolve(quarantine)] : [])];
      writeFileSync(
        join(root, 'objects/info/alternates'),
        `${folders.map(quoteFolder).join('\n')}\n`,
      );
      if (existsSync(join(commonDir, 'shallow')))
        copyFileSync(join(commonDir, 'shallow'), join(root, 'shallow'));
      // A server's own `core.hooksPath` would start its hooks for our refs.
      await git({ root, signal }, ['config', 'core.hooksPath', '/dev/null']);
      return use(await openObjectStore({ cwd: root, signal }));
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
}
