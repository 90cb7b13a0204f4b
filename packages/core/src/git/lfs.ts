import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import type { Location } from '../reader.ts';
import type { TemporaryIndex } from './temporary-index.ts';

/**
 * A `run` that keeps Git LFS out of `.git`, for commands that write the index: any of them may
 * start a filter. LFS stores objects, and adds a line to the config on first use, so it gets a copy.
 */
export async function confineLfs(
  { commonDir }: Location,
  { run, scratch }: TemporaryIndex,
): Promise<TemporaryIndex['run']> {
  const query = ['config', '-z', '--get-regexp', '^filter\\.lfs\\.(process|clean)$'];
  const { stdout } = await run(query, { okExitCodes: [1] });
  const commands = Array.from(stdout.toString().matchAll(/([^\0\n]+)\n([^\0]*)\0/g));
  if (commands.length > 0) {
    // With both, it is a repository also to the filter that git starts inside a submodule.
    for (const name of ['refs', 'objects']) mkdirSync(join(scratch, name));
    copyFileSync(join(commonDir, 'config'), join(scratch, 'config'));
  }
  const redirect = `export GIT_COMMON_DIR=${quote(scratch)}; `;
  const settings = [
    `lfs.storage=${join(scratch, 'lfs')}`,
    ...commands.map(([, key, command]) => `${key}=${command && redirect + command}`),
  ].flatMap((setting) => ['-c', setting]);
  return (args, options) => run([...settings, ...args], options);
}
