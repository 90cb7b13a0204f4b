import { describe, expect, test } from 'vitest';
import {
  approved,
  commits,
  finding,
  historyOf,
  names,
  overridden,
  refused,
} from '../../../../test/review/histories.ts';
import { inherit, lastAuthor, owedOverrides, settledDisputes } from './history.ts';

function inherited(rounds, where, work = ['app.js']) {
  const { earlier, refusals } = inherit(historyOf(rounds, where), undefined, work);
  return { open: earlier.map(({ id }) => id), refusals };
}

const closed = (id, more) => ({ ...finding(id, more), status: 'closed', reason: 'Agreed.' });
const NOTHING = { open: [], refusals: 0 };

describe('findings and the count', () => {
  test.each([
    ['the same branch', {}, {}],
    ['a renamed branch', {}, { branches: ['renamed', 'change'] }],
    ['the same content on another branch', { on: 'now' }, { branches: ['other'] }],
    ['a branch that has the refused commit', {}, { branches: ['top'], unmerged: commits('r1') }],
    ['the same detached HEAD', { branch: undefined, head: 'base' }, { branches: [] }],
  ])('follow to %s', (_, fields, where) => {
    const rounds = [refused('r1', { round: 2, ...fields })];
    expect(inherited(rounds, where)).toEqual({ open: ['F1'], refusals: 2 });
  });

  test.each([
    ['another branch that edits the same file', {}, { branches: ['other'] }],
    ['the branch below', {}, { branches: ['low'], unmerged: commits('c1') }],
    ['new work once the target has it', {}, { branches: ['next'], merged: commits('r1', 'base') }],
    ['a branch, from a detached HEAD', { branch: undefined, head: 'base' }, {}],
    ['another detached HEAD', { branch: undefined, head: 'elsewhere' }, { branches: [] }],
    [
      'another worktree on that commit',
      { branch: undefined, head: 'base', worktree: 'a' },
      { branches: [], worktree: 'b' },
    ],
    ['anything, from a stranger', { isTrusted: false, on: 'now' }, { unmerged: commits('now') }],
  ])('do not follow to %s', (_, fields, where) => {
    expect(inherited([refused('r1', fields)], where)).toEqual(NOTHING);
  });

  test('the count starts again when the refused files no longer differ, and a reviewer still rules', () => {
    const rounds = [refused('r1', { round: 3 })];
    expect(inherited(rounds, {}, ['other.js'])).toEqual({ open: ['F1'], refusals: 0 });
  });

  test('the count goes on where the refused files are not on record', () => {
    expect(inherited([refused('r1', { files: undefined })], {}, ['other.js']).refusals).toBe(1);
  });

  test('a refused commit that a later one mended brings nothing', () => {
    const rounds = [refused('r1'), approved('r2', { follows: ['r1'], earlier: [closed('F1')] })];
    const where = { branches: ['top'], unmerged: commits('r2', 'r1') };
    expect(inherited(rounds, where)).toEqual(NOTHING);
  });

  test('a refused commit that was mended only on another branch still brings its finding', () => {
    const rounds = [refused('r1'), approved('r2', { follows: ['r1'], earlier: [closed('F1')] })];
    expect(inherited(rounds, { branches: ['top'], unmerged: commits('r1') }).open).toEqual(['F1']);
  });

  test("signing an old approval again does not drop the branch's findings", () => {
    expect(inherited([refused('r1'), approved('r2', { kind: 'reuse' })]).open).toEqual(['F1']);
  });

  test('in a run, what the worker closed is still open', () => {
    const byWorker = { follows: ['r1'], earlier: [closed('F1')], reviewer: { name: 'worker' } };
    const rounds = [refused('r1'), approved('r2', byWorker)];
    expect(inherited(rounds)).toEqual(NOTHING);
    expect(inherited(rounds, { worker: 'worker' }).open).toEqual(['F1']);
  });
});

describe('an override', () => {
  const owed = (rounds, where) => names(owedOverrides(historyOf(rounds, where)));
  const landed = { branches: ['next'], merged: commits('later', 'o1', 'base') };

  test.each([
    ['on its branch', {}, ['o1']],
    ['above its commit', { branches: ['top'], unmerged: commits('o1') }, ['o1']],
    ['once the target has its content', landed, ['o1']],
    [
      'where a shallow clone has only its commit',
      { ...landed, merged: commits('o1'), isShallow: true },
      ['o1'],
    ],
    ['on a branch that lacks it', { branches: ['other'] }, []],
    ['where only an older commit has its tree', { ...landed, merged: commits('base', 'o1') }, []],
  ])('%s, leaves these owed: %j', (_, where, expected) => {
    expect(owed([overridden('o1')], where)).toEqual(expected);
  });

  test('is made up for only by a trusted approval that follows it', () => {
    const rounds = [overridden('o1'), refused('r1', { follows: ['o1'] }), approved('elsewhere')];
    const approval = (isTrusted) => approved('r2', { follows: ['r1'], isTrusted });
    expect(owed(rounds, landed)).toEqual(['o1']);
    expect(owed([...rounds, approval(false)], landed)).toEqual(['o1']);
    expect(owed([...rounds, approval(true)], landed)).toEqual([]);
  });

  test('ends the count, and hands on its findings wherever it is owed', () => {
    const earlier = [{ ...finding('F1'), status: 'open', reason: '' }];
    const rounds = [refused('r1'), overridden('o1', { follows: ['r1'], earlier })];
    expect(inherited(rounds, landed)).toEqual({ open: ['F1'], refusals: 0 });
    expect(inherited(rounds, { branches: ['other'] })).toEqual(NOTHING);
  });
});

test.each([
  ['that the author rejected is settled', 'rejected', {}, 'app.js', ['Agreed.']],
  ['that the author fixed is not settled', 'fixed', {}, 'app.js', []],
  ['is not shown on another branch', 'rejected', { branches: ['other'] }, 'app.js', []],
  ['is not shown with a change to other files', 'rejected', {}, 'other.js', []],
])('a closed finding %s', (_, stance, where, file, rulings) => {
  const rounds = [
    refused('r1', { answers: [{ finding: 'F1', stance, text: 'Why.' }] }),
    approved('r2', { follows: ['r1'], earlier: [closed('F1')] }),
    approved('r3', { follows: ['r2'] }),
  ];
  const settled = settledDisputes(historyOf(rounds, where), [file]);
  expect(settled.map(({ ruling }) => ruling)).toEqual(rulings);
});

test("the author is that of the branch's last review, else of this content's", () => {
  const rounds = [
    approved('r1', { author: 'claude', on: 'now' }),
    approved('r2', { author: 'codex' }),
    approved('r3', { kind: 'skip' }),
  ];
  expect(lastAuthor(historyOf(rounds))).toBe('codex');
  expect(lastAuthor(historyOf(rounds, { branches: ['other'] }))).toBe('claude');
  expect(lastAuthor(historyOf(rounds.slice(1), { branches: ['other'] }))).toBeUndefined();
});
