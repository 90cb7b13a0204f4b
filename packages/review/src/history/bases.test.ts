import { expect, test } from 'vitest';
import {
  approved,
  commits,
  historyOf,
  overridden,
  refused,
} from '../../../../test/review/histories.ts';
import { candidateBases } from './bases.ts';

/** The groups of candidates, each by the name of its round or its commit. */
const bases = (rounds, where) =>
  candidateBases(historyOf(rounds, where)).map((group) =>
    group.map(({ round, base }) => round?.name ?? base.commit ?? base.kind),
  );

test('a first round starts at the merge base, and at the empty tree only as a last resort', () => {
  expect(bases([])).toEqual([['base'], [], ['empty']]);
});

test("a later one may start at the branch's last round, or at an approval with that merge base", () => {
  const rounds = [approved('elsewhere', { branch: 'other' }), refused('r1'), refused('r2')];
  expect(bases(rounds)[0]).toEqual(['r2', 'elsewhere', 'base']);
});

test('a branch in a stack may start at the round on the commit below it', () => {
  const rounds = [refused('c1', { branch: 'low' })];
  expect(bases(rounds, { unmerged: commits('c2', 'c1') })[0]).toEqual(['c1', 'base']);
});

test.each([
  ['had another merge base', approved('r1', { mergeBase: 'root' })],
  ['a stranger signed', approved('r1', { isTrusted: false })],
  ['does not say where it began', approved('r1', { since: { kind: 'unknown' } })],
  [
    'paid a debt behind the merge base',
    approved('r1', { since: { kind: 'commit', commit: 'root' } }),
  ],
  ['is an override', overridden('r1')],
  ['refused unrelated work', refused('r1', { branch: 'other' })],
])('no diff starts at a round that %s', (_, round) => {
  expect(bases([round]).flat()).toEqual(['base', 'empty']);
});

test('refused content gets the same diff again', () => {
  const base = { kind: 'review', name: 'r1' };
  const [[first]] = candidateBases(historyOf([refused('r2', { on: 'now', base })]));
  expect(first).toEqual({ base });
});

test('with no merge base, it starts at an approved ancestor', () => {
  const rounds = [approved('c1', { branch: 'old' }), refused('c2', { branch: 'old' })];
  const where = { mergeBase: undefined, merged: [], unmerged: commits('c3', 'c2', 'c1') };
  expect(bases(rounds, where)).toEqual([['c1'], ['empty']]);
});

test('where nothing differs from the merge base, a round that began there is no start', () => {
  const rounds = [approved('root', { mergeBase: 'older' }), approved('r1')];
  expect(bases(rounds, { identities: [{ tree: 'base-tree' }] })).toEqual([['root'], ['empty']]);
});

test('it starts before the oldest owed override that the target has', () => {
  const rounds = [overridden('o1'), overridden('o2', { mergeBase: 'o1' })];
  const where = { branches: ['next'], mergeBase: 'o2', merged: commits('o2', 'o1', 'base') };
  expect(bases(rounds, where)).toEqual([['base'], ['base'], ['empty']]);
});

test('after a refusal that read an owed override, it may start at that refusal alone', () => {
  const rounds = [
    overridden('o1'),
    approved('unaware', { mergeBase: 'o1', branch: 'other' }),
    refused('r1', { mergeBase: 'o1', follows: ['o1'] }),
  ];
  const where = { mergeBase: 'o1', merged: commits('o1', 'base') };
  expect(bases(rounds, where)[0]).toEqual(['r1', 'base']);
});

test('it may start at a round that began before the subject, where that is the merge base', () => {
  const rounds = [refused('r1', { since: { kind: 'commit', commit: 'root' } })];
  expect(bases(rounds, { identities: [{ tree: 'base-tree' }] })[0]).toEqual(['r1']);
});
