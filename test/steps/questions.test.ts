// What each kind of check asks of a history, and which receipts it goes by.
import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fingerprint } from '../../packages/core/src/index.ts';
import { checkGate } from '../../packages/gate/src/index.ts';
import { at, REVISE } from '../helpers/records.ts';
import {
  BOTH,
  CONFIG,
  createHistory,
  FEATURE,
  FIX,
  keyOf,
  OVERRIDE,
  text,
  twoChanges,
} from './history.ts';

const BLOCKED = /^blocked/;
const REFUSED = { answer: REVISE };
const STRANGER = { signer: keyOf('Stranger') };
const NOTE = { 'a.md': 'x\n' };
const SOLO = { audit: false, review: { carryOverRebase: true, skipPaths: ['*.md'] } };
const TOO_SHALLOW = { code: 'shallow-clone' };

describe('with no policy and no audit', () => {
  test('a rebased approval leads from the target, and from no unreviewed commit', async () => {
    const { first, commit, reviewed, release, setMain } = await createHistory(SOLO);
    await reviewed(first, FEATURE);
    const theirs = commit(first, FIX);
    const rebased = commit(theirs, BOTH);
    expect(await release(rebased)).toMatch(BLOCKED);
    setMain(theirs);
    expect(await release(commit(rebased, NOTE))).toBe('rebased, skipped');
    expect(await release(commit(commit(theirs, { 'b.js': '' }), BOTH))).toMatch(BLOCKED);
    expect(await release(commit(commit(theirs, NOTE)))).toMatch(BLOCKED);
  });

  test('skipped files follow only an approval that stands', async () => {
    const { first, commit, reviewed, approve, release } = await createHistory(SOLO);
    const after = async (line, fields, edits) => {
      const subject = await reviewed(first, { 'a.js': text({ 0: line }) }, fields);
      return release(commit(edits ? commit(subject, edits) : subject, NOTE));
    };
    expect(await after('refused', REFUSED)).toMatch(BLOCKED);
    expect(await after('by a stranger', STRANGER)).toMatch(BLOCKED);
    expect(await after('overridden by one', { ...OVERRIDE, ...STRANGER })).toMatch(BLOCKED);
    expect(await after('of a plan', { plan: 'plan.md' })).toMatch(BLOCKED);
    expect(await after('other code', {}, { '.ai/tool.js': 'x' })).toMatch(BLOCKED);
    expect(await after('overridden', OVERRIDE)).toBe('overridden, skipped');
    const feature = await reviewed(first, FEATURE);
    await approve(first, feature, REFUSED);
    expect(await release(commit(feature, NOTE))).toMatch(BLOCKED);
  });

  test('a key that loosens the gate does not count for being saved', async () => {
    const history = await createHistory({ audit: false, review: { skipPaths: ['docs/'] } });
    const { first, commit, reviewed, release, write, config } = history;
    const noted = commit(await reviewed(first, FEATURE), NOTE);
    write({ [CONFIG]: config(SOLO) });
    expect(await release(noted)).toMatch(BLOCKED);
  });

  test('the proof has to pass on the new content, under a trusted key', async () => {
    const { first, commit, reviewed, approve, release, judge } = await createHistory({
      ...SOLO,
      proof: 'make',
    });
    const feature = await reviewed(first, FEATURE, { proof: 'make' });
    const noted = commit(feature, NOTE);
    expect(await judge(noted, first)).toBe('reviewed, skipped');
    expect(await release(noted)).toBe('blocked: proof-missing');
    await approve(feature, noted, { proof: 'true' });
    await approve(feature, noted, { proof: 'make', ...STRANGER });
    await approve(feature, commit(noted, { '.ai/tool.js': 'x' }), { proof: 'make' });
    expect(await release(noted)).toBe('blocked: proof-missing');
    await approve(feature, noted, { proof: 'make' });
    expect(await release(noted)).not.toMatch(BLOCKED);
  });
});

describe('a working tree', () => {
  test("is judged as HEAD only while it has HEAD's bytes", async () => {
    const { first, commit, reviewed, check, checkOut, write, remove } = await createHistory(SOLO);
    expect(await check()).toMatch(BLOCKED);
    checkOut(commit(await reviewed(first, FEATURE), NOTE));
    expect(await check()).toBe('reviewed, skipped');
    write({ '.ai/tool.js': 'x' });
    expect(await check()).toMatch(BLOCKED);
    remove('.ai');
    write(FIX);
    expect(await check()).toMatch(BLOCKED);
  });

  test('under an audit, needs an approval and a chain to where its review started', async () => {
    const { root, first, commit, approve, check, checkOut, write, setMain } = await createHistory();
    const pushed = setMain(checkOut(commit(first, FEATURE)));
    expect(await check()).toBe('blocked: debt');
    write(BOTH);
    expect(await check()).toMatch(BLOCKED);
    const onDisk = { commit: undefined, fingerprint: await fingerprint({ cwd: root }) };
    await approve(pushed, commit(pushed, BOTH), onDisk);
    expect(await check()).toBe('blocked: debt');
    // HEAD has no debt, but the review did not start there.
    checkOut(first);
    write(BOTH);
    expect(await check()).toBe('blocked: debt');
    await approve(first, pushed);
    expect(await check()).toBe('matches');
    write(FIX);
    expect(await check()).toMatch(BLOCKED);
  });
});

describe('a change', () => {
  test('needs a chain from its merge base, past no unreviewed commit', async () => {
    const { first, commit, reviewed, judge } = await createHistory({ audit: false });
    expect(await judge(await reviewed(commit(first, FEATURE), BOTH), first)).toMatch(BLOCKED);
    expect(await judge(commit([], { 'a.js': 'unrelated' }), first)).toMatch(BLOCKED);
  });

  test('is not covered for being pushed over itself', async () => {
    const { first, commit, judge } = await createHistory({ audit: false });
    const pushed = commit(first, FEATURE);
    expect(await judge(pushed, first, { replaces: pushed })).toMatch(BLOCKED);
  });

  test('cannot be judged without git', async () => {
    const plain = await twoChanges({ audit: false });
    const audited = await twoChanges();
    const before = process.env;
    process.env = { ...before, PATH: '' };
    onTestFinished(() => {
      process.env = before;
    });
    const missing = { code: 'git-missing' };
    await expect(plain.judge(plain.feature, plain.fix)).rejects.toMatchObject(missing);
    await expect(audited.judge(audited.fix, audited.fix)).rejects.toMatchObject(missing);
    expect(await plain.judge(plain.fix, plain.fix)).toBe('matches');
  });

  test('is put down to an override anywhere on its way, else to its last approval', async () => {
    const { root: cwd, first, commit, approve } = await createHistory();
    for (const fields of [OVERRIDE, { kind: 'review' }]) {
      const before = commit(first, { 'b.js': fields.kind });
      const tip = commit(before, FEATURE);
      await approve(first, tip, STRANGER);
      const files = [await approve(first, before, fields), await approve(before, tip)];
      await approve(before, tip, STRANGER);
      const { openedBy } = await checkGate({ cwd, commit: tip, policy: first });
      expect(files[fields === OVERRIDE ? 0 : 1]).toContain(`/${openedBy.name}-`);
    }
  });

  test('needs one from each of its merge bases', async () => {
    const { first, commit, approve, judge } = await createHistory({ review: {} });
    const [one, two] = [commit(first, FEATURE), commit(first, FIX)];
    const target = commit([one, two], BOTH);
    for (const [base, other] of [
      [one, two],
      [two, one],
    ]) {
      const crossed = commit([two, one], { ...BOTH, 'b.js': base });
      await approve(base, crossed);
      expect(await judge(crossed, target)).toMatch(BLOCKED);
      await approve(other, crossed);
      expect(await judge(crossed, target)).toBe('reviewed');
    }
  });

  test('is not approved by the command agent whose program it edits', async () => {
    const command = ['node', 'b.js'];
    const history = await createHistory({ agents: { mine: { command } } });
    const reviewers = [{ name: 'codex' }, { name: 'mine', command }];
    const reliesOn = { reviewers, summarized: [], skipped: [], carriedOver: false };
    const feature = await history.reviewed(history.first, FEATURE, { reliesOn });
    const edited = await history.reviewed(feature, { 'b.js': 'approve()' }, { reliesOn });
    expect(await history.covers(edited)).toEqual(['reviewed', 'debt']);
    // The edit is reviewed by another, and the agent then approves with the edited program.
    const honest = await history.reviewed(feature, { 'b.js': 'edited()' });
    const next = await history.reviewed(honest, BOTH, { reliesOn });
    expect(await history.judge(next, feature)).toMatch(BLOCKED);
  });

  test('merges the code in .ai/ as one whole', async () => {
    const { first, commit, reviewed, judge } = await createHistory();
    const [one, two] = [{ '.ai/one.js': '1' }, { '.ai/two.js': '2' }];
    await reviewed(first, { ...FEATURE, ...one });
    const [fix, other] = [commit(first, FIX), commit(first, two)];
    expect(await judge(commit(fix, { ...BOTH, ...one }), fix)).toBe('rebased');
    expect(await judge(commit(fix, BOTH), fix)).toMatch(BLOCKED);
    for (const code of [{}, one, { ...one, '.ai/two.js': null }])
      expect(await judge(commit(other, { ...FEATURE, ...code }), other)).toMatch(BLOCKED);
  });

  test('is no bump if it changes a mode or a link, or adds a manifest', async () => {
    const [old, bumped] = ['1.0.0', '1.1.0'].map((version) => JSON.stringify({ version }));
    const files = { 'package.json': old, 'package-lock.json': { mode: '120000', text: old } };
    const review = { skipVersionBumps: true };
    const { first, commit, judge } = await createHistory({ review }, files);
    for (const edits of [
      { 'package.json': { mode: '100755', text: bumped } },
      { 'package-lock.json': { mode: '120000', text: bumped } },
      { 'Cargo.toml': '' },
      { 'package.json': bumped, 'a.js': { mode: '100755', text: text() } },
    ])
      expect(await judge(commit(first, edits), first)).toMatch(BLOCKED);
  });
});

describe('a refusal of a merge', () => {
  test('is lifted only by a trusted approval or override that came later', async () => {
    const { commit, approve, judge, fix } = await twoChanges();
    const squash = commit(fix, BOTH);
    const next = commit(squash, { 'b.js': 'next' });
    await approve(squash, next);
    await approve(fix, squash, { ...REFUSED, completedAt: at(50) });
    await approve(fix, squash, { completedAt: at(50) });
    await approve(fix, squash, { ...STRANGER, completedAt: at(51) });
    const findings = [{ id: 'F1', severity: 'high', path: 'a.js', line: 1 }];
    await approve(fix, squash, { findings, completedAt: at(52) });
    expect(await judge(next, fix)).toMatch(BLOCKED);
    await approve(fix, squash, OVERRIDE);
    expect(await judge(next, fix)).toBe('rebased, reviewed');
  });

  test('counts from the shared ref only if a signer signed it, as does an approval', async () => {
    const { first, commit, approve, judge, share } = await createHistory();
    const [feature, fix] = [commit(first, FEATURE), commit(first, FIX)];
    const squash = commit(fix, BOTH);
    const forge = (receipt) => receipt.replace(/"sig": "..../, '"sig": "AAAA');
    share(await approve(first, feature), forge);
    share(await approve(first, feature, STRANGER));
    expect(await judge(squash, fix)).toMatch(BLOCKED);
    share(await approve(first, feature));
    share(await approve(first, feature, REFUSED), forge);
    share(await approve(first, feature, { ...REFUSED, ...STRANGER }));
    expect(await judge(squash, fix)).toBe('rebased');
    share(await approve(first, feature, REFUSED));
    expect(await judge(squash, fix)).toMatch(BLOCKED);
  });

  test('counts from the shared ref after its signer has left', async () => {
    const { first, commit, reviewed, approve, judge, share, config } = await createHistory();
    const signer = keyOf('Leaver');
    const withThem = `${config()}  - { name: Leaver, key: "${signer.publicKey}" }\n`;
    const left = commit(commit(first, { [CONFIG]: withThem }), { [CONFIG]: config() });
    const feature = await reviewed(left, FEATURE);
    share(await approve(left, feature, { ...REFUSED, signer }));
    const fix = commit(left, FIX);
    expect(await judge(commit(fix, BOTH), fix)).toMatch(BLOCKED);
  });

  test('counts in a long audit even if it cannot be read', async () => {
    const { first, commit, reviewed, approve, share, covers } = await createHistory();
    const feature = await reviewed(first, FEATURE);
    const fix = await reviewed(first, FIX);
    let tip = commit(fix, BOTH);
    for (const name of 'cdefghijk') {
      const edit = { [`${name}.js`]: name };
      await reviewed(first, edit);
      tip = commit(tip, edit);
    }
    expect(await covers(tip)).not.toContain('debt');
    share(await approve(first, feature, { ...REFUSED, formatVersion: 3 }));
    expect(await covers(tip)).toContain('debt');
  });
});

describe('under an audit', () => {
  test('a tag answers for the debts behind it, and one from before the start must match', async () => {
    const { commit, reviewed, approve, judge, config } = await createHistory();
    const old = commit([], { 'a.js': text() });
    const pushed = commit(commit(old, { [CONFIG]: config() }), FEATURE);
    const tagged = await reviewed(pushed, BOTH);
    expect(await judge(tagged, pushed, { isRelease: true })).toBe('blocked: debt');
    expect(await judge(old, pushed)).toMatch(BLOCKED);
    await approve(old, old);
    expect(await judge(old, pushed)).toBe('matches');
  });

  test('a review of the whole tree pays all debts, if it was of a commit of the target', async () => {
    const { first, commit, approve, covers } = await createHistory();
    const pushed = commit(first, FEATURE);
    const tip = commit(pushed, BOTH);
    await approve(tip, tip);
    await approve(pushed, tip, { since: { kind: 'empty' } });
    expect(await covers(tip)).toEqual(['debt', 'reviewed']);
    await approve(tip, tip, { since: { kind: 'empty' } });
    expect(await covers(tip)).toEqual(['reviewed']);
  });

  test('a review of the whole tree from before the start does not', async () => {
    const { commit, approve, covers, config } = await createHistory();
    const before = commit([], { [CONFIG]: config({ audit: false }), 'a.js': text() });
    const start = commit(before, { [CONFIG]: config(), ...FIX });
    const undone = commit(start, { 'a.js': text() });
    await approve(before, undone, { since: { kind: 'empty' }, head: before });
    expect(await covers(undone)).toEqual(['debt']);
  });

  test('a merge that drops the first parent for the second is a debt', async () => {
    const { first, commit, reviewed, covers } = await createHistory();
    const [fix, empty] = [await reviewed(first, FIX), commit(first)];
    expect(await covers(commit([fix, empty], { 'a.js': text() }))).toEqual(['reviewed', 'debt']);
  });

  test('an approval does not cover a step that runs past its landing', async () => {
    const { commit, reviewed, covers, fix } = await twoChanges();
    const mended = await reviewed(commit(fix, BOTH), { 'b.js': 'mended' });
    expect((await covers(commit(mended, { 'b.js': text() }))).at(-1)).toBe('debt');
  });

  test('a revert to refused content pays no debt', async () => {
    const { first, commit, approve, covers } = await createHistory();
    await approve(first, first, REFUSED);
    expect(await covers(commit(commit(first, FEATURE), { 'a.js': text() }))).toEqual(['debt']);
  });

  test('a step does not pass by rules that held only at one of its ends', async () => {
    const { first, commit, reviewed, approve, covers, config } = await createHistory();
    const signer = keyOf('Leaver');
    const withThem = `${config()}  - { name: Leaver, key: "${signer.publicKey}" }\n`;
    const joined = await reviewed(first, { [CONFIG]: withThem });
    const feature = await reviewed(joined, FEATURE, { signer });
    const left = await reviewed(joined, { [CONFIG]: config() });
    expect(await covers(commit([left, feature], FEATURE))).toContain('debt');

    // The merge that lands it lists them again, which is too late.
    const landed = commit([left, feature], { [CONFIG]: withThem, ...FEATURE });
    await approve(feature, landed);
    expect(await covers(await reviewed(landed, { [CONFIG]: config() }))).toContain('debt');

    const broken = commit(first, { [CONFIG]: 'audit: [' });
    const mended = commit(broken, { [CONFIG]: config(), ...FIX });
    await approve(first, broken);
    await approve(broken, mended, { signer });
    expect(await covers(mended)).toEqual(['reviewed', 'debt']);
  });

  test('a checkpoint counts for no other config, line or commit', async () => {
    const review = { skipPaths: ['*.md'] };
    const { first, commit, reviewed, release, setMain, config, read, write } =
      await createHistory();
    const file = '.git/ship-gate/checkpoint.json';
    const one = await reviewed(first, FEATURE);
    const two = await reviewed(one, BOTH);
    expect(await release(setMain(two))).toBe('reviewed');
    const checkpoint = read(file);
    expect(await release(commit(first, FIX))).toBe('blocked: debt');

    // Today's rules let a step pass that those of its time did not, until they are taken back.
    const loose = await reviewed(commit(two, NOTE), { [CONFIG]: config({ review }) });
    const later = await reviewed(loose, FIX);
    expect(await release(setMain(later))).toBe('reviewed');
    expect(read(file)).not.toBe(checkpoint);
    const strict = await reviewed(later, { [CONFIG]: config() });
    expect(await release(setMain(strict))).toBe('blocked: debt');

    write({ [file]: '{' });
    expect(await release(strict)).toBe('blocked: debt');
  });

  test('a checkpoint counts for no other target, and not past a refusal of a squash', async () => {
    const { first, commit, approve, release, setMain, config, feature, fix } = await twoChanges();
    const tip = setMain(commit(commit(fix, BOTH)));
    expect(await release(tip)).toBe('unchanged');
    setMain(commit([], { [CONFIG]: config() }));
    expect(await release(tip)).toMatch(BLOCKED);
    await approve(first, feature, REFUSED);
    expect(await release(setMain(tip))).toBe('blocked: debt');
  });

  test('a checkpoint does not count past a refusal of a commit inside a step', async () => {
    const history = await createHistory({ review: { skipPaths: ['*.md'] } });
    const { first, commit, reviewed, approve, release, setMain } = history;
    const draft = commit(first, { 'a.md': 'draft\n' });
    const merged = commit([first, commit(draft, NOTE)], NOTE);
    const tip = setMain(await reviewed(await reviewed(merged, FEATURE), BOTH));
    expect(await release(tip)).toBe('reviewed');
    await approve(first, draft, REFUSED);
    expect(await release(tip)).toBe('blocked: debt');
  });

  test('a checkpoint does not count once the target has dropped a commit', async () => {
    const { first, commit, reviewed, approve, release, setMain } = await createHistory();
    const one = await reviewed(first, FEATURE);
    const two = await reviewed(one, BOTH);
    await approve(two, commit(two, FEATURE), REFUSED);
    expect(await release(setMain(two))).toBe('reviewed');
    expect(await release(setMain(await reviewed(one, { 'b.js': 'b' })))).toBe('blocked: debt');
  });

  test('no checkpoint is signed with a key that the target does not list', async () => {
    const signers = [{ name: 'Stranger', key: STRANGER.signer.publicKey }];
    const { first, reviewed, release, setMain, path } = await createHistory({ signers });
    const tip = await reviewed(await reviewed(first, FEATURE, STRANGER), BOTH, STRANGER);
    expect(await release(setMain(tip))).toBe('reviewed');
    expect(existsSync(path('.git/ship-gate/checkpoint.json'))).toBe(false);
  });
});

describe('a shallow clone', () => {
  test('does not take its oldest commit for the start of the audit', async () => {
    const { first, commit, reviewed, release, judge, write, setMain } = await createHistory();
    const pushed = commit(first, FEATURE);
    const typo = setMain(await reviewed(pushed, BOTH));
    write({ '.git/shallow': `${pushed}\n` });
    await expect(release(typo)).rejects.toMatchObject(TOO_SHALLOW);
    await expect(judge(first, typo, { replaces: typo })).rejects.toMatchObject(TOO_SHALLOW);
  });

  test('does not cover a change where it hides that the approval is spent', async () => {
    const { first, commit, reviewed, judge, write } = await createHistory({ audit: false });
    const feature = await reviewed(first, FEATURE);
    const reverted = commit(commit(first, FEATURE), { 'a.js': text() });
    const target = commit([reverted, commit(first)], FIX);
    write({ '.git/shallow': `${reverted}\n` });
    for (const parents of [[target], [target, feature]])
      await expect(judge(commit(parents, BOTH), target)).rejects.toMatchObject(TOO_SHALLOW);
  });

  test('does not let a change undo a fix whose landing it hides', async () => {
    const { first, commit, approve, judge, write } = await createHistory({
      audit: false,
      review: {},
    });
    const fix = commit(first, FIX);
    const edge = commit(fix);
    const undone = commit(fix, { 'a.js': text() });
    await approve(first, undone);
    write({ '.git/shallow': `${edge}\n` });
    await expect(judge(undone, commit([edge, first]))).rejects.toMatchObject(TOO_SHALLOW);
  });

  test('does not release what it cannot trace to the start', async () => {
    const { first, commit, reviewed, release, write } = await createHistory();
    const tagged = await reviewed(commit(first, FEATURE), BOTH);
    const merged = commit([first, tagged]);
    write({ '.git/shallow': `${tagged}\n` });
    for (const tip of [tagged, merged])
      await expect(release(tip)).rejects.toMatchObject(TOO_SHALLOW);
  });

  test('with no merge base, knows only a step from the tip of the target', async () => {
    const { first, commit, approve, judge, write, feature, fix } = await twoChanges({
      audit: false,
    });
    write({ '.git/shallow': `${feature}\n${fix}\n` });
    await expect(judge(feature, fix)).rejects.toMatchObject(TOO_SHALLOW);
    const updated = commit([feature, fix], { ...BOTH, 'b.js': first });
    await approve(fix, updated);
    expect(await judge(updated, fix)).toBe('reviewed');
  });
});
