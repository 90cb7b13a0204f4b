import { expect, test } from 'vitest';
import { approved, finding, refused } from '../../../../test/review/histories.ts';
import { hasNewAnswer, lineageOf } from './lineage.ts';

const following = (follows, rounds = follows) => lineageOf(follows, rounds, { lastFinding: 7 });
const answer = (text) => ({ finding: 'F1', stance: 'rejected', text });
const ruled = (id, status) => ({ ...finding(id), status, reason: `It is ${status}.` });

test('takes over what is open, with its ruling, and nothing that was closed', () => {
  const earlier = [ruled('F1', 'open'), ruled('F2', 'closed')];
  const round = refused('r2', { earlier, findings: [finding('F3')] });
  expect(following([round]).earlier).toMatchObject([
    { id: 'F1', ruling: 'It is open.' },
    { id: 'F3', ruling: undefined },
  ]);
});

test('a finding that comes by two ways is one, and another with its number gets a new one', () => {
  const other = refused('theirs', { findings: [finding('F1', { evidence: 'Something else.' })] });
  const { earlier, lastFinding } = following([refused('r1'), refused('r2'), other]);
  expect([earlier.map(({ id }) => id), lastFinding]).toEqual([['F1', 'F8'], 8]);
});

test('the count is the longest row of refusals, and an approval has none', () => {
  const rounds = [refused('a', { round: 2 }), refused('b'), approved('c', { round: 3 })];
  expect(following(rounds).refusals).toBe(2);
});

test('the last answer counts, and goes stale once a reviewer has ruled on it', () => {
  const first = refused('r1', { answers: [answer('At first.'), answer('On reflection.')] });
  const second = refused('r2', { follows: ['r1'], earlier: [ruled('F1', 'open')], findings: [] });
  const [fresh, stale] = [following([first]), following([second], [second, first])];

  expect(fresh.earlier[0].answer).toEqual(answer('On reflection.'));
  expect(stale.earlier[0].answer).toEqual({ ...answer('On reflection.'), isStale: true });
  expect([fresh, stale].map(hasNewAnswer)).toEqual([true, false]);
});
