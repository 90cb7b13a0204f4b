import { type Fix, type Options, ShipGateError, shipGateFix } from '@ship-gate/core';
import { loadConfig } from '@ship-gate/gate/config';
import { hasScripts, installHook, isHookOn } from './hook.ts';
import { lacksShims, turnOnHusky } from './husky.ts';
import { gitSetting, openProject } from './project.ts';

/** `unused`: nobody has run `init` for this repository, which may gate only its deploys. */
export type HookState =
  { state: 'on' | 'mended' | 'unused' } | { state: 'off'; message: string; fix: Fix };

/** Mends this clone's hook, or says that it is off. It starts no hook, and edits no project file. */
export async function checkHook(options: Options, { refresh = true } = {}): Promise<HookState> {
  let wasOn: boolean | undefined;
  try {
    const project = await openProject(options);
    const { repository } = project;
    if (
      !hasScripts(repository) &&
      !(await gitSetting(repository, '--local', 'ship-gate.program'))
    ) {
      // `init` lists its user as a signer, so a config without one has never seen it. CI needs no hook.
      const isUsed = loadConfig(repository).signers.length > 0 && !process.env.CI;
      return isUsed ? off('It was never installed in this clone.', 'init') : { state: 'unused' };
    }
    wasOn = await isHookOn(project);
    // A hook that is on may still be an older version's.
    if (refresh || !wasOn) await installHook(project);
    if (refresh && lacksShims(project)) await turnOnHusky(project, project.hooksFolder);
    if (wasOn) return { state: 'on' };
    if (await isHookOn(project)) return { state: 'mended' };
    return off('A core.hooksPath that is set later overrules it.', 'doctor');
  } catch (error) {
    if (!(error instanceof ShipGateError) || error.code === 'aborted') throw error;
    // An agent's sandbox may keep us from writing to the git folder, which must not stop a review.
    if (wasOn !== undefined) return wasOn ? { state: 'on' } : off(error.message, 'init');
    if (error.code === 'not-a-repository') return { state: 'unused' };
    const message = `The pre-push hook could not be checked, so pushes may not be gated. ${error.message}`;
    return { state: 'off', message, fix: shipGateFix('doctor') };
  }
}

function off(why: string, command: string): HookState {
  const message = `The pre-push hook is off, so pushes from here are not gated. ${why}`;
  return { state: 'off', message, fix: shipGateFix(command) };
}
