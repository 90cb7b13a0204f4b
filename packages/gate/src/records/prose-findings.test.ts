import { expect, test } from 'vitest';
import { outcomeOf } from './outcome.ts';

const foundIn = (answer) => outcomeOf(answer, { blockOn: 'medium', earlier: [] }).found;

test.each([
  ['- [P1] It leaks — src/a.js:3\n  Close it.\n- [P3] A typo in b.js:9\n\nVERDICT: REVISE'],
  [
    'VERDICT: REVISE\r\n\r\n1. **High:** It leaks at `src/a.js:3`.\r\nClose it.\r\n2) Low – b.js line 9',
  ],
  [
    '## Checked\n- the tests\n### 1. [high] Leak\n- src/a.js:3\n- Close it.\n### 2. [nit] b.js:9\n\nVerdict: revise',
  ],
  ['High: src/a.js:3 leaks.\n```\n- Low: code\n```\nClose it.\n\nLow: b.js:9\n- Verdict: revise'],
])('each finding of a refusal in prose stands alone: %j', (answer) => {
  expect(foundIn(answer)).toMatchObject([
    { severity: 'high', path: 'src/a.js', line: 3, evidence: expect.stringContaining('Close it.') },
    { severity: 'low', path: 'b.js', line: 9, evidence: expect.not.stringMatching(/verdict/i) },
  ]);
});

test('an item with no severity is high, and the next approval closes it', () => {
  const found = foundIn('1. It leaks.\n2. High load breaks it.\nVERDICT: REVISE');
  const earlier = found.map((finding, at) => ({ id: `F${at + 1}`, ...finding }));

  expect(found).toMatchObject([
    { severity: 'high', evidence: 'It leaks.' },
    { severity: 'high', evidence: 'High load breaks it.' },
  ]);
  expect(outcomeOf('VERDICT: APPROVED', { blockOn: 'medium', earlier }).kind).toBe('approved');
});

test('a list changes no verdict', () => {
  const list = '- Low: one\n- Low: two\n';

  expect(outcomeOf(`${list}VERDICT: REVISE`, { blockOn: 'high', earlier: [] }).kind).toBe(
    'refused',
  );
  expect(foundIn(`${list}VERDICT: APPROVED`)).toEqual([]);
});
