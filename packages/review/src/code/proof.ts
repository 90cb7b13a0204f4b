import { type Change, diffSnapshots, snapshotWorkingTree } from '@ship-gate/core';
import type { Finding } from '@ship-gate/gate';
import { runShell, type ShellResult } from '../agents/process.ts';
import type { Situation } from './situation.ts';

export interface ProofFailed extends ShellResult {
  kind: 'proof-failed';
  command: string;
}

/** The working tree changed under a round, so the round approves nothing. */
export interface Moved {
  kind: 'moved';
  during: 'proof' | 'review';
  changes: Change[];
  findings: Omit<Finding, 'id'>[];
}

/** Runs the config's proof between two snapshots. Undefined if it passed, or if there is none. */
export async function runProof(situation: Situation): Promise<ProofFailed | Moved | undefined> {
  const { root, signal, onProgress } = situation.repository;
  const { proof: command, review } = situation.rules.config;
  if (command === undefined) return undefined;
  onProgress?.({ message: `Running the proof: ${command}` });
  const result = await runShell(command, { cwd: root, timeoutMs: review.proofTimeout, signal });
  if (result.exitCode !== 0) return { kind: 'proof-failed', command, ...result };
  return checkStill(situation, 'proof');
}

export async function checkStill(
  { repository, snapshot }: Situation,
  during: Moved['during'],
): Promise<Moved | undefined> {
  const now = await snapshotWorkingTree(repository);
  if (now.fingerprint === snapshot.fingerprint) return undefined;
  return { kind: 'moved', during, changes: diffSnapshots(snapshot, now), findings: [] };
}
