import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, loadConfig } from '@ship-gate/gate/config';
import { ensureSigningKey, findSigningKey } from '@ship-gate/gate/records';
import { configEdits } from './config.ts';
import type { FileEdit, SetupAction } from './edit.ts';
import { planFormatters } from './formatters.ts';
import { installHook } from './hook.ts';
import { gateLineEdits } from './hook-file.ts';
import { findShims, hasShims, noteHusky, turnOnHusky } from './husky.ts';
import { findLefthookGap, lefthookEdits } from './lefthook.ts';
import { withNodeModulesIgnored } from './node-modules.ts';
import { applyAndRemember } from './originals.ts';
import { planPrepare } from './prepare.ts';
import { isInWorkingTree, type Project } from './project.ts';
import { unignoreEdits } from './records.ts';
import { findIgnoredTarball } from './tarball.ts';
import { planTeam, type TeamOptions } from './team.ts';
import { clearLeftovers } from './upgrade.ts';

export interface Setup {
  steps: SetupAction[];
  /** What is left for a person to do by hand. */
  advice: string[];
}

/** Sets the repository up, or mends its set-up. A second run changes nothing. */
export async function initialize(project: Project, team?: TeamOptions): Promise<Setup> {
  const { repository } = project;
  const hadKey = findSigningKey() !== undefined;
  const { publicKey, file: keyFile } = await ensureSigningKey();
  const shims = findShims(project, true);
  const bringsHusky = shims && !project.hasHooksPath && !hasShims(shims);
  const plan = () =>
    planFiles({ ...project, hooksFolder: shims ?? project.hooksFolder }, { publicKey, team });

  // Planned first, so that a file that cannot be read stops us before anything has changed.
  const planned = await plan();
  const cleared = await clearLeftovers(project);
  const { edits, advice } = cleared.length > 0 ? await plan() : planned;
  const steps = [
    ...cleared,
    ...(await applyAndRemember(repository, edits)),
    ...(await turnHookOn(project, shims)),
  ];
  if (bringsHusky) await noteHusky(repository, shims);
  if (!hadKey) steps.push({ action: 'created', target: keyFile, why: 'your signing key' });
  const gaps = await Promise.all([findLefthookGap(repository), findIgnoredTarball(project)]);
  return { steps, advice: [...advice, ...gaps.flatMap((gap) => gap?.message ?? [])] };
}

/** Turns the hook on in a clone of a repository that is set up, and leaves its files alone. */
export async function initializeClone(project: Project): Promise<Setup> {
  // Without a config, the project only happens to lie inside some other repository.
  if (!existsSync(join(project.repository.root, CONFIG_FILE))) return { steps: [], advice: [] };
  return { steps: await turnHookOn(project, findShims(project, false)), advice: [] };
}

async function turnHookOn(project: Project, shims: string | undefined): Promise<SetupAction[]> {
  if (!shims) return installHook(project);
  const steps = await turnOnHusky(project, shims);
  return [...steps, ...(await installHook({ ...project, hooksFolder: shims }))];
}

/** The part of the set-up that is committed. */
async function planFiles(
  project: Project,
  options: { publicKey: string; team: TeamOptions | undefined },
): Promise<{ edits: FileEdit[]; advice: string[] }> {
  const { repository, hooksFolder } = project;
  const config = loadConfig(repository);
  const team = options.team && (await planTeam(repository, config, options.team));
  const areCommitted = config.records === 'committed';
  const prepare = planPrepare(project);
  const formatters = planFormatters(project, areCommitted);
  const edits = [
    ...(isInWorkingTree(repository, hooksFolder) ? gateLineEdits(hooksFolder) : []),
    ...lefthookEdits(repository),
    ...prepare.edits,
    ...(await configEdits(repository, config, { ...options, team })),
    ...(await withNodeModulesIgnored(areCommitted ? await unignoreEdits(repository) : [], project)),
    ...formatters.edits,
    ...(team?.edits ?? []),
  ];
  return { edits, advice: [...prepare.advice, ...formatters.advice, ...(team?.advice ?? [])] };
}
