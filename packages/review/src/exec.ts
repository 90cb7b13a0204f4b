import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  aiCodeDigest,
  displayPath,
  git,
  hasCode,
  makeFix,
  openRepository,
  type Repository,
  readAiCode,
  requireCommit,
  ShipGateError,
} from '@ship-gate/core';
import { type CheckOptions, checkGate, type Decision } from '@ship-gate/gate';
import { configFor, copyTags, dropNotes, requireSubmodules } from './exec/copy.ts';
import { type ForegroundOptions, withForeground } from './exec/foreground.ts';
import { copyKept, keptBy, withWriteBack } from './exec/kept.ts';
import { withScratchCheckout } from './subject/scratch.ts';
import { scratchEnvironment } from './subject/scratch-environment.ts';
import { type Subject, withSubject } from './subject/subject.ts';

export interface ExecOptions extends CheckOptions, ForegroundOptions {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** Called once the copy is made, before `setup` and the command print anything. */
  onOpen?: (decision: Decision) => void;
}

/** `exitCode` is the command's own or, where a signal ended it, 128 and the signal's number. */
export type ExecResult =
  { kind: 'blocked'; decision: Decision } | { kind: 'ran'; decision: Decision; exitCode: number };

/**
 * Runs a command in a fresh copy of exactly the approved content, after the config's `setup`.
 * On a shut gate it starts nothing.
 *
 * @throws {ShipGateError} where the command did not start for any other reason.
 */
export async function exec(options: ExecOptions): Promise<ExecResult> {
  if (!options.command[0])
    throw new ShipGateError(
      'bad-usage',
      'Name the command after --, as in: exec -- npm run deploy',
    );
  const repository = await openRepository(options);
  if (!repository.hasGit)
    throw new ShipGateError('git-missing', 'exec needs the git program on PATH.');
  const commit =
    options.commit === undefined ? undefined : await requireCommit(repository, options.commit);

  // The content is frozen first and judged second, so that no edit fits in between.
  return withSubject(repository, { commit, branch: undefined }, async (subject) => {
    const decision = await checkGate(options);
    if (!decision.open) return { kind: 'blocked', decision: withCommand(decision, options) };
    if (!(await wasJudged(repository, subject, decision, options))) throw moved();
    const exitCode = await runInCopy(repository, subject, decision, options).catch((error) => {
      throw hasCode(error, 'content-moved') ? moved(error.message) : error;
    });
    return { kind: 'ran', decision, exitCode };
  });
}

function runInCopy(
  repository: Repository,
  subject: Subject,
  decision: Decision,
  options: ExecOptions,
): Promise<number> {
  repository.onProgress?.({ message: 'Making a fresh copy' });
  return withForeground(options, (run) =>
    withScratchCheckout(repository, subject, [repository.root], async (copy) => {
      const config = await configFor(repository, copy, options.policy);
      const cwd = await sameFolder(repository, copy, options.cwd);
      requireSubmodules(repository, copy, subject);
      await dropNotes(copy, subject);
      const isKept = keptBy(config.exec.keep);
      await Promise.all([copyKept(repository, copy, isKept), copyTags(repository, copy)]);
      options.onOpen?.(decision);

      if (config.setup !== undefined) {
        // A `prepare` script has no hook to install here.
        const env = { ...(await scratchEnvironment(repository, copy.root)), HUSKY: '0' };
        const exitCode = await run(config.setup, { cwd: copy.root, env });
        if (exitCode !== 0) {
          const message = `The setup failed (exit ${exitCode}), so the command did not start: ${config.setup}`;
          throw new ShipGateError('exec-failed', message);
        }
      }
      const env = await scratchEnvironment(repository, copy.root, cwd);
      return withWriteBack(repository, copy, subject, isKept, () =>
        run(options.command, { cwd, env }),
      );
    }),
  );
}

/** Whether the decision is about the content that was frozen. */
async function wasJudged(
  repository: Repository,
  subject: Subject,
  { fingerprint }: Decision,
  { commit }: ExecOptions,
): Promise<boolean> {
  if (commit !== undefined) return (await repository.resolveCommit(commit)) === subject.commit;
  return (
    fingerprint === subject.fingerprint &&
    aiCodeDigest(await readAiCode(repository)) === subject.aiCode.disk
  );
}

function moved(what = 'The content changed while it was checked.'): ShipGateError {
  return new ShipGateError('content-moved', `${what} Nothing was started.`);
}

/** The folder of the copy that stands for the one in which the user typed. */
async function sameFolder(repository: Repository, copy: Repository, cwd = '.'): Promise<string> {
  const shown = await git({ ...repository, root: cwd }, ['rev-parse', '--show-prefix']);
  const prefix = shown.toString().replace(/\/?\n$/, '');
  const folder = join(copy.root, prefix);
  if (existsSync(folder)) return folder;
  const message = `The approved content has no folder ${displayPath(prefix)} to run the command in.`;
  throw new ShipGateError('exec-failed', message);
}

/** For a converted checkout the gate's fix is `exec --commit HEAD --`. This adds the user's command. */
function withCommand(decision: Decision, { command }: ExecOptions): Decision {
  const reasons = decision.reasons.map((reason) =>
    reason.code === 'checkout-converts'
      ? { ...reason, fix: makeFix(reason.fix.steps.map((step) => [...step, ...command])) }
      : reason,
  );
  return { ...decision, reasons };
}
