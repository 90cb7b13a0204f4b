import { expect, test } from 'vitest';
import { approved, finding, refused } from '../../../../test/review/histories.ts';
import { checkLimits } from './limits.ts';

const ANSWER = { finding: 'F1', stance: 'rejected', text: 'Why.' };

test.each([
  ['new content below the cap', 2, undefined, undefined, undefined],
  ['new content at the cap', 3, undefined, undefined, 'capped'],
  ['a new answer at the cap', 3, refused('r1'), ANSWER, 'capped'],
  ['refused content', 1, refused('r1'), undefined, 'unchanged'],
  ['refused content with a new answer', 1, refused('r1'), ANSWER, undefined],
  ['refused content with an old one', 2, refused('r1'), { ...ANSWER, isStale: true }, 'unchanged'],
  ['approved content', 0, approved('r1'), undefined, undefined],
])('the limits on %s', (_, refusals, same, answer, kind) => {
  const lineage = { refusals, earlier: [{ ...finding('F1'), answer }] };
  expect(checkLimits(lineage, same, 3)?.kind).toBe(kind);
});
