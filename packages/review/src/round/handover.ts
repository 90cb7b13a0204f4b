// The findings that a run's supervisor left open, for the next round on that branch.
import { hash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { parseJson, privateFolder, readText, writeAtomically } from '@ship-gate/gate/files';
import * as v from 'valibot';
import type { History } from '../history/history.ts';
import { latest } from '../history/rounds.ts';
import { FindingFormat } from './answer-format.ts';
import { evidence } from './prompt.ts';

const Handover = v.object({
  branch: v.optional(v.string()),
  /** Tells apart the worktrees that have no branch. */
  gitDir: v.string(),
  at: v.string(),
  findings: v.array(FindingFormat),
});

export type HandedOver = v.InferOutput<typeof FindingFormat>;

/** Replaces what the run with this ledger handed over before. */
export async function handOver(
  repository: Repository,
  ledger: string,
  findings: readonly HandedOver[],
): Promise<void> {
  const file = privateFolder(repository, 'handovers', `${hash('sha256', ledger)}.json`);
  if (findings.length === 0) return rm(file, { force: true });
  const branch = await repository.currentBranch();
  const at = new Date().toISOString();
  await writeAtomically(file, JSON.stringify({ branch, gitDir: repository.gitDir, at, findings }));
}

/** Those that no reviewer has had yet. What one confirms goes on as its own finding. */
export function handedOver(repository: Repository, { branches, rounds }: History): HandedOver[] {
  const folder = privateFolder(repository, 'handovers');
  const isHere = (branch: string | undefined): boolean =>
    branch === undefined ? branches.length === 0 : branches.includes(branch);
  return (existsSync(folder) ? readdirSync(folder).sort() : [])
    .flatMap((name) => parseJson(Handover, readText(join(folder, name)) ?? '') ?? [])
    .filter(({ branch, gitDir }) => isHere(branch) && (branch || gitDir === repository.gitDir))
    .filter(({ at }) => {
      const since = latest(
        rounds,
        (receipt) =>
          receipt.kind === 'review' && isHere(receipt.branch) && receipt.open().startedAt > at,
      );
      return since.length === 0;
    })
    .flatMap(({ findings }) => findings);
}

export function handoverSection(findings: readonly HandedOver[]): string[] {
  if (findings.length === 0) return [];
  const lines = findings.map((finding) => JSON.stringify(finding)).join('\n');
  return [
    `The supervisor of a long run on this work left these findings open. Check each against the files, and report each that still holds as a finding of your own.\n${evidence('findings', lines)}`,
  ];
}
