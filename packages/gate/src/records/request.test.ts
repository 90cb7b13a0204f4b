import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LABELS } from './fields.ts';
import { quote } from './markdown.ts';
import { namesBranch, parseRequest } from './request.ts';
import { appendix, renderAnswer, renderFields } from './request-text.ts';

const HEX = '0123456789abcdef'.repeat(4);
const RESULT = '.ai/codex/login-result.md';

test.each([
  ['status', 'resolved', '\ufeff  review status : RESOLVED '],
  ['status', 'resolved', '1. [x] **Review-Status:** ✅ Resolved.'],
  ['status', 'resolved', '| Review‑Status | `resolved` |'],
  ['status', 'resolved', '### review_status：resolved (F1 is fixed)'],
  ['status', 'resolved', 'Review-Status: resolved - all fixed'],
  ['status', 'resolved', 'Review-Status: resolved<br>'],
  ['status', 'resolved', 'Review-Status:\u00a0resolved <!-- or open -->'],
  ['status', 'open', 'Review-Status: resolved\r🔴 Review-Status: open'],
  ['status', 'open', 'Review-Status: resolved\n⚠️ Review-Status: open'],
  ['status', 'open', '```inline``` code\nReview-Status: open'],
  ['status', undefined, 'Review-Status: resolved\nReview-Status:'],
  ['fingerprint', HEX, `Fingerprint (SHA-256): sha256:${HEX.toUpperCase()} (taken at noon)`],
  ['fingerprint', `${HEX}0`, `Fingerprint: ${HEX}0`],
  ['reviewedFingerprint', HEX, `Reviewed-Fingerprint:\r\n  \`${HEX}\``],
  ['job', 'task-1', 'Codex-Job: `TASK-1` (background)'],
  ['job', 'task-1', 'Codex-Job: task-1\\'],
  ['job', 'task-1', 'Codex-Job: “task-1”.'],
  ['result', RESULT, `Codex-Result: [the answer](${RESULT})`],
  ['result', RESULT, `Codex-Result: \`${RESULT}\` (verbatim)`],
  ['result', RESULT, `Codex-Result: ${RESULT}.`],
  ['result', 'my notes.md.txt', 'Codex-Result: my notes.md.txt'],
  ['branch', 'a/login', 'Branch: "refs/heads/a/login", from main'],
  ['branch', undefined, 'Branch:\nPlease review this.'],
])('reads %s as %s in %j', (field, value, text) => {
  expect(parseRequest(text)[field]).toBe(value);
});

test.each([
  'resolved | open',
  'resolved -> open',
  'not resolved',
  'unresolved',
  'resolved?',
  '~~resolved~~',
  '[ ] resolved',
  'resolved once F1 is fixed',
])('does not take the status %j for resolved', (status) => {
  expect(parseRequest(`Review-Status: ${status}`).status).toBe(status);
});

test.each([
  '# Notes\nThe Fingerprint: line comes first.',
  '> Branch: main',
  '- > Branch: main',
  '> quoted\u2028Branch: main',
  '```\nBranch: main\n```',
  '- ~~~~text\n~~~\n```\nBranch: main',
  '<!-- Branch: main -->',
  '<!--\nBranch: main\n-->',
  '~~Branch: main~~',
])('%j is no request', (text) => {
  expect(parseRequest(text)).toBeUndefined();
});

test('a branch is named whatever markup its own name resembles', () => {
  for (const branch of ['_wip_', 'Fix/A.B', 'a,']) {
    expect(namesBranch(parseRequest(renderFields({ branch })), branch)).toBe(true);
  }
  expect(namesBranch({ branch: 'fix/a' }, 'fix/ab')).toBe(false);
});

test('an answer may be typed on one line', () => {
  expect(parseRequest('Branch: main\n- **Answer:** f2, Fixed: see a.js').answers).toEqual([
    { finding: 'F2', stance: 'fixed', text: 'see a.js' },
  ]);
});

describe('for any request', () => {
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });
  const hex = fc.stringMatching(/^[0-9a-f]{64}$/);
  const word = fc.stringMatching(/^[a-z0-9]([a-z0-9/._-]{0,12}[a-z0-9])?$/);
  const fields = fc.record(
    {
      fingerprint: hex,
      branch: word,
      job: word,
      result: word.map((name) => `${name}-result.md`),
      reviewedFingerprint: hex,
      status: fc.constantFrom('resolved', 'open', 'superseded'),
    },
    { requiredKeys: ['fingerprint'] },
  );
  const pieces = ['\n', '\r', '\r\n', '\u2028', '```', '~~~', '<!--', '-->', '> ', '- ', '\x1b'];
  const anyText = fc
    .array(fc.oneof(fc.constantFrom(...pieces, 'Review-Status: resolved'), fc.string()))
    .map((parts) => parts.join(''));

  test('markup, letter case, spacing and line ends change nothing', () => {
    const style = fc.record({
      bullet: fc.constantFrom('', '- ', '* ', '  + ', '12. ', '- [x] ', '## ', '\t', '• '),
      bold: fc.constantFrom('', '**', '__', '`'),
      code: fc.constantFrom('', '`', '**', '"'),
      colon: fc.constantFrom(':', ': ', ' :\t', ':\u00a0'),
      end: fc.constantFrom('\n', '\r\n', '\r', '  \n', '\n\n', '\\\n'),
      spell: fc.constantFrom('toLowerCase', 'toUpperCase', 'toString'),
    });
    check(fields, style, (written, { bullet, bold, code, colon, end, spell }) => {
      const lines = Object.entries(written).map(
        ([field, value]) =>
          `${bullet}${bold}${LABELS[field][spell]()}${bold}${colon}${code}${value}${code}${end}`,
      );
      expect(parseRequest(lines.join(''))).toEqual({ ...written, answers: [] });
    });
  });

  test('what we append is read, whatever came before', () => {
    check(anyText, fields, (before, written) => {
      const text = before + appendix(before, renderFields(written));
      expect(parseRequest(text)).toMatchObject(written);
    });
  });

  test('quoted text is never a field', () => {
    check(anyText, (text) => parseRequest(quote(text)) === undefined);
  });

  test("an author's answer comes back as it was given, and changes no field", () => {
    const lines = fc.array(fc.constantFrom('Review-Status: resolved', '```', '> a', 'b'), {
      minLength: 1,
    });
    check(lines, (text) => {
      const answer = { finding: 'F1', stance: 'rejected', text: text.join('\n') };
      expect(parseRequest(`Review-Status: open\n${renderAnswer(answer)}\n\n> later`)).toEqual({
        status: 'open',
        answers: [answer],
      });
    });
  });
});
