import { shipGateFix } from '@ship-gate/core';
import { describe, expect, test } from 'vitest';
import { APPROVED, at, codes, REVISE, receiptFor } from '../../../../test/helpers/records.ts';
import { parseConfig } from '../config/load-config.ts';
import { decide } from './decision.ts';
import { toDecision } from './gate-decision.ts';

const HERE = 'a'.repeat(64);
const OTHER = 'b'.repeat(64);
const TREE = 'c'.repeat(40);
const OTHER_TREE = 'd'.repeat(40);
const ME = 'ed25519:me';
const PROSE = 'I have read it all.';
const POLICY = { revision: 'origin/main', commit: 'e'.repeat(40) };
const F1 = { id: 'F1', severity: 'high', path: 'a.js', evidence: 'Wrong.', fix: 'Mend it.' };

function signed(name, { answer = APPROVED, content = HERE, request, receipt, ...rest } = {}) {
  return {
    name,
    file: `.ai/codex/${name}.md`,
    request: {
      fingerprint: content,
      reviewedFingerprint: content,
      branch: 'main',
      job: 'job-1',
      result: 'result.md',
      status: 'resolved',
      answers: [],
      ...request,
    },
    receipt: receiptFor(answer, { fingerprint: content, tree: TREE, signer: ME, ...receipt }),
    result: { text: answer },
    ...rest,
  };
}

const byHand = (name, parts) => ({
  ...signed(name, { job: { completedAt: at(12) }, ...parts }),
  receipt: undefined,
});
const pending = (request) => ({
  name: 'pending',
  file: '.ai/codex/pending.md',
  request: { answers: [], ...request },
  result: { problem: 'has no Codex-Result line' },
});
const override = (receipt) => ({
  ...signed('override', {
    receipt: { kind: 'override', outcome: 'overridden', reviewer: undefined, ...receipt },
  }),
  request: undefined,
});
/** A refusal that no longer blocks by its status. */
const refusal = (hour, { receipt, ...parts } = {}) =>
  signed('refusal', {
    answer: REVISE,
    request: { status: 'superseded' },
    receipt: { completedAt: at(hour), ...receipt },
    ...parts,
  });

function judge(reviews, { config = '', policy, editedAgents, ...identity } = {}) {
  return decide({
    identity: { fingerprint: HERE, aiCode: '', branch: 'main', ...identity },
    reviews,
    rules: { config: parseConfig(config), trusted: ['ed25519:teammate', ME], policy },
    editedAgents,
  });
}
const why = (...args) => codes(judge(...args));
const COMMIT = { fingerprint: undefined, tree: TREE, revision: 'HEAD' };

describe('what matches', () => {
  test('a signed approval, or one that Codex vouches for, opens the gate', () => {
    for (const review of [signed('login'), byHand('login')]) {
      expect(judge([review])).toEqual({ reasons: [], approval: review });
    }
  });

  test('no review, a review of other content and a review of a plan open nothing', () => {
    expect(why([])).toEqual(['not-reviewed']);
    expect(why([signed('old', { content: OTHER })])).toEqual(['not-reviewed']);
    expect(why([signed('plan', { receipt: { plan: 'PLAN.md' } })])).toEqual(['not-reviewed']);
  });

  test("a commit matches by the receipt's tree, whatever its own fingerprint", () => {
    expect(why([signed('crlf')], { ...COMMIT, fingerprint: OTHER })).toEqual([]);
    expect(why([signed('staged')], { revision: 'HEAD', tree: OTHER_TREE })).toEqual([
      'not-reviewed',
    ]);
  });

  test('with no signed tree, a commit matches by its own fingerprint alone', () => {
    const review = byHand('login', { request: { tree: TREE, fingerprint: undefined } });
    expect(why([review], { tree: OTHER_TREE })).toEqual([]);
    expect(why([review], COMMIT)).toEqual(['not-reviewed']);
    expect(why([signed('late', { receipt: { tree: undefined } })], { tree: TREE })).toEqual([]);
  });

  test('a trusted receipt is enough by itself, but a request on disk must agree with it', () => {
    expect(why([{ ...signed('bare'), request: undefined, result: undefined }])).toEqual([]);
    expect(why([signed('old', { request: { status: 'superseded' } })])).toEqual([
      'unresolved-request',
    ]);
    expect(why([byHand('old', { request: { status: 'superseded' } })])).toEqual(['not-reviewed']);
  });

  test("a request cannot point another content's receipt at this one", () => {
    const request = { fingerprint: HERE, reviewedFingerprint: HERE };
    expect(why([signed('old', { content: OTHER, request })])).toEqual(['not-reviewed']);
  });

  test('a working tree whose raw bytes are those of an approved commit is approved', () => {
    const ofCommit = signed('commit', { content: OTHER, receipt: { commit: POLICY.commit } });
    expect(why([ofCommit], { tree: TREE })).toEqual([]);
    expect(why([ofCommit], { tree: OTHER_TREE })).toEqual(['not-reviewed']);
  });

  test('the review of a commit is named before that of a working tree', () => {
    const ofCommit = signed('commit', { receipt: { commit: POLICY.commit, completedAt: at(1) } });
    expect(judge([signed('disk'), ofCommit], COMMIT).approval.name).toBe('commit');
  });

  test('a receipt binds the code in .ai, unless it is of format 1', () => {
    const review = signed('login', { receipt: { aiCode: { disk: 'crlf', git: 'lf' } } });
    expect(why([review], { aiCode: 'crlf' })).toEqual([]);
    expect(why([review], { ...COMMIT, aiCode: 'lf' })).toEqual([]);
    expect(why([review], { aiCode: 'edited', tree: TREE })).toEqual(['not-reviewed']);
    expect(why([review], { ...COMMIT, aiCode: 'edited' })).toEqual(['not-reviewed']);
    expect(why([signed('old')], { aiCode: 'edited' })).toEqual([]);
  });

  test('one sound review is enough, and with none the latest is explained', () => {
    const newer = signed('newer', { receipt: { completedAt: at(13), signer: 'ed25519:x' } });
    const undated = byHand('undated', { job: { problem: 'Gone.' } });
    expect(judge([newer, signed('sound')]).approval.name).toBe('sound');
    expect(why([signed('older', { request: { job: 'job-2' } }), newer])).toEqual([
      'signer-untrusted',
    ]);
    expect(why([newer, undated])).toEqual(['signer-untrusted']);
    expect(why([undated, newer])).toEqual(['signer-untrusted']);
  });
});

describe('unresolved requests', () => {
  test.each([
    ['on this branch', { branch: 'main', fingerprint: OTHER }, 'has no answer yet'],
    ['on no branch', { fingerprint: OTHER, status: 'open' }, 'is still open'],
    ['about this content', { branch: 'other', fingerprint: HERE }, 'has no answer yet'],
    ['with an unknown status', { status: 'done' }, 'has the unknown status "done"'],
    ['with an answer and no status', { result: 'r.md' }, 'has no Review-Status line'],
  ])('one %s shuts the gate', (_, request, state) => {
    expect(judge([signed('login'), pending(request)]).reasons).toEqual([
      {
        code: 'unresolved-request',
        message: `.ai/codex/pending.md ${state}`,
        fix: shipGateFix('review'),
      },
    ]);
  });

  test("another branch's does not, nor a superseded one", () => {
    const other = pending({ branch: 'other', fingerprint: OTHER });
    expect(why([signed('login'), other, pending({ status: 'superseded' })])).toEqual([]);
    expect(why([signed('login'), other], { branch: undefined })).toEqual([]);
  });

  test('a signed refusal blocks only the content that it refused', () => {
    const other = refusal(13, { content: OTHER, request: { status: 'open' } });
    expect(why([signed('login'), other])).toEqual([]);
  });

  test('after the last round, the fix is for a person', () => {
    const fix = (receipt, answer = REVISE) => {
      const last = signed('last', { answer, request: { status: 'open' }, receipt });
      return judge([pending({}), last]).reasons[0].fix;
    };
    expect(fix({ round: 2 })).toEqual(shipGateFix('review'));
    expect(fix({ round: 3 }, APPROVED).needsPerson).toBe(false);
    expect(fix({ round: 3 })).toMatchObject({
      command: 'ship-gate review --another-round',
      needsPerson: true,
    });
  });
});

describe('a review with one flaw', () => {
  const edited = { fingerprint: OTHER, reviewedFingerprint: OTHER };
  test.each([
    [
      'fingerprint-mismatch',
      /no Reviewed/,
      byHand,
      { request: { reviewedFingerprint: undefined } },
    ],
    ['fingerprint-mismatch', /not its/, byHand, { request: { fingerprint: OTHER } }],
    ['fingerprint-mismatch', /not its/, byHand, { request: { reviewedFingerprint: OTHER } }],
    ['fingerprint-mismatch', /its receipt/, signed, { request: edited }],
    ['result-missing', /is blank/, byHand, { result: { problem: 'is blank' } }],
    ['job-unproven', /pasted text/, byHand, { request: { job: undefined } }],
    ['job-unproven', /It failed/, byHand, { job: { problem: 'It failed.' } }],
    ['job-unproven', /no receipt/, byHand, { job: undefined }],
    ['job-unproven', /after it was signed/, signed, { receipt: { signer: undefined } }],
    ['job-unproven', /another job/, signed, { request: { job: 'job-2' } }],
    ['job-unproven', /another job/, signed, { receipt: { job: undefined } }],
    ['signer-untrusted', /ed25519:x/, signed, { receipt: { signer: 'ed25519:x' } }],
    ['not-approved', /refused.*what it found/, byHand, { answer: REVISE }],
    ['not-approved', /answer F1/, signed, { answer: REVISE, receipt: { findings: [F1] } }],
    ['not-approved', /no answer that/, byHand, { answer: 'VERDICT: BLOCKED' }],
    ['not-approved', /F1/, signed, { receipt: { earlier: [{ ...F1, status: 'open' }] } }],
  ])('%s: %s', (code, message, make, parts) => {
    expect(judge([make('login', parts)])).toMatchObject({
      approval: undefined,
      reasons: [
        {
          code,
          message: expect.stringMatching(message),
          fix: shipGateFix('review'),
        },
      ],
    });
  });

  test('a result that is not the signed one', () => {
    const review = signed('login', { result: { text: `${APPROVED}\nAnd more.` } });
    expect(why([review])).toEqual(['job-unproven']);
  });

  test("a receipt's job may be in capitals", () => {
    expect(why([signed('login', { receipt: { job: 'JOB-1' } })])).toEqual([]);
  });

  test('the status line decides prose, but does not undo a signed refusal', () => {
    expect(why([byHand('login', { answer: PROSE }), signed('l', { answer: PROSE })])).toEqual([]);
    const turned = [signed('login', { answer: PROSE, receipt: { outcome: 'refused' } })];
    expect(judge(turned).reasons).toMatchObject([
      {
        code: 'not-approved',
        fix: { command: 'ship-gate consume .ai/codex/login.md', needsPerson: false },
      },
    ]);
    expect(judge(turned, { policy: POLICY }).reasons).toMatchObject([
      { code: 'not-approved', fix: { command: 'ship-gate review --policy origin/main' } },
    ]);
  });

  test('a stricter blockOn holds against an older approval', () => {
    const review = signed('login', { receipt: { findings: [{ ...F1, severity: 'low' }] } });
    expect(why([review])).toEqual([]);
    expect(why([review], { config: 'review: { blockOn: low }' })).toEqual(['not-approved']);
  });

  test("the proof must be the config's own", () => {
    const config = 'proof: npm test';
    const fixes = (review, policy) =>
      judge([review], { config, policy })
        .reasons.filter(({ code }) => code === 'proof-missing')
        .map(({ fix }) => fix.command);
    expect(fixes(signed('login', { receipt: { proof: 'npm test' } }))).toEqual([]);
    expect(fixes(signed('login', { receipt: { proof: 'true' } }))).toEqual(['ship-gate review']);
    expect(fixes(signed('login'))).toEqual(['ship-gate review']);
    expect(fixes(byHand('login'))).toEqual(['ship-gate review']);
    expect(fixes(byHand('login'), POLICY)).toEqual(['ship-gate review --policy origin/main']);
    expect(why([signed('login', { receipt: { proof: 'no longer asked for' } })])).toEqual([]);
  });
});

describe('a refusal of the same content', () => {
  test('shuts the gate unless it came before the approval', () => {
    expect(why([signed('login'), refusal(13)])).toEqual(['refused-later']);
    expect(why([signed('login'), refusal(12)])).toEqual(['refused-later']);
    expect(why([signed('login'), refusal(11)])).toEqual([]);
    expect(why([signed('login'), refusal(13, { content: OTHER })])).toEqual([]);
    expect(why([refusal(13)])).toEqual(['not-approved']);
  });

  test('stands when its result is rewritten, or its result and request are deleted', () => {
    const rewritten = refusal(13, { result: { text: APPROVED } });
    const bare = { ...refusal(13), request: undefined, result: { problem: 'is gone' } };
    expect(why([signed('login'), rewritten])).toEqual(['refused-later']);
    expect(why([signed('login'), bare])).toEqual(['refused-later']);
  });

  test('reaches a commit by its tree, or by the bytes that were approved', () => {
    const sameTree = refusal(13, { content: OTHER });
    const sameBytes = refusal(13, { receipt: { tree: undefined } });
    expect(why([signed('login'), sameTree], COMMIT)).toEqual(['refused-later']);
    expect(why([signed('login'), sameBytes], COMMIT)).toEqual(['refused-later']);
  });

  test("is dated by Codex's records where it has no receipt", () => {
    const request = { status: 'superseded' };
    const old = (hour) => byHand('no', { answer: REVISE, request, job: { completedAt: at(hour) } });
    expect(why([byHand('login'), old(13)])).toEqual(['refused-later']);
    expect(why([byHand('login'), old(11)])).toEqual([]);
  });

  test('counts as the later one if nothing dates it, until it is superseded', () => {
    const undated = (status) =>
      byHand('no', { answer: REVISE, request: { status }, job: { problem: 'Gone.' } });
    const backdated = { ...refusal(1, { receipt: { signer: undefined } }), request: undefined };
    expect(why([signed('login'), undated('resolved')])).toEqual(['refused-later']);
    expect(why([signed('login'), backdated])).toEqual(['refused-later']);
    expect(why([signed('login'), undated('superseded')])).toEqual([]);
  });

  test('a later round that could not review is no refusal', () => {
    const later = byHand('later', { answer: 'VERDICT: BLOCKED', job: { completedAt: at(13) } });
    expect(why([signed('login'), later])).toEqual([]);
  });
});

describe('an override', () => {
  test('opens the gate over a refusal and an open request, and says who and why', () => {
    const person = override({ confirmed: { by: 'Test' }, summary: 'The site is down.' });
    const decision = toDecision(HERE, judge([refusal(13), pending({}), person]));
    expect(decision).toMatchObject({
      open: true,
      reasons: [],
      openedBy: { kind: 'override', by: 'Test', summary: 'The site is down.' },
    });
    expect(why([person], COMMIT)).toEqual([]);
  });

  test('gives way to an approval of the same content, even an older one', () => {
    expect(judge([override({ completedAt: at(13) }), signed('login')]).approval.name).toBe('login');
  });

  test('needs a trusted signature', () => {
    expect(why([override({ signer: 'ed25519:x' })])).toEqual(['signer-untrusted']);
    expect(why([override({ signer: undefined })])).toEqual(['signer-untrusted']);
  });

  test('covers no other content, even with a request of its name that says so', () => {
    const old = override({ fingerprint: OTHER });
    const request = { fingerprint: HERE, status: 'superseded', answers: [] };
    expect(why([old])).toEqual(['not-reviewed']);
    expect(why([{ ...old, request }])).toEqual(['not-reviewed']);
  });
});

describe('under a policy', () => {
  const relying = (reliance) =>
    signed('login', { receipt: { reliesOn: { ...signed('').receipt.reliesOn, ...reliance } } });
  const underPolicy = (reliance, config, editedAgents) =>
    judge([relying(reliance)], { config, policy: POLICY, editedAgents }).reasons.map(
      ({ code, message }) => `${code}: ${message}`,
    );
  const local = { name: 'local', command: ['node', 'r.mjs'] };
  const LOCAL = 'agents: { local: { command: [node, r.mjs] } }';
  const STRICT = 'agents: { codex: { model: large, effort: high } }';
  const codex = (settings) => ({ reviewers: [{ name: 'codex', ...settings }] });

  test('only signed reviews count', () => {
    expect(why([signed('login')], { policy: POLICY })).toEqual([]);
    expect(why([byHand('login')], { policy: POLICY })).toEqual(['job-unproven']);
  });

  test.each([
    ['local is not one of', { reviewers: [{ name: 'claude' }, local] }, LOCAL],
    ['did not run with model large', codex({ model: 'large', effort: 'high' }), STRICT, 'model'],
    ['did not run with effort high', codex({ model: 'large', effort: 'high' }), STRICT, 'effort'],
    ['reviewed its own work', codex({ sameVendor: true }), 'review: { allowSameVendor: true }'],
    ['a.js was not shown', { summarized: ['yarn.lock', 'a.js'] }, 'review: { summarize: "*" }'],
    ['a.md was skipped', { skipped: ['a.md'] }, 'review: { skipPaths: "*.md" }'],
    ['carried over', { carriedOver: true }, 'review: { carryOverRebase: true }'],
  ])('"%s" is refused unless the policy allows it', (message, reliance, config, setting) => {
    expect(underPolicy(reliance, config)).toEqual([]);
    const found = setting
      ? underPolicy(codex({ ...reliance.reviewers[0], [setting]: 'small' }), config)
      : underPolicy(reliance, '');
    expect(found).toEqual([expect.stringMatching(`^outside-policy: origin/main .*${message}`)]);
  });

  test.each([
    ['another command', { ...local, command: ['node', 'mine.mjs'] }],
    ["a command under a vendor's name", { name: 'codex', command: ['true'] }],
    ['a name that the policy lacks', { name: 'mine' }],
    ['the name of an inherited property', { name: 'constructor' }],
  ])('a reviewer with %s is refused', (_, reviewer) => {
    expect(underPolicy({ reviewers: [reviewer] }, LOCAL)).toHaveLength(1);
  });

  test('a reviewer whose program the change edits is refused', () => {
    expect(underPolicy({ reviewers: [local] }, LOCAL, ['local'])).toHaveLength(1);
    expect(underPolicy(codex({ model: 'any' }), LOCAL, ['local'])).toEqual([]);
  });

  test('a review that starts in another history is refused', () => {
    const review = signed('login', { startsOutside: true });
    expect(judge([review], { policy: POLICY }).reasons).toMatchObject([
      { code: 'outside-policy', message: expect.stringContaining('from another history') },
    ]);
  });

  test('no glob spares the config from review', () => {
    const config = 'review: { skipPaths: "**", summarize: "**" }';
    expect(underPolicy({ skipped: ['.ship-gate.yaml'] }, config)).toHaveLength(1);
    expect(underPolicy({ summarized: ['.ship-gate.yaml'] }, config)).toHaveLength(1);
  });

  test('with no policy, the config at the time of the review stands', () => {
    expect(why([relying({ reviewers: [local], carriedOver: true })])).toEqual([]);
  });
});

test('a decision is open only with an approval and no reason', () => {
  const open = (judgement) => toDecision(HERE, judgement).open;
  expect(open(judge([signed('login'), pending({})]))).toBe(false);
  expect(open({ reasons: [] })).toBe(false);
  expect(toDecision(HERE, judge([byHand('login')]))).toEqual({
    open: true,
    fingerprint: HERE,
    reasons: [],
    changes: [],
    openedBy: {
      name: 'login',
      kind: 'review',
      subject: 'working-tree',
      by: 'codex',
      sameVendor: false,
      named: [],
      since: { kind: 'unknown' },
    },
  });
  const reviewers = [{ name: 'claude' }, { name: 'codex', sameVendor: true }];
  const review = signed('login', { receipt: { reliesOn: { reviewers } } });
  expect(toDecision(HERE, judge([review])).openedBy).toMatchObject({
    by: 'codex',
    sameVendor: true,
    since: { kind: 'empty' },
  });
});
