import { hasCode, shipGateFix } from '@ship-gate/core';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import { WARNING, YES } from '../render/marks.ts';
import { initialize, initializeClone, type Setup } from '../setup/initialize.ts';
import { openProject } from '../setup/project.ts';
import { remove } from '../setup/remove.ts';
import type { TeamOptions } from '../setup/team.ts';
import { colour, printable } from '../terminal/text.ts';

interface InitFlags extends TeamOptions {
  team?: boolean;
  hookOnly?: boolean;
  remove?: boolean;
}

export async function run(context: Context, flags: InitFlags): Promise<Output> {
  // A package script runs this, and `npm pack --json` needs stdout for itself.
  if (flags.hookOnly) return { exitCode: 0, json: await turnHookOn(context), text: [] };
  if (flags.remove) {
    const setup = await remove(await openProject(context));
    const heading =
      setup.steps.length > 0
        ? 'Ship gate removed; the records and your key stay'
        : 'Ship gate is not set up; nothing changed';
    return { exitCode: 0, json: setup, text: [`${YES} ${heading}`, ...renderSetup(setup)] };
  }

  const setup = await initialize(await openProject(context), flags.team ? flags : undefined);
  const doctor = runnable(shipGateFix('doctor'), context.cwd);
  const hasChanged = setup.steps.length > 0;
  const text = [
    `${YES} Ship gate ${hasChanged ? 'set up' : 'is already set up; nothing changed'}`,
    ...renderSetup(setup),
    ...renderFix(doctor, hasChanged ? 'Commit the changes, then test the set-up' : 'Test it'),
  ];
  return { exitCode: 0, json: setup, text };
}

/** This runs on every install, also where there is no repository, as in a Docker build. */
async function turnHookOn(context: Context): Promise<Setup> {
  const nothing = { steps: [], advice: [] };
  if (process.env.HUSKY === '0') return nothing;
  try {
    return await initializeClone(await openProject(context));
  } catch (error) {
    if (hasCode(error, 'not-a-repository')) return nothing;
    throw error;
  }
}

function renderSetup({ steps, advice }: Setup): string[] {
  const widest = (words: string[]) => Math.min(32, Math.max(...words.map((word) => word.length)));
  const actionWidth = widest(steps.map(({ action }) => action));
  const targetWidth = widest(steps.map(({ target }) => target));
  return [
    ...steps.map(
      ({ action, target, why }) =>
        `    ${action.padEnd(actionWidth)}  ${printable(target).padEnd(targetWidth)}  ${colour.dim(printable(why))}`,
    ),
    ...advice.map((line) => `${WARNING} ${printable(line)}`),
  ];
}
