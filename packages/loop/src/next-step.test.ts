import { describe, expect, test } from 'vitest';
import { HOUR } from './clock.ts';
import { apply, begin } from './load-run.ts';
import { nextStep } from './next-step.ts';

const SUPERVISED = {
  criteria: [{ id: 'a', description: 'A.' }],
  supervisor: { agent: 'judge' },
  limits: { rounds: 2, hours: 10, stalls: 2, tokens: 100 },
  every: HOUR,
  watch: [],
};
const BUILD = {
  plan: { path: 'PLAN.md' },
  criteria: [],
  limits: { rounds: 2 },
  every: 0,
  watch: [],
};

const prompt = { type: 'prompt' };
const turn = (more) => [prompt, { type: 'reply', answer: '', ...more }];
const proof = (fingerprint, exitCode = 0, moved = []) => ({
  type: 'proof',
  content: { fingerprint, results: {} },
  checks: [{ criterion: 'a', exitCode }],
  moved,
});
const ruled = (status, more) => ({
  type: 'assessment',
  criteria: [{ id: 'a', status }],
  claims: [],
  findings: [],
  blocking: [],
  ...more,
});
const unmet = (fingerprint) => [proof(fingerprint, 1), ruled('unmet')];
const met = [proof('done'), ruled('met')];
const inspected = (approved) => ({ type: 'inspection', name: 'r1', approved, open: [] });
const note = { type: 'note', id: 'n', text: 'Listen.' };
const extension = (limits) => ({ type: 'extension', limits });
const drift = { type: 'drift', files: ['log'] };
const unusable = { type: 'unusable', why: 'No JSON.' };
const solve = { id: 'solve', command: 'solve' };

const ONE_ROUND = [unmet('start'), turn(), unmet('one')];
const TWO_ROUNDS = [...ONE_ROUND, turn(), unmet('two')];

/** The next step in a few words, `hours` after all of `events`. */
function after(settings, events, hours) {
  const run = begin({ type: 'start', at: 0, settings, fingerprint: 'start' });
  for (const event of events.flat(2)) apply(run, { at: 0, ...event });
  const { kind, by, outcome, code, until } = nextStep(run, hours * HOUR);
  return [outcome ?? kind, by ?? code ?? (until && until / HOUR)].filter(Boolean).join(' ');
}

describe('a supervised run', () => {
  test.each([
    ['begins with the checks', [], 0, 'prove'],
    ['shows them to the supervisor', [proof('start', 1)], 0, 'review supervisor'],
    ['then prompts the worker', [unmet('start')], 0, 'work'],
    ['settles a prompt in doubt first, even past its hours', [prompt], 99, 'recover'],
    ['keeps its pace', [unmet('start'), turn()], 0.5, 'wait 1'],
    ['does not wait with a note', [unmet('start'), turn(), note], 0.5, 'prove'],
    ['drops a step that is older than a note', [unmet('start'), note], 0, 'prove'],
    ['does not wait past its hours', [{ type: 'pause', at: 9.5 * HOUR }], 9.6, 'wait 10'],
    ['starts a calculation at once', [unmet('start'), turn({ starts: [solve] })], 0, 'calculate'],
    ['but not past its hours', [turn({ starts: [solve] })], 10, 'exhausted hours'],
    ['nor twice', [turn({ starts: [solve] }), { type: 'calculation', ...solve }], 0, 'prove'],
    ['asks the reviewer once all holds', [met], 0, 'review reviewer'],
    ['but not with a failing check', [proof('x', 1), ruled('met')], 0, 'work'],
    ['nor with checks that write', [proof('x', 0, ['log']), ruled('met')], 0, 'work'],
    ['nor with a blocking finding', [proof('x'), ruled('met', { blocking: ['S1'] })], 0, 'work'],
    ['passes on an approval', [met, inspected(true)], 0, 'passed passed'],
    ['but not on one of older files', [met, inspected(true), drift], 0, 'prove'],
    ['goes on after a refusal', [met, inspected(false)], 0, 'work'],
    ['asks again after one bad answer', [proof('x'), unusable], 0, 'review supervisor'],
    ['but not after two', [proof('x'), unusable, unusable], 0, 'blocked unusable-answer'],
    [
      'waits for a person',
      [proof('x'), ruled('met', { needsPerson: '?' })],
      0,
      'blocked needs-person',
    ],
    ['tells the worker of restless files', [unmet('start'), drift, drift, drift], 1, 'work'],
  ])('%s', (_, events, hours, step) => expect(after(SUPERVISED, events, hours)).toBe(step));
});

describe('a limit', () => {
  const spent = turn({ tokens: { input: 99, output: 1 } });
  const stalled = [unmet('start'), turn(), unmet('start'), turn(), unmet('start')];
  const roomy = [extension({ rounds: 9 }), ...stalled];

  test.each([
    ['of rounds ends a run', TWO_ROUNDS, 1, 'exhausted rounds'],
    ['of rounds can be extended', [...TWO_ROUNDS, extension({ rounds: 3 })], 1, 'work'],
    ['of hours ends a run', ONE_ROUND, 10, 'exhausted hours'],
    ['of hours lets the last work be reviewed', [unmet('start'), turn()], 10, 'prove'],
    [
      'of hours outlasts more rounds',
      [...ONE_ROUND, extension({ rounds: 9 })],
      10,
      'exhausted hours',
    ],
    ['of hours can be extended', [...ONE_ROUND, extension({ hours: 11 })], 10, 'work'],
    ['of tokens ends a run', [spent, unmet('one')], 1, 'exhausted tokens'],
    ['of tokens can be extended', [spent, unmet('one'), extension({ tokens: 101 })], 1, 'work'],
    ['of stalls ends a run', roomy, 1, 'exhausted stalls'],
    ['of stalls lets a note through', [...roomy, note, unmet('start')], 1, 'work'],
    ['of stalls starts again with an extension', [...roomy, extension({ rounds: 9 })], 1, 'work'],
  ])('%s', (_, events, hours, step) => expect(after(SUPERVISED, events, hours)).toBe(step));
});

describe('a build', () => {
  const cutOff = [prompt, { type: 'cut-off', cause: 'interrupted' }];

  test.each([
    ['begins with the builder', [], 'work'],
    ['carries on a turn that was cut off', [cutOff], 'work'],
    ['is inspected once its proof passes', [turn(), proof('x')], 'review reviewer'],
    ['but not with no file changed', [turn(), proof('start')], 'work'],
    ['nor before the builder has had a note', [turn(), note, proof('x')], 'work'],
    ['ends with its rounds', [turn(), turn(), proof('x', 1)], 'exhausted rounds'],
    ['blocks on restless files', [turn(), drift, drift, drift], 'blocked files-changing'],
  ])('%s', (_, events, step) => expect(after(BUILD, events, 0)).toBe(step));
});
