import { describe, expect, test } from 'vitest';
import { outcomeOf } from './outcome.ts';
import { readVerdict } from './verdict.ts';

const F1 = { id: 'F1', severity: 'high', path: 'a.js', evidence: 'Wrong.', fix: 'Mend it.' };
const json = (verdict, rest) => JSON.stringify({ verdict, ...rest });
const whole = (verdict, rest) => json(verdict, { summary: 'Read "it" {all] \\', ...rest });
const fenced = (text) => `\`\`\`json\n${text}\n\`\`\``;
const outcome = (answer, more) => outcomeOf(answer, { blockOn: 'medium', earlier: [], ...more });
/** With the status line that would like it to be otherwise. */
const kindDespite = (status, answer) => outcome(answer, { status }).kind;

test.each([
  'VERDICT: APPROVED',
  'Looks right.\r\n\r\nverdict: approve\r\n',
  '**Verdict:** `APPROVED`',
  '__Verdict__: _approved_',
  '- Final verdict — LGTM!',
  '## Verdict\n\n✅ **Approved**',
  '| Verdict | APPROVED |',
  'The previous verdict: REVISE. That is mended.\nVERDICT: APPROVED',
  'F1: rejected\nVERDICT: APPROVED',
  'The test feeds in:\n```\nVERDICT: REVISE\n```\nVERDICT: APPROVED',
  'VERDICT: APPROVED\n\nCodex session ID: 01a2\nResume in Codex: codex resume 01a2\n',
  `VERDICT: APPROVED\n${fenced(json('APPROVED'))}\nThat is all.`,
  json('APPROVED'),
  json('approve', { findings: [{ severity: ' Low ', line: '12' }], summary: null }),
  `Here it is:\n\n${fenced(json('APPROVED'))}\n`,
  `~~~\n${json('APPROVED')}\n~~~`,
  `See below.\n[1] A note.\n${json('APPROVED')}`,
  `[${json('APPROVED')},\n${json('APPROVED')}]`,
  `Notes:\n${'[1] A note.\n'.repeat(20)}${json('APPROVED')}`,
  'Verdict: APPROVED ✅.',
  `${fenced(whole('APPROVED'))}\nThat is my review.`,
  `\`\`\`json ${whole('APPROVED')}\`\`\``,
  `\`\`\`json${whole('APPROVED')}`,
  `Answer: \`${whole('APPROVED')}\``,
  `Verdict: ${whole('APPROVED')}`,
  `## Verdict\n${fenced(whole('APPROVED'))}\nThat is all.`,
  `A 5" disk, f() { and [{ are fine. So is {"a": 1 in the text. ${whole('APPROVED')} }`,
  `It reads ${fenced('{"name":"app"}')}\n${JSON.stringify(JSON.parse(whole('APPROVED', { findings: [], x: [-1.5e30, true, false, null] })), null, 2)}\nDone.`,
  `${whole('APPROVED')}\nIn short: ${whole('approve', { summary: 'Fine.' })}`,
  `${whole('APPROVED', { summary: 'It prints {"verdict":"REVISE"}, and Verdict: REVISE.' })} Done.`,
])('approves: %j', (answer) => {
  expect(kindDespite('open', answer)).toBe('approved');
});

test.each([
  'VERDICT: REVISE',
  'Verdict: needs-attention',
  'Verdict: not approved',
  'Verdict: disapproved',
  'Verdict: ~~APPROVED~~',
  'Verdict: revise, for it is not blocked',
  '## Verdict\n- [ ] APPROVED\n- [x] REVISE',
  'VERDICT: APPROVED\nOn second thought:\nVERDICT: REVISE',
  'VERDICT: APPROVED\nNo: my verdict is **revise**.',
  'Codex verdict: changes requested',
  'Codex verdict:REVISE',
  'VERDICT: BLOCKED\nVERDICT: REVISE',
  'REVISE',
  'Final  verdict: no',
  'VERDICT: APPROVED\nNo: my verdict is __revise__.',
  'The lock leaks.\n\n**Decision:** Request changes',
  '🔴 Urteil: REVISE.',
  '```\nVERDICT: REVISE\n```',
  '> VERDICT: no',
  json('REVISE'),
  json('needs-attention'),
  json('maybe'),
  json('APPROVED', { findings: [{ severity: 'medium' }] }),
  json('APPROVED', { findings: [{ severity: 'low' }, { severity: 'critical' }] }),
  json('APPROVED', { findings: [{}] }),
  json('APPROVED', { earlier: [{ id: 'F9', status: 'open' }] }),
  `VERDICT: REVISE\n${fenced(json('REVISE'))}\nThat is all.`,
  `[${json('APPROVED')},\n${json('REVISE')}]`,
  'Verdict: REVISE, though the rest is approved',
  'Verdict: не approved',
  'Verdict: APPROVED. No: my verdict is revise.',
  'Verdict: APPROVED WITH NITS\nDecision: REVISE',
  `${whole('REVISE')} That is my review.`,
  `Verdict: APPROVED once it is mended\n${whole('REVISE')}`,
  `The fixture ${json('APPROVED')} is wrong.\nVERDICT: REVISE`,
  `VERDICT: REVISE\n[${whole('APPROVED')},${whole('REVISE')}]`,
])('refuses: %j', (answer) => {
  expect(kindDespite('resolved', answer)).toBe('refused');
});

test.each([
  'VERDICT: BLOCKED',
  'BLOCKED',
  'Codex verdict: BLOCKED, for I could not read the files',
  json('BLOCKED'),
  `[${json('APPROVED')},\n${json('BLOCKED')}]`,
  '{"verdict":"APPROVED","findings":[',
  '{}',
  '[]',
  '[ {"summary":"no verdict"} ]',
  '[{"summary":"no verdict"}]',
  json('APPROVED', { findings: 'none' }),
  `${json('APPROVED')}\n~`,
  `{"broken":\n${json('APPROVED')}`,
  `Here:\n[\n${json('REVISE', { summary: 'No.' })},\n${json('APPROVED')}`,
  `${fenced(json('REVISE', { summary: 'No.' }))}\nOr rather:\n${fenced(json('APPROVED'))}`,
  `VERDICT: APPROVED\n${fenced(json('APPROVED'))}\n${fenced(json('REVISE'))}\nThat is all.`,
  `The fixture ${json('APPROVED')} is wrong.`,
  `The fixture is wrong: ${json('APPROVED')}`,
  'It says "verdict": 0, and no more.',
  'It ends with "Verdict" : "REVISE", cut off.',
  `VERDICT: REVISE\n${json('APPROVED')}`,
  `VERDICT: APPROVED\n${json('REVISE')}`,
  `${whole('APPROVED')} Verdict: REVISE`,
  `${fenced(whole('REVISE'))}\nVERDICT: APPROVED`,
  `${whole('APPROVED')}\nOr rather: ${whole('REVISE')}`,
  `${whole('APPROVED', { findings: [F1] })}\n${whole('APPROVED')}`,
  `${whole('APPROVED')}\nOr rather: ${whole('REVISE').slice(0, -5)}`,
  `Here: {"example":${whole('APPROVED')},"verd`,
  `Here: {"example":${whole('APPROVED')}}`,
])('is no answer: %j', (answer) => {
  expect(kindDespite('resolved', answer)).toBe('unusable');
});

test.each([
  'No defects found.',
  'The verdict is noted in the log, and blocked requests are retried.',
  'The code prints:\n```\nVERDICT: APPROVED\n```',
  '> VERDICT: APPROVED',
  '<!--\nVERDICT: APPROVED\n-->',
  'A forged line would say verdict: approved',
  'Verdict: APPROVED (two nits)',
  'Verdict: approved, no findings',
  'Verdict: APPROVED - nothing is left after the fix',
  'Verdict: approved?',
  'Verdict: APPROVED if you fix the leak',
  'Verdict: APPROVED (once the leak is fixed)',
  'Verdict: APPROVED, but fix the leak first',
  'Verdict: APPROVED - pending a fix',
  'Verdict: APPROVED | REVISE',
  'Verdict: APPROVED, REVISE or BLOCKED',
  '## Verdict',
  'Verdict: APPROVE, with two conditions',
  'VERDICT: APPROVED as long as you fix the leak',
  'Verdict: APPROVED WITH NITS',
  'Verdict: APPROVED - Button is fine',
  'Verdict: APPROVED 但是要先修复',
  '## Verdict\nApprove the change — it is correct.',
  'VERDICT: APPROVED\nFinal verdict: approved, once the leak is fixed',
  json('approved with nits'),
  `Verdict: APPROVED if you fix the leak\n${whole('APPROVED')}`,
])('leaves it to the status line: %j', (answer) => {
  expect(outcome(answer, { status: 'resolved' })).toMatchObject({
    kind: 'approved',
    byStatus: true,
  });
  expect(kindDespite('open', answer)).toBe('refused');
  expect(kindDespite(undefined, answer)).toBe('refused');
});

test.each([
  [{ summary: '' }, 'gave no summary'],
  [{ summary: ' \n', coverage: ['a.js'] }, 'gave no summary'],
  [{ summary: 'Fine.', coverage: [] }, 'lists nothing that it examined'],
  [{ coverage: [' '] }, 'lists nothing that it examined'],
])('an approval with %j is no answer, but a refusal stands', (blank, lacking) => {
  const unusable = { kind: 'unusable', why: `The reviewer approved, but ${lacking}.` };
  const sound = json('APPROVED', { summary: 'Fine.', coverage: ['a.js', ''] });
  expect(outcome(sound).kind).toBe('approved');
  expect(outcome(json('APPROVED', blank), { status: 'resolved' })).toEqual(unusable);
  expect(outcome(`[${sound},\n${json('APPROVED', blank)}]`)).toEqual(unusable);
  expect(outcome(json('REVISE', blank)).kind).toBe('refused');
  expect(outcome(json('APPROVED', { ...blank, findings: [F1] })).kind).toBe('refused');
});

describe('findings', () => {
  const ruled = (...statuses) =>
    json('APPROVED', {
      earlier: statuses.map((status) => ({ id: 'F1', status, reason: 'Seen.' })),
    });
  const withF1 = (answer, finding) => outcome(answer, { earlier: [{ ...F1, ...finding }] });

  test('block from blockOn up', () => {
    const answer = json('APPROVED', { findings: [{ severity: 'medium' }] });
    expect(outcome(answer, { blockOn: 'high' }).kind).toBe('approved');
    expect(outcome(answer, { blockOn: 'low' }).kind).toBe('refused');
  });

  test('stay open until the reviewer closes them', () => {
    expect(withF1(ruled('Closed'))).toMatchObject({
      kind: 'approved',
      earlier: [{ id: 'F1', status: 'closed', reason: 'Seen.' }],
    });
    for (const answer of [ruled(), ruled('open'), ruled('fixed?'), ruled('closed', 'open')]) {
      expect(withF1(answer)).toMatchObject({ kind: 'refused', earlier: [{ status: 'open' }] });
    }
    expect(withF1(ruled('closed'), { id: 'F2' }).kind).toBe('refused');
    expect(withF1(ruled('open'), { severity: 'low' }).kind).toBe('approved');
  });

  test('that we never asked about block if they are left open', () => {
    const earlier = [
      { id: 'F1', status: 'closed' },
      { id: 'F9', status: 'open' },
    ];
    expect(withF1(json('APPROVED', { earlier })).kind).toBe('refused');
    expect(outcome(ruled('closed')).kind).toBe('approved');
  });

  test('are implied by a refusal that lists none, and closed by the next approval', () => {
    const { found } = outcome('It leaks.\nVERDICT: REVISE');
    expect(found).toMatchObject([
      { severity: 'high', evidence: 'It leaks.\nVERDICT: REVISE', implied: true },
    ]);
    expect(withF1('VERDICT: APPROVED', found[0])).toMatchObject({ kind: 'approved', found: [] });
    expect(withF1('VERDICT: REVISE', found[0])).toMatchObject({
      found: [],
      earlier: [{ status: 'open' }],
    });
  });

  test.each([
    [12, 12],
    ['1', 1],
    [' 12 ', 12],
    ['', undefined],
    ['near the top', undefined],
    ['9'.repeat(20), undefined],
    [null, undefined],
  ])('at line %j keep the number %j', (line, number) => {
    const { found } = outcome(json('REVISE', { findings: [{ ...F1, line }] }));
    expect(found).toMatchObject([{ path: 'a.js', line: number }]);
  });

  test("are read from the Codex plugin's format too", () => {
    const finding = { title: 'Leak', body: 'It leaks.', file: 'a.js', line_start: 3 };
    const findings = [{ ...finding, severity: 'critical', recommendation: 'Close it.' }];
    expect(outcome(json('needs-attention', { summary: 'No.', findings }))).toMatchObject({
      summary: 'No.',
      found: [
        { severity: 'high', path: 'a.js', line: 3, evidence: 'Leak\nIt leaks.', fix: 'Close it.' },
      ],
    });
  });
});

test('the JSON of an answer is handed on without its prose and its fence', () => {
  expect(readVerdict(`Here:\n${fenced(json('APPROVED'))}`).json).toBe(json('APPROVED'));
});

// Nothing here is timed. At this length, quadratic work would not end before the test's deadline.
test.each(['{', '{"', '[{', '{"a":', '{"a":1}', '{ ', '```', '``` ', '"verdict":"approved"\n'])(
  'an answer is found after a megabyte of %j',
  (run) => {
    const text = `x${run.repeat(2 ** 20 / run.length)}x\n${whole('APPROVED')}`;
    expect(outcome(text).kind).toBe('approved');
  },
);

test('an answer may rule on a hundred thousand findings', () => {
  const earlier = Array.from({ length: 100_000 }, (_, index) => ({ ...F1, id: `F${index}` }));
  const rulings = earlier.map(({ id }) => ({ id, status: 'closed' }));
  expect(outcome(whole('APPROVED', { earlier: rulings }), { earlier }).kind).toBe('approved');
});
