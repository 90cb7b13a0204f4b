import { resolve } from 'node:path';
import { ShipGateError } from '../error.ts';
import { notARepository } from '../failure.ts';
import type { Location } from '../reader.ts';
import { gitFailed, runGit } from './run.ts';

// A path may hold line breaks and rev-parse has no -z, so the format's name parts the answers.
const FORMAT = '--show-object-format';
const QUESTION = ['rev-parse', '--absolute-git-dir', FORMAT, '--git-common-dir', FORMAT];
const ANSWER = /^(.+?)\n(sha1|sha256)\n(.+?)\n\2\n(?:(.+)\n)?$/s;

/** Asks git where the repository around `folder` is. Undefined where there is no git program. */
export async function locate(folder: string, signal?: AbortSignal): Promise<Location | undefined> {
  // Outside a working tree the last question fails, after the others are answered.
  const args = [...QUESTION, '--show-toplevel'];
  const result = await runGit({ root: folder, signal }, args, { okExitCodes: [128] }).catch(
    (error: ShipGateError) => {
      if (error.code !== 'git-missing') throw error;
    },
  );
  if (!result) return undefined;

  const [, gitDir, format, commonDir, root] = ANSWER.exec(result.stdout.toString()) ?? [];
  if (gitDir && commonDir) {
    return {
      root: resolve(root ?? gitDir),
      gitDir: resolve(gitDir),
      commonDir: resolve(folder, commonDir),
      objectFormat: format === 'sha256' ? 'sha256' : 'sha1',
    };
  }
  if (result.stderr.includes('not a git repository (or any')) throw notARepository(folder);
  if (!result.stdout.includes(FORMAT)) throw gitFailed(args, result);
  throw new ShipGateError('git-too-old', 'This git is too old. Install git 2.25 or later.');
}
