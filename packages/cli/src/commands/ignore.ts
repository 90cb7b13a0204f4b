import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { displayPath, git, literalPaths, openRepository, ShipGateError } from '@ship-gate/core';
import { MEGABYTE, readBytes, writeAtomically } from '@ship-gate/gate/files';
import type { Context, Output } from '../context.ts';
import { YES } from '../render/marks.ts';
import { isInside, shortPath } from '../setup/project.ts';

export async function run(context: Context, typed: string): Promise<Output> {
  const repository = await openRepository(context);
  const target = resolve(realpathSync.native(context.cwd), typed);
  const path = shortPath(repository, target);
  const refuse = (why: string): never => {
    throw new ShipGateError('bad-usage', `${displayPath(typed)} ${why}.`);
  };
  if (path === '' || !isInside(repository.root, target)) refuse('is not inside the working tree');
  const staged = String(await git(repository, ['ls-files', '--stage', ...literalPaths([path])]));
  if (/^1[02]0/m.test(staged)) refuse('is tracked, and git ignores only untracked files');

  const file = join(repository.commonDir, 'info', 'exclude');
  const pattern = `/${path.replace(/[*?[\\ ]/g, '\\$&').replaceAll('\n', '?')}`;
  const before = readBytes(file, MEGABYTE) ?? Buffer.alloc(0);
  await writeAtomically(file, Buffer.concat([before, Buffer.from(`\n${pattern}\n`)]));
  // `git add` may have taken a linked worktree for a submodule.
  if (staged) await git(repository, ['update-index', '--force-remove', '--', path]);
  const line = `Git ignores ${displayPath(path)} in this clone, by a line in ${displayPath(file)}.`;
  return { exitCode: 0, json: { path, file }, text: [`${YES} ${line}`] };
}
