import { hasCode, shipGateFix } from '@ship-gate/core';
import type { Context, Output } from '../context.ts';
import { renderFix, runnable } from '../render/fix.ts';
import type { Step } from '../setup/edit.ts';
import { initialize, initializeClone, type Setup } from '../setup/initialize.ts';
import { openProject } from '../setup/project.ts';
import { colour, printable } from '../terminal/text.ts';

interface Flags {
  team?: boolean;
  hookOnly?: boolean;
}

export async function run(context: Context, flags: Flags): Promise<Output> {
  if (flags.hookOnly) {
    const setup = await turnHookOn(context);
    const heading = setup.steps.length > 0 ? [success('Ship gate set up in this clone')] : [];
    return { exitCode: 0, json: setup, text: [...heading, ...renderSteps(setup.steps)] };
  }

  const setup = await initialize(await openProject(context), flags.team === true);
  const doctor = runnable(shipGateFix('doctor'), context.cwd);
  const hasChanged = setup.steps.length > 0;
  const text = [
    success(hasChanged ? 'Ship gate set up' : 'Ship gate is already set up; nothing changed'),
    ...renderSteps(setup.steps),
    ...setup.advice.map((advice) => `${colour.yellow('!')} ${printable(advice)}`),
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

function success(text: string): string {
  return `${colour.green('✔')} ${text}`;
}

function renderSteps(steps: Step[]): string[] {
  const width = Math.min(32, Math.max(...steps.map(({ target }) => target.length)));
  return steps.map(
    ({ action, target, why }) =>
      `    ${action.padEnd(7)}  ${printable(target).padEnd(width)}  ${colour.dim(printable(why))}`,
  );
}
