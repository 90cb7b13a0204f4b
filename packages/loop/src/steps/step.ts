import { type ErrorCode, hasCode, ShipGateError } from '@ship-gate/core';
import { CONFIG_FILE, loadConfig } from '@ship-gate/gate/config';
import { startCalculation } from '../calculations.ts';
import { blocked, resumeFix } from '../ends.ts';
import type { Event } from '../ledger/entry.ts';
import { nextStep, type Step } from '../next-step.ts';
import type { Run } from '../run.ts';
import type { RunSession, Workplace } from '../session.ts';
import { assess } from './assess.ts';
import { end } from './end.ts';
import { guard } from './guard.ts';
import { inspect } from './inspect.ts';
import { observe } from './observe.ts';
import { prove } from './prove.ts';
import { recover, work } from './work.ts';

// Asking again can help with these. It cannot with a missing program or a refused login.
const WORTH_A_RETRY: ErrorCode[] = [
  'malformed-answer',
  'could-not-review',
  'agent-empty',
  'agent-timeout',
  'agent-failed',
];

/** Looks around, and takes the next step. Whatever goes wrong is on the ledger too. */
export async function takeStep(session: RunSession): Promise<void> {
  const { run, clock, record } = session;
  try {
    const place = { ...session, config: loadConfig(session.repository) };
    const news = (await guard(place)) ?? (run.pending ? undefined : await observe(place));
    if (news) record(news);
    const event = run.end ? undefined : await perform(place, nextStep(run, clock.now()));
    if (event) record(event);
  } catch (error) {
    if (!(error instanceof ShipGateError) || error.code === 'aborted') throw error;
    record(setback(run, error));
  }
}

async function perform(place: Workplace, step: Step): Promise<Event | undefined> {
  switch (step.kind) {
    case 'wait':
      return undefined;
    case 'recover':
      return recover(place);
    case 'calculate':
      await startCalculation(place);
      return undefined;
    case 'work':
      return work(place);
    case 'prove':
      return prove(place);
    case 'review':
      return (step.by === 'supervisor' ? assess(place) : inspect(place)).catch((error): Event => {
        if (!hasCode(error, ...WORTH_A_RETRY)) throw error;
        return { type: 'unusable', why: error.message };
      });
    case 'end':
      return end(place, step);
  }
}

function setback(run: Run, { code, message, fix }: ShipGateError): Event {
  const canWait = run.settings.every > 0;
  const mayPass = code === 'agent-quota' || code === 'agent-overloaded';
  if (canWait && mayPass) return { type: 'pause', why: 'quota' };
  // Somebody is running a review by hand.
  if (canWait && code === 'busy') return { type: 'pause', why: 'busy' };
  if (code === 'too-large') {
    const advice = `Only a review passes a run, so an override is no way on. Edit ${CONFIG_FILE}, and accept it.`;
    return blocked(run, code, `${message}\n${advice}`, [resumeFix(run, '--accept-config')]);
  }
  return blocked(run, code, message, [...(fix ? [fix] : []), resumeFix(run)]);
}
