import { resolve } from 'node:path';
import { ShipGateError } from '../error.ts';
import { notARepository } from '../failure.ts';
import type { Location } from '../reader.ts';
import { gitFailed, runGit } from './run.ts';

// A path may hold line breaks and rev-parse has no -z, so the format's name parts the answers.
const FORMAT = '--show-object-format';
const QUESTION = ['rev-parse', '--absolute-git-dir', FORMAT, '--git-common-dir', FORMAT];
const ANSWER = /^(.+?)\n(sha1|sha256)\n(.+?)\n\2\n(?:(.+)\n)?$/s;
// With `--revs-only`, an unborn HEAD is no failure.
const HEAD_QUESTION = [FORMAT, '--revs-only', 'HEAD^{commit}', 'HEAD^{tree}'];
const HEAD_ANSWER = /(?<=\n)sha(?:1|256)\n(?:([0-9a-f]+)\n(?:([0-9a-f]+)\n)?)?$/;

/** The ids of HEAD's commit and of its tree. */
export interface HeadIds {
  commit?: string;
  tree?: string;
}

/**
 * Asks git where the repository around `folder` is. Undefined where there is no git program.
 * `withHead` saves a second process where HEAD will be needed.
 */
export async function locate(
  folder: string,
  signal: AbortSignal | undefined,
  withHead: boolean,
): Promise<{ location: Location; head: HeadIds } | undefined> {
  // Outside a working tree the question for its top fails, after the others are answered.
  const args = [...QUESTION, '--show-toplevel', ...(withHead ? HEAD_QUESTION : [])];
  const result = await runGit({ root: folder, signal }, args, { okExitCodes: [128] }).catch(
    (error: ShipGateError) => {
      if (error.code !== 'git-missing') throw error;
    },
  );
  if (!result) return undefined;

  const text = result.stdout.toString();
  const head = withHead ? HEAD_ANSWER.exec(text) : null;
  const [, gitDir, format, commonDir, root] = ANSWER.exec(text.slice(0, head?.index)) ?? [];
  if (gitDir && commonDir) {
    const location: Location = {
      root: resolve(root ?? gitDir),
      gitDir: resolve(gitDir),
      commonDir: resolve(folder, commonDir),
      objectFormat: format === 'sha256' ? 'sha256' : 'sha1',
    };
    return { location, head: { commit: head?.[1], tree: head?.[2] } };
  }
  if (result.stderr.includes('not a git repository (or any')) throw notARepository(folder);
  if (!result.stdout.includes(FORMAT)) throw gitFailed(args, result);
  throw new ShipGateError('git-too-old', 'This git is too old. Install git 2.25 or later.');
}
