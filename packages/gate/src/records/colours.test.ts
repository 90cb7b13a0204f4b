import { expect, test } from 'vitest';
import { parseRequest } from './request.ts';
import { readVerdict } from './verdict.ts';

const red = (text) => `\x1b[31m${text}\x1b[0m`;

test('colours that were copied from a terminal hide no field and no answer', () => {
  const lines = ['Review-Status: resolved', 'Review-Status: open', 'Answer: F1 fixed', '> Done.'];
  expect(parseRequest(lines.map(red).join('\n'))).toEqual({
    status: 'open',
    answers: [{ finding: 'F1', stance: 'fixed', text: 'Done.' }],
  });
});

test('colours hide no verdict', () => {
  expect(readVerdict(`${red('VERDICT:')} ${red('REVISE')}\n`).verdicts).toEqual(['refused']);
});
