import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, loadConfig } from '@ship-gate/gate/config';
import { ensureSigningKey, findSigningKey } from '@ship-gate/gate/records';
import { configEdits } from './config.ts';
import { applyEdits, type Edit, type Step } from './edit.ts';
import { planFormatters } from './formatters.ts';
import { filesToCommit, stage } from './hook-commit.ts';
import { coverOldBranches, noteProgram, turnOnHusky } from './hook-install.ts';
import { type HookPlan, planHook } from './hook-plan.ts';
import { findManagers, type Manager } from './managers.ts';
import { withNodeModulesIgnored } from './node-modules.ts';
import { withPrepareScript } from './prepare.ts';
import { isInWorkingTree, type Project } from './project.ts';
import { unignoreEdits } from './records.ts';
import { isRelayLeftOver, turnOffRelay, turnOnRelay } from './relay.ts';
import { workflowEdits } from './workflow.ts';

export interface Setup {
  steps: Step[];
  /** What is left for a person to add by hand. */
  advice: string[];
}

/** Sets the repository up, or mends its set-up. A second run changes nothing. */
export async function initialize(project: Project, team: boolean): Promise<Setup> {
  const { repository, packageFolder } = project;
  const config = loadConfig(repository);
  const managers = findManagers(project);
  const plan = planHook(project, managers, true);
  const managerEdits = managers.flatMap(managerEdit);
  const hadKey = findSigningKey() !== undefined;
  const { publicKey, file: keyFile } = await ensureSigningKey();
  const areCommitted = team || config.records === 'committed';
  const formatters = planFormatters(project, areCommitted);
  const forRecords = areCommitted ? await unignoreEdits(repository) : [];
  const edits = [
    ...(packageFolder ? withPrepareScript(managerEdits, packageFolder) : managerEdits),
    ...(await configEdits(repository, config, { publicKey, team })),
    ...(await withNodeModulesIgnored(forRecords, project)),
    ...formatters.edits,
    ...(team ? workflowEdits(repository) : []),
  ];

  const steps = await installHook(project, plan);
  const hookFiles = plan.edits.flatMap(({ file, moveOldTo }) => [file, moveOldTo ?? []].flat());
  steps.push(
    ...(await stage(repository, await filesToCommit(repository, hookFiles, plan.huskyFolder))),
  );
  if (!hadKey) steps.push({ action: 'created', target: keyFile, why: 'your signing key' });
  steps.push(...(await applyEdits(repository, edits)));
  const advice = managers.flatMap(({ config }) => (config.kind === 'by-hand' ? config.advice : []));
  return { steps, advice: [...advice, ...formatters.advice] };
}

/** Turns the hook on in a clone of a repository that is set up, and leaves its files alone. */
export async function initializeClone(project: Project): Promise<Setup> {
  const { repository } = project;
  // Without a config, the project only happens to lie inside some other repository.
  if (!existsSync(join(repository.root, CONFIG_FILE))) return { steps: [], advice: [] };
  const plan = planHook(project, findManagers(project), false);
  const edits = plan.edits.filter(({ file }) => !isInWorkingTree(repository, file));
  return { steps: await installHook(project, { ...plan, edits }), advice: [] };
}

async function installHook(project: Project, plan: HookPlan): Promise<Step[]> {
  const { edits, huskyFolder, committedScript, needsRelay } = plan;
  return [
    ...(await applyEdits(project.repository, edits)),
    ...(huskyFolder ? await turnOnHusky(project, huskyFolder) : []),
    ...(needsRelay ? await turnOnRelay(project) : []),
    ...(!needsRelay && (await isRelayLeftOver(project)) ? await turnOffRelay(project) : []),
    ...(committedScript ? await coverOldBranches(project, committedScript) : []),
    ...(await noteProgram(project)),
  ];
}

function managerEdit({ configFile, config }: Manager): Edit[] {
  if (config.kind === 'by-hand') return [];
  return [{ file: configFile, content: config.content, why: 'runs the gate before a push' }];
}
