import {
  aiCodeDigest,
  type Change,
  diffSnapshots,
  hasCode,
  isAiCode,
  type Options,
  type Repository,
} from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import type { Finding, Receipt } from '@ship-gate/gate/records';
import { runShell, type ShellResult } from '../agents/process.ts';
import { onlyConverts } from '../diff/diff.ts';
import { Masks } from '../secrets/masks.ts';
import { withScratchCheckout } from './scratch.ts';
import { scratchEnvironment } from './scratch-environment.ts';
import { type Disk, readDisk, type Subject } from './subject.ts';

/** The proof that a round's receipt will name, if any. A run may have seen it pass already. */
export interface Proof {
  command: string | undefined;
  mustRun: boolean;
}

/** One command of a proof, and what came of it. */
export interface CheckResult extends ShellResult {
  command: string;
}

export interface ProofFailed extends CheckResult {
  kind: 'proof-failed';
  /** Set where it ran in a scratch checkout, and the config has no `setup` to make that ready. */
  lacksSetup?: boolean;
}

/** Files changed under a round, so it does not approve what is there now. */
export interface Moved {
  kind: 'moved';
  /** `copy` where the reviewer changed its own copy. */
  during: 'setup' | 'proof' | 'review' | 'copy';
  changes: Change[];
  findings: Omit<Finding, 'id'>[];
  /** The round, where it is on record for the content as it was. */
  name?: string;
  receipt?: Receipt;
}

type CommandOptions = Omit<Parameters<typeof runShell>[1], 'cwd' | 'signal'>;

/** Runs a command that the user configured, such as the proof or a run's check. */
export async function runCheck(
  { root: cwd, signal, onProgress }: Pick<Repository, 'root'> & Options,
  command: string,
  options: CommandOptions,
): Promise<CheckResult> {
  onProgress?.({ message: `Running ${command}` });
  const result = await runShell(command, { ...options, cwd, signal });
  return { command, ...result, output: new Masks().prose(result.output) };
}

/** Runs each command of a proof in turn, up to the first that fails unless `pastFailures` is set. */
export async function runChecks<Wanted extends { command: string }>(
  repository: Repository,
  { review }: Config,
  wanted: readonly Wanted[],
  {
    pastFailures,
    ...options
  }: Pick<CommandOptions, 'env' | 'onStart'> & { pastFailures?: boolean } = {},
): Promise<(Wanted & CheckResult)[]> {
  const results = [];
  for (const check of wanted) {
    const timeoutMs = review.proofTimeout;
    const result = await runCheck(repository, check.command, { ...options, timeoutMs });
    results.push({ ...check, ...result });
    if (result.exitCode !== 0 && !pastFailures) break;
  }
  return results;
}

/**
 * Runs the config's proof on exactly the subject: in the working tree while that holds it, else in
 * a scratch checkout. Undefined if it passed, or if there is none.
 *
 * @param copy The frozen copy, which still has the bytes that the user has since typed over.
 */
export async function prove(
  repository: Repository,
  config: Config,
  subject: Subject,
  copy?: string,
): Promise<ProofFailed | Moved | undefined> {
  const { proof, setup } = config;
  if (proof === undefined) return undefined;
  const here = subject.commit ? await readIfHolds(repository, subject) : asRead(subject);
  let inTree: Moved | undefined;
  if (here) {
    const failure = await failureOf(repository, config, proof);
    // Even a failure is no verdict if a file changed meanwhile: a half-typed line may be the cause.
    inTree = await movedSince(repository, here, 'proof');
    if (!inTree) return failure;
  }

  const sources = [repository.root, ...(copy ? [copy] : [])];
  const inScratch = await withScratchCheckout(repository, subject, sources, async (checkout) => {
    const before = await readDisk(checkout);
    // A `prepare` script has no hook to install here.
    const env = { ...(await scratchEnvironment(repository, checkout.root)), HUSKY: '0' };
    const run = async (command: string, during: Moved['during']) =>
      (await failureOf(checkout, config, command, env)) ?? movedSince(checkout, before, during);
    return (setup === undefined ? undefined : await run(setup, 'setup')) ?? run(proof, 'proof');
  });
  if (inScratch?.kind !== 'proof-failed' || setup !== undefined) return inScratch;
  return inTree ?? { ...inScratch, lacksSetup: true };
}

/** What the user has changed on disk since the subject was read. A commit never changes. */
export async function changesSince(
  repository: Repository,
  subject: Subject,
): Promise<Change[] | undefined> {
  return subject.commit ? undefined : changesOnDisk(repository, asRead(subject));
}

/** A tree that can no longer be read has changed too, and gives an empty list. */
async function changesOnDisk(repository: Repository, before: Disk): Promise<Change[] | undefined> {
  const now = await readIfReadable(repository);
  if (!now) return [];
  const isSame =
    now.fingerprint === before.fingerprint &&
    aiCodeDigest(now.aiCode) === aiCodeDigest(before.aiCode);
  return isSame ? undefined : diffSnapshots({ entries: before.entries }, { entries: now.entries });
}

function asRead({ fingerprint, views: { disk } }: Subject): Disk {
  return { fingerprint, entries: disk, aiCode: disk.filter(({ path }) => isAiCode(path)) };
}

async function movedSince(
  repository: Repository,
  before: Disk,
  during: Moved['during'],
): Promise<Moved | undefined> {
  const changes = await changesOnDisk(repository, before);
  return changes && { kind: 'moved', during, changes, findings: [] };
}

async function failureOf(
  repository: Repository,
  config: Config,
  command: string,
  env?: NodeJS.ProcessEnv,
): Promise<ProofFailed | undefined> {
  const results = await runChecks(repository, config, [{ command }], { env });
  const failed = results.find(({ exitCode }) => exitCode !== 0);
  return failed && { kind: 'proof-failed', ...failed };
}

/** The working tree, if it is the commit but for what git converts in a checkout. */
async function readIfHolds(repository: Repository, { views }: Subject): Promise<Disk | undefined> {
  const now = await readIfReadable(repository);
  const holds =
    now && (await onlyConverts(repository, { views: { git: views.git, disk: now.entries } }));
  return holds ? now : undefined;
}

function readIfReadable(repository: Repository): Promise<Disk | undefined> {
  return readDisk(repository).catch((error: unknown) => {
    if (hasCode(error, 'aborted')) throw error;
    return undefined;
  });
}
