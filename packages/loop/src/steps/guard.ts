import { join } from 'node:path';
import { CONFIG_FILE, shellWord } from '@ship-gate/gate';
import { hashConfig, hashFile } from '../content.ts';
import { blocked, resumeFix } from '../ends.ts';
import type { End } from '../ledger/entry.ts';
import type { Workplace } from '../session.ts';

/** Blocks a run in which something changed that the worker must leave alone. */
export async function guard({
  repository,
  run,
  files,
  config,
}: Workplace): Promise<End | undefined> {
  if (hashConfig(config) !== run.config) {
    const message = `${CONFIG_FILE} changed during the run, and it decides who reviews the work and how.\nLook at the change. Undo it and resume, or accept it.`;
    return blocked(run, 'config-changed', message, [resumeFix(run, '--accept-config')]);
  }
  const { plan } = run.settings;
  if (!plan) return undefined;
  const undo = (code: string, message: string, commands: string[]): End =>
    blocked(run, code, message, [
      { command: commands.join(' && '), needsPerson: true },
      resumeFix(run),
    ]);

  const { head, branch } = run.start;
  const [headNow, branchNow] = await Promise.all([
    repository.resolveCommit('HEAD'),
    repository.currentBranch(),
  ]);
  if (headNow !== head || branchNow !== branch) {
    const back = branch
      ? `git symbolic-ref HEAD ${shellWord(`refs/heads/${branch}`)}`
      : `git update-ref --no-deref HEAD ${head}`;
    return undo(
      'head-moved',
      'HEAD moved during the build. Putting it back keeps every file as it is.',
      [
        ...(branchNow === branch ? [] : [back]),
        head ? `git reset --soft ${head}` : 'git update-ref -d HEAD',
      ],
    );
  }
  const file = join(repository.root, plan.path);
  if ((await hashFile(file)) === plan.sha256) return undefined;
  return undo(
    'plan-changed',
    `${plan.path} changed during the build. Keep what you want of the change, and put the plan back.`,
    [`cp ${shellWord(files.plan)} ${shellWord(file)}`],
  );
}
