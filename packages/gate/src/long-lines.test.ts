// Nothing here is timed. At this length, quadratic work takes so long that the tests would time out.
import { expect, test } from 'vitest';
import { parseConfig } from './config/load-config.ts';
import { parseRefLines } from './push/ref-lines.ts';
import { outcomeOf } from './records/outcome.ts';
import { parseRequest } from './records/request.ts';

const RUNS = [' ', '*', '_', '`', '-', '1', 'a', '[', ',', 'a:', 'verdict '];
const long = (run) => `x${run.repeat(Math.ceil(500_000 / run.length))}x`;

test.each(RUNS)('a line of half a million %j is read', (run) => {
  const starts = [
    '',
    'Branch: ',
    'Codex-Job: ',
    'Codex-Result: [',
    'Review-Status: ',
    'Answer: F1',
  ];
  const lines = [...starts.map((start) => start + long(run)), long(run).slice(1)];
  expect(parseRequest(`${lines.join('\n')}\n${long('`').slice(1)}`)).toBeDefined();

  const answer = `${long(run)}\nVerdict: approved${long(run)}\n"verdict"${long(run)}`;
  expect(outcomeOf(answer, { blockOn: 'medium', earlier: [] }).kind).toBe('refused');
  expect(outcomeOf(long(run), { blockOn: 'medium', earlier: [] }).kind).toBe('refused');
  expect(() => parseRefLines(long(run))).toThrow(/from git/);
  for (const key of ['summarize', 'timeout', 'maxRounds']) {
    expect(() => parseConfig(`review:\n  ${key}: "1${long(run)}"`)).toThrow(`review.${key}`);
  }
});

test('a config of many keys, or of deep brackets, is refused', () => {
  const keys = Array.from({ length: 20_000 }, (_, number) => `k${number}:`).join('\n');
  expect(() => parseConfig(keys)).toThrow(/unknown key "k0"/);
  expect(() => parseConfig(`proof: ${'['.repeat(20_000)}`)).toThrow(/^\.ship-gate\.yaml:1/);
});
