import { describe, expect, onTestFinished, test } from 'vitest';
import { pathsDigest } from '../../packages/gate/src/steps/index.ts';
import { REVISE } from '../helpers/records.ts';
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

describe('an approval on a newer base', () => {
  test('covers a merge, a squash and an updated branch, and no edit that slips in', async () => {
    const { commit, judge, feature, fix } = await twoChanges();
    for (const parents of [[fix, feature], [fix], [feature, fix]]) {
      expect(await judge(commit(parents, BOTH), fix)).toBe('rebased');
      const slipped = { 'a.js': text({ 0: 'feature', 5: 'slipped', 9: 'fix' }) };
      expect(await judge(commit(parents, slipped), fix)).toBe('blocked: content-changed');
    }
  });

  test('does so with SHA-256, and past notes in .ai/, but not past code there', async () => {
    const notes = { '.ai/notes.md': 'one\n' };
    const { commit, judge, fix } = await twoChanges({}, notes, 'sha256');
    expect(await judge(commit(fix, { ...BOTH, '.ai/notes.md': 'two\n' }), fix)).toBe('rebased');
    expect(await judge(commit(fix, { ...BOTH, '.ai/tool.js': 'x\n' }), fix)).toMatch(/^blocked/);
    expect(await judge(commit(fix, { '.ai/tool.js': 'x\n' }), fix)).toMatch(/^blocked/);
    const other = await twoChanges({}, notes);
    for (const path of ['.aim/notes.md', 'x 40000 .ai/notes.md']) {
      const tip = other.commit(other.feature, { [path]: 'x' });
      expect(await other.judge(tip, other.first)).toMatch(/^blocked/);
    }
  });

  test('needs carryOverRebase, as the target has it', async () => {
    const { commit, judge, feature, fix, write, config } = await twoChanges({ review: {} });
    write({ [CONFIG]: config({ review: { carryOverRebase: true } }) });
    expect(await judge(commit([fix, feature], BOTH), fix)).toBe('blocked: content-changed');
    expect(await judge(commit(fix, BOTH), fix)).toBe('blocked: content-changed');
  });

  test('does not cover a squash that also drops what landed meanwhile', async () => {
    const { commit, judge, feature, fix } = await twoChanges();
    expect(await judge(commit(fix, FEATURE), fix)).toBe('blocked: step-uncovered');
    expect(await judge(commit([feature, fix]), fix)).toBe('blocked: step-uncovered');
  });

  test('does not follow a file that was renamed meanwhile', async () => {
    const { first, commit, judge, reviewed } = await createHistory();
    const feature = await reviewed(first, { ...FEATURE, 'b.js': 'b' });
    const moved = await reviewed(first, { 'a.js': null, 'bin/run.js': text() });
    const merged = commit([moved, feature], { 'bin/run.js': FEATURE['a.js'], 'b.js': 'b' });
    expect(await judge(merged, moved)).toMatch(/^blocked/);
  });

  test('does not cover a conflict that an attribute would make vanish', async () => {
    const union = '* merge=union\n';
    const history = await createHistory({}, { '.gitattributes': union });
    const { first, commit, judge, reviewed } = history;
    history.write({ '.gitattributes': union, '.git/info/attributes': union });
    const theirs = await reviewed(first, { 'a.js': text({ 5: 'theirs' }) });
    const ours = await reviewed(first, { 'a.js': text({ 5: 'ours' }) });
    const merged = commit([ours, theirs], { 'a.js': text({ 5: 'ours\ntheirs' }) });
    const settings = '[merge]\ndefault = union\n';
    history.write({ 'home/.gitconfig': settings, 'home/git/attributes': union });
    history.write({ 'home/.config/git/attributes': union, 'home/git/config': settings });
    const variables = {
      GIT_CONFIG_PARAMETERS: "'merge.default=union'",
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'merge.default',
      GIT_CONFIG_VALUE_0: 'union',
      GIT_CONFIG_GLOBAL: history.path('home/.gitconfig'),
      GIT_CONFIG_SYSTEM: history.path('home/.gitconfig'),
      XDG_CONFIG_HOME: history.path('home'),
      HOME: history.path('home'),
    };
    const before = process.env;
    process.env = { ...before, ...variables, GIT_CONFIG_NOSYSTEM: '0' };
    onTestFinished(() => {
      process.env = before;
    });
    expect(await judge(merged, ours)).toMatch(/^blocked/);
  });

  test('does not cover a conflict, even as git leaves it', async () => {
    const { first, commit, judge, reviewed } = await createHistory();
    const feature = await reviewed(first, FEATURE);
    const deleted = commit(first, { 'a.js': null });
    expect(await judge(commit([deleted, feature], FEATURE), deleted)).toMatch(/^blocked/);
  });

  test('covers only what came after the commit at which its review started', async () => {
    const { first, commit, judge, reviewed } = await createHistory();
    const unread = commit(first, { 'b.js': 'unread' });
    const stacked = await reviewed(unread, FEATURE, { mergeBase: first });
    expect(await judge(stacked, first)).toMatch(/^blocked/);
    // The reviewer read it beside a change that this merge leaves out.
    expect(await judge(commit([first, stacked], FEATURE), first)).toMatch(/^blocked/);
  });

  test('is no approval of code if it is of a plan', async () => {
    const { first, commit, judge, reviewed } = await createHistory();
    await reviewed(first, FEATURE, { plan: 'plan.md' });
    const fix = commit(first, FIX);
    expect(await judge(commit(fix, BOTH), fix)).toMatch(/^blocked/);
  });

  test('covers each commit of a rebase, as one step', async () => {
    const { first, commit, approve, reviewed, covers } = await createHistory();
    await approve(first, commit(commit(first, { 'b.js': 'b' }), FEATURE));
    const rebased = commit(commit(await reviewed(first, FIX), { 'b.js': 'b' }), BOTH);
    expect(await covers(rebased)).toEqual(['reviewed', 'rebased']);
  });

  test('is known by its paths, each as a whole', () => {
    expect(pathsDigest(['b', 'a', '.ai/tool.js'])).toBe(pathsDigest(['a', 'b']));
    expect(pathsDigest(['ab'])).not.toBe(pathsDigest(['a', 'b']));
  });

  test('uses no tree that only lies in this clone', async () => {
    const { first, commit, judge, reviewed } = await createHistory();
    const feature = await reviewed(first, BOTH);
    const fix = await reviewed(first, FIX);
    // Half of the change has landed, so the squash cannot give the approved tree back.
    const squash = commit(fix, { ...BOTH, '.ai/notes.md': '' });
    const other = await reviewed(fix, { 'b.js': 'other\n' });
    expect(await judge(squash, fix)).toBe('reviewed');
    expect(await judge(commit(other, BOTH), other)).toMatch(/^blocked/);
    expect(await judge(commit([other, feature], BOTH), other)).toBe('rebased');
  });

  test('covers a merge whose branch went on with only skipped files', async () => {
    const review = { carryOverRebase: true, skipPaths: ['docs/'] };
    const { commit, judge, feature, fix } = await twoChanges({ review });
    const head = commit(feature, { 'docs/a.md': 'x\n' });
    expect(await judge(head, fix)).toBe('reviewed, skipped');
    expect(await judge(commit([fix, head], { ...BOTH, 'docs/a.md': 'x\n' }), fix)).toBe('rebased');
    expect(await judge(commit([fix, head], { ...BOTH, 'b.js': 'x\n' }), fix)).toMatch(/^blocked/);
  });

  test('does not cover skipped files that were refused after it', async () => {
    const review = { carryOverRebase: true, skipPaths: ['docs/'] };
    const { first, commit, judge, approve, reviewed } = await createHistory({ review });
    const draft = await reviewed(first, { 'a.js': text({ 0: 'draft' }) }, { answer: REVISE });
    const feature = commit(draft, FEATURE);
    await approve(first, feature);
    const fix = await reviewed(first, FIX);
    const docs = { 'docs/a.md': 'x\n' };
    const head = commit(feature, docs);
    const merged = commit([fix, head], { ...BOTH, ...docs });
    expect(await judge(merged, fix)).toBe('rebased');
    await approve(first, head, { answer: REVISE });
    expect(await judge(merged, fix)).toMatch(/^blocked/);
  });

  test('does not cover a branch that was refused after one update, and updated again', async () => {
    const { commit, judge, approve, reviewed, feature, fix } = await twoChanges();
    const updated = commit([feature, fix], BOTH);
    const other = await reviewed(fix, { 'b.js': 'other' });
    const again = commit([updated, other], { 'b.js': 'other' });
    expect(await judge(again, other)).toBe('rebased');
    await approve(fix, updated, { answer: REVISE });
    expect(await judge(again, other)).toMatch(/^blocked/);
  });

  test('covers the mend of a refused commit, approved on disk and committed after an update', async () => {
    const { first, commit, judge, approve, reviewed } = await createHistory();
    const draft = await reviewed(first, { 'a.js': text({ 0: 'draft' }) }, { answer: REVISE });
    await approve(first, commit(draft, FEATURE), { commit: undefined, head: draft });
    const fix = await reviewed(first, FIX);
    const updated = commit([draft, fix], { 'a.js': text({ 0: 'draft', 9: 'fix' }) });
    expect(await judge(commit(updated, BOTH), fix)).toBe('rebased');
  });
});

describe('an approval that has landed', () => {
  test('does not let a later change undo a fix, nor does a review of the whole tree', async () => {
    const { first, commit, judge, reviewed, approve, covers } = await createHistory();
    const feature = await reviewed(first, FEATURE);
    await approve(first, feature, { since: { kind: 'empty' } });
    const fixed = await reviewed(feature, BOTH);
    const undone = commit(fixed, FEATURE);
    expect(await judge(undone, fixed)).toBe('blocked: step-uncovered');
    expect(await covers(undone)).toEqual(['reviewed', 'reviewed', 'debt']);
  });

  test('does not land again after a revert', async () => {
    const { commit, judge, reviewed, covers, feature, fix } = await twoChanges();
    const reverted = await reviewed(commit(fix, BOTH), FIX);
    for (const parents of [[reverted], [reverted, feature]]) {
      const again = commit(parents, BOTH);
      expect(await judge(again, reverted)).toMatch(/^blocked/);
      expect((await covers(again)).at(-1)).toBe('debt');
    }
  });

  test('does not pass as the same pull request once the target has reverted it', async () => {
    const { commit, judge, reviewed, feature, fix } = await twoChanges();
    const squash = commit(fix, BOTH);
    const next = await reviewed(squash, { 'b.js': 'next' });
    const reverted = await reviewed(next, FIX);
    for (const target of [fix, next]) expect(await judge(feature, target)).toBe('reviewed');
    expect(await judge(feature, reverted)).toBe('blocked: approval-spent');
    expect(await judge(commit(feature), reverted)).toBe('blocked: approval-spent');
  });

  test('does not land again after a revert of its last part', async () => {
    const { first, commit, judge, reviewed } = await createHistory();
    const feature = await reviewed(first, { ...FEATURE, 'b.js': 'b' });
    const landed = commit(commit(commit(first, FIX), BOTH), { 'b.js': 'b' });
    const reverted = commit(landed, { 'b.js': text() });
    expect(await judge(commit([reverted, feature], { 'b.js': 'b' }), reverted)).toMatch(/^blocked/);
  });

  test('does not take back what landed with it or after it', async () => {
    const { first, commit, reviewed, covers, feature, fix } = await twoChanges();
    const together = await reviewed(fix, { ...BOTH, 'b.js': 'mend' });
    expect(await covers(commit(together, { 'b.js': text() }))).toContain('debt');
    const after = commit([feature, await reviewed(first, { 'c.js': 'c' })], { 'c.js': 'c' });
    expect(await covers(commit([after, fix], { ...BOTH, 'c.js': null }))).toContain('debt');
  });

  test('is not spent by its own branch, which was updated twice and pushed', async () => {
    const { commit, reviewed, covers, feature, fix } = await twoChanges();
    const other = await reviewed(fix, { 'b.js': 'other\n' });
    const updated = commit([commit([feature, fix], BOTH), other], { 'b.js': 'other\n' });
    expect(await covers(updated)).toEqual(['reviewed', 'rebased', 'rebased']);
  });

  test('is not spent by an earlier commit of its own branch', async () => {
    const { first, commit, reviewed, approve, covers } = await createHistory();
    const draft = await reviewed(first, { 'a.js': text({ 0: 'feature', 9: 'debug' }) });
    const final = commit(draft, FEATURE);
    await approve(first, final);
    expect(await covers(final)).toEqual(['reviewed']);
  });
});

describe('a refusal', () => {
  test('takes back the approval of its tree', async () => {
    const { first, commit, judge, approve, feature, fix } = await twoChanges();
    await approve(first, feature, { answer: REVISE });
    expect(await judge(commit(fix, BOTH), fix)).toMatch(/^blocked/);
    await approve(first, feature);
    expect(await judge(commit(fix, BOTH), fix)).toBe('rebased');
  });

  test.each([true, false])('of a revert leaves what had landed, with audit: %s', async (audit) => {
    const history = await twoChanges({ audit });
    const { commit, judge, approve, reviewed, fix } = history;
    const squash = commit(fix, BOTH);
    const one = await reviewed(squash, { 'b.js': 'one' });
    const two = await reviewed(one, { 'c.js': 'two' });
    const reverts = [commit(two, { 'c.js': null }), commit(two, { 'b.js': text(), 'c.js': null })];
    for (const revert of reverts) await approve(two, revert, { answer: REVISE });
    for (const tag of [squash, one, two]) expect(await judge(tag, two)).not.toMatch(/^blocked/);
    for (const revert of reverts) {
      expect(await judge(revert, two)).toMatch(/^blocked/);
      expect(await judge(revert, revert)).toMatch(/^blocked/);
    }
    // The target has dropped the commit that the revert would have undone.
    expect(await judge(one, one)).toMatch(/^blocked/);
    await approve(squash, one, { answer: REVISE });
    expect(await judge(one, two)).toMatch(/^blocked/);
  });

  test('of a revert leaves a rebased step, whose approved tree it has', async () => {
    const { commit, approve, covers, fix } = await twoChanges();
    const squash = commit(fix, BOTH);
    await approve(squash, commit(squash, FEATURE), { answer: REVISE });
    expect(await covers(squash)).toEqual(['reviewed', 'rebased']);
  });

  test('of a revert may start off the first-parent line, but not at the commit itself', async () => {
    const { first, commit, judge, approve, reviewed, covers } = await createHistory();
    const one = await reviewed(first, FEATURE);
    const two = await reviewed(one, BOTH);
    await approve(two, commit(two, FEATURE), { answer: REVISE });
    const target = commit([one, two], BOTH);
    expect(await judge(one, target)).toBe('reviewed');
    await approve(one, one, { answer: REVISE });
    expect(await covers(target)).toContain('debt');
  });

  test('of a landed commit counts if it read the whole tree, or stops a forced push', async () => {
    const { first, judge, approve, reviewed } = await createHistory();
    const one = await reviewed(first, FEATURE);
    const two = await reviewed(one, BOTH);
    await approve(two, one);
    await approve(two, one, { answer: REVISE });
    expect(await judge(one, two)).toBe('reviewed');
    expect(await judge(one, two, { replaces: two })).toMatch(/^blocked/);
    await approve(two, one, { answer: REVISE, since: { kind: 'empty' } });
    expect(await judge(one, two)).toMatch(/^blocked/);
  });

  test('of a merge makes it a debt, which is paid with its mend', async () => {
    const { commit, audit, approve, reviewed, covers, fix } = await twoChanges();
    const squash = commit(fix, BOTH);
    await approve(fix, squash, { answer: REVISE });
    const mended = await reviewed(squash, { 'b.js': 'mended\n' });
    const { debts } = await audit(mended);
    expect(debts.map(({ fix }) => fix.command)).toEqual([
      `ship-gate review --commit ${mended.slice(0, 12)} --base ${fix.slice(0, 12)}`,
    ]);
    await approve(fix, mended);
    expect(await covers(mended)).toEqual(['reviewed', 'reviewed']);
  });
});

describe('a step that needs no approval', () => {
  const manifest = (version, more) => ({ 'package.json': JSON.stringify({ version, ...more }) });

  test('changes only skipped files or the version, and never the config', async () => {
    const review = { skipPaths: ['*.md', '*.yaml'], skipVersionBumps: true };
    const { first, commit, judge, config } = await createHistory({ review }, manifest('1.0.0'));
    const verdict = (edits) => judge(commit(first, edits), first);
    expect(await verdict({})).toBe('unchanged');
    expect(await verdict({ 'a.md': 'x' })).toBe('skipped');
    expect(await verdict({ ...manifest('1.1.0'), 'CHANGELOG.md': 'x' })).toBe('version-bump');
    expect(await verdict(manifest('1.1.0', { main: 'x' }))).toMatch(/^blocked/);
    expect(await verdict({ 'a.js': null, 'a.md': text() })).toMatch(/^blocked/);
    expect(await verdict({ [CONFIG]: config({ audit: false }) })).toMatch(/^blocked/);
  });

  test('bumps only the root and the workspaces that it declares', async () => {
    const json = (version) => JSON.stringify({ version });
    const crate = (version) => `[package]\nversion = "${version}"\n`;
    const project = (version) => `[project]\nversion = "${version}"\n`;
    const workspaces = ['./packages/*/', '!./packages/theirs', 'all/**'];
    const cases = [
      ['packages/a/package.json', json, true],
      ['apps/a/package.json', json, true],
      ['crates/a/Cargo.toml', crate, true],
      ['libs/a/pyproject.toml', project, true],
      ['vendor/dep/package.json', json, false],
      ['packages/theirs/package.json', json, false],
      ['all/node_modules/a/package.json', json, false],
      ['packages/a/fixture/package.json', json, false],
      ['crates/a/package.json', json, false],
      ['crates/theirs/Cargo.toml', crate, false],
    ];
    const { first, commit, judge } = await createHistory(
      { review: { skipVersionBumps: true } },
      {
        ...manifest('1.0.0', { workspaces }),
        'pnpm-workspace.yaml': 'packages: [apps/*]\n',
        'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nexclude = ["crates/theirs"]\n',
        'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\n',
        ...Object.fromEntries(cases.map(([path, write]) => [path, write('1.0.0')])),
      },
    );
    for (const [path, write, isOwn] of cases) {
      const edits = { ...manifest('1.1.0', { workspaces }), [path]: write('1.1.0') };
      const verdict = await judge(commit(first, edits), first);
      expect(verdict, path).toMatch(isOwn ? 'version-bump' : /^blocked/);
    }
  });

  test('in a lock file, bumps no package that only lies in the repository', async () => {
    const locks = {
      'package-lock.json': (folder, version) =>
        JSON.stringify({ packages: { [folder]: { version } } }),
      'uv.lock': (folder, version) =>
        `[[package]]\nversion = "${version}"\nsource = { editable = "${folder}" }\n`,
      'Cargo.lock': (folder, version) =>
        `[[package]]\nname = "${folder.replace('/', '-')}"\nversion = "${version}"\n`,
    };
    const folders = ['own/a', 'vendor/b'];
    const { first, commit, judge } = await createHistory(
      { review: { skipVersionBumps: true } },
      {
        ...manifest('1.0.0', { workspaces: ['own/*'] }),
        'pyproject.toml': '[tool.uv.workspace]\nmembers = ["own/*"]\n',
        'Cargo.toml': '[workspace]\nmembers = ["own/*"]\n',
        'own/a/Cargo.toml': '[package]\nname = "own-a"\n',
        'own/a/other.toml': '[package]\nname = "vendor-b"\n',
        'vendor/b/Cargo.toml': '[package]\nname = "vendor-b"\n',
      },
    );
    for (const [path, write] of Object.entries(locks)) {
      for (const folder of folders) {
        const base = commit(first, { [path]: write(folder, '1.0.0') });
        const verdict = await judge(commit(base, { [path]: write(folder, '1.1.0') }), base);
        expect(verdict, path).toMatch(folder === 'own/a' ? 'version-bump' : /^blocked/);
      }
    }
  });

  test('is stopped by a refusal of its very content, and by none of other content', async () => {
    const review = { skipVersionBumps: true };
    const { first, commit, judge, reviewed } = await createHistory({ review }, manifest('1.0.0'));
    await reviewed(first, manifest('1.0.1'), { answer: REVISE });
    expect(await judge(commit(first, manifest('1.0.1')), first)).toMatch(/^blocked/);
    // A refused update of a dependency has this base and these paths too.
    await reviewed(first, manifest('1.0.0', { dependencies: { a: '2' } }), { answer: REVISE });
    expect(await judge(commit(first, manifest('1.0.2')), first)).toBe('version-bump');
  });

  test.each([true, false])('does not get round a refusal, with audit: %s', async (audit) => {
    const review = { skipVersionBumps: true };
    const history = await createHistory({ audit, review }, manifest('1.0.0'));
    const { first, commit, judge, release, reviewed, approve, setMain } = history;
    const feature = await reviewed(first, FEATURE);
    const refused = await reviewed(feature, manifest('1.0.1'), { answer: REVISE });
    const again = commit(refused, manifest('1.0.2'));
    expect(await release(again)).toMatch(/^blocked/);
    expect(await judge(again, first)).toMatch(/^blocked/);
    expect(await judge(again, setMain(again))).toMatch(/^blocked/);
    await approve(feature, again);
    expect(await judge(again, again)).not.toMatch(/^blocked/);
  });

  test('does not get round a refusal by an update of the branch', async () => {
    const history = await createHistory({ review: { skipPaths: ['*.md'] } });
    const { first, commit, judge, reviewed } = history;
    const fix = await reviewed(first, FIX);
    const updated = async (refused, since) => {
      const head = await reviewed(first, refused, { answer: REVISE });
      return judge(commit(commit([head, fix], FIX), since), fix);
    };
    expect(await updated({ 'a.md': 'bad' }, {})).toMatch(/^blocked/);
    expect(await updated({ 'a.md': 'bad' }, { 'a.md': 'bad too' })).toMatch(/^blocked/);
    const both = { 'a.md': 'bad', 'c.js': 'bad' };
    expect(await updated(both, { 'b.md': 'more', 'c.js': null })).toMatch(/^blocked/);
    expect(await updated(both, { 'a.md': 'other', 'b.md': '', 'c.js': null })).toBe('skipped');
    expect(await updated({ 'a.md': 'bad' }, { 'a.md': null })).toBe('unchanged');
  });

  test('follows a refusal that a later round on the branch has answered', async () => {
    const history = await createHistory({ review: { skipPaths: ['*.md'] } });
    const { first, commit, judge, reviewed, approve } = history;
    const fix = await reviewed(first, FIX);
    const approved = await reviewed(first, { 'a.md': 'good' });
    const mended = commit(await reviewed(approved, { 'b.md': 'bad' }, { answer: REVISE }), {
      'b.md': 'mended',
    });
    const updated = commit([mended, fix], FIX);
    expect(await judge(updated, fix)).toMatch(/^blocked/);
    await approve(first, mended);
    expect(await judge(updated, fix)).toBe('skipped');
  });

  test('under a policy with no audit, leads back to an approval', async () => {
    const review = { skipPaths: ['*.md'], skipVersionBumps: true };
    const history = await createHistory({ audit: false, review }, manifest('1.0.0'));
    const { first, commit, judge, approve } = history;
    const pushed = commit(first, FEATURE);
    const bumped = commit(pushed, manifest('1.0.1'));
    const noted = commit(bumped, { 'a.md': 'x' });
    for (const tip of [bumped, noted]) expect(await judge(tip, noted)).toMatch(/^blocked/);
    await approve(first, pushed);
    expect(await judge(noted, noted)).toBe('reviewed, version-bump, skipped');
  });

  test('is no bump unless the config says so', async () => {
    const { first, commit, judge } = await createHistory({}, manifest('1.0.0'));
    expect(await judge(commit(first, manifest('1.1.0')), first)).toMatch(/^blocked/);
  });

  test('with no audit, does not turn an unreviewed push green', async () => {
    const review = { skipPaths: ['*.md'] };
    const history = await createHistory({ audit: false, review });
    const { first, commit, judge, release, reviewed } = history;
    const pushed = history.setMain(commit(first, FEATURE));
    const empty = commit(pushed);
    expect(await judge(empty, empty)).toMatch(/^blocked/);
    expect(await release(commit(pushed, { 'a.md': 'x' }))).toMatch(/^blocked/);
    expect(await release(commit(await reviewed(pushed, BOTH), { 'a.md': 'x' }))).toBe(
      'reviewed, skipped',
    );
  });
});

describe("an audit's start", () => {
  /** `old` has no config, and `start` brings it. */
  async function beforeAndAfter() {
    const history = await createHistory();
    const old = history.commit([], { 'a.js': text(), 'b.js': text() });
    const settings = { [CONFIG]: history.config() };
    return { ...history, old, settings, start: await history.reviewed(old, settings) };
  }

  test('stays, with its debts, when an older branch merges the target and replaces it', async () => {
    const { commit, approve, judge, release, audit, old, start, settings } = await beforeAndAfter();
    const pushed = commit(start, FEATURE);
    const merged = commit([commit(old, { 'b.js': 'typo\n' }), pushed], { ...settings, ...FEATURE });
    await approve(pushed, merged);
    expect(await judge(merged, pushed, { replaces: pushed })).toBe('reviewed');
    expect(await audit(merged)).toMatchObject({ from: start, debts: [{ to: pushed }] });
    expect(await release(merged)).toBe('blocked: debt');
    await approve(start, pushed);
    expect(await release(merged)).toBe('reviewed');
  });

  test('is the merge of a reviewed pull request that turns it on', async () => {
    const { commit, audit, old, start, settings } = await beforeAndAfter();
    const merged = commit([commit(old, FEATURE), start], settings);
    expect(await audit(merged)).toMatchObject({ from: merged, debts: [] });
  });

  test('is not moved by an unrelated first parent that says audit: true', async () => {
    const { first, commit, release, audit, approve, config, setMain } = await createHistory();
    const files = { [CONFIG]: config(), 'a.js': 'unread\n', 'b.js': text() };
    const [orphan, decoy] = [commit([], files), commit([], files)];
    const off = commit(first, { [CONFIG]: config({ audit: false }) });
    const tips = [
      commit([orphan, first]),
      commit([commit([orphan, decoy]), first]),
      commit([orphan, commit([commit([]), first])]),
      commit([commit([]), decoy, first], files),
      commit(commit([commit([]), off]), files),
    ];
    for (const tip of tips) {
      expect(await release(setMain(tip))).toBe('blocked: debt');
    }
    const later = commit(commit(tips[0]));
    expect(await audit(later)).toMatchObject({ from: first, debts: [{}] });
    for (const _ of ['first', 'with any checkpoint of the first'])
      expect(await release(later)).toBe('blocked: debt');
    expect(await release(orphan)).toMatch(/^blocked/);
    await approve(first, tips[0]);
    expect(await release(setMain(tips[0]))).not.toMatch(/^blocked/);
  });

  test('stays, with its debts, when the target takes in another audited project', async () => {
    const { first, commit, reviewed, approve, release, config, setMain } = await createHistory();
    const pushed = commit(first, FEATURE);
    const twin = commit([], { [CONFIG]: config(), 'b.js': text(), ...FEATURE });
    expect(await release(setMain(commit([pushed, twin])))).toBe('blocked: debt');

    await approve(first, pushed);
    const other = commit([], { [CONFIG]: config({ signers: [] }), 'c.js': 'theirs\n' });
    const fix = await reviewed(pushed, BOTH);
    const merged = setMain(commit([fix, other], { 'c.js': 'theirs\n' }));
    await approve(fix, merged);
    expect(await release(merged)).toBe('reviewed');
  });

  test('is not moved by a change, be it a fast-forward or forced', async () => {
    const { first, commit, judge, config } = await createHistory();
    const files = { [CONFIG]: config(), 'a.js': text(), 'b.js': text() };
    const merged = commit([commit([], { ...files, ...FEATURE }), first], files);
    expect(await judge(merged, first)).toBe('blocked: must-be-kept');
    for (const tip of [merged, commit([], files)])
      expect(await judge(tip, first, { replaces: first })).toBe('blocked: must-be-kept');
  });
});

describe('an audit', () => {
  test("keeps a debt past later reviews, and holds it against no one's change", async () => {
    const { first, commit, judge, release, reviewed, approve, setMain } = await createHistory();
    const pushed = commit(first, FEATURE);
    const typo = await reviewed(pushed, { 'b.js': 'typo\n' });
    expect(await judge(typo, pushed)).toBe('reviewed');
    expect(await release(setMain(typo))).toBe('blocked: debt');
    expect(await judge(typo, typo)).toBe('blocked: debt');
    await approve(first, pushed);
    expect(await release(typo)).toBe('reviewed');
  });

  test('owes nothing for an unreviewed commit that was taken back', async () => {
    const { first, commit, covers } = await createHistory();
    expect(await covers(commit(commit(first, FEATURE), { 'a.js': text() }))).toEqual(['unchanged']);
  });

  test('is not turned off, or on, by the working tree', async () => {
    const history = await createHistory();
    const { first, commit, release, reviewed, write, config, setMain } = history;
    const typo = setMain(await reviewed(commit(first, FEATURE), { 'b.js': 'typo\n' }));
    write({ [CONFIG]: config({ audit: false }) });
    expect(await release(typo)).toBe('blocked: debt');

    const off = setMain(commit([], { [CONFIG]: config({ audit: false }) }));
    write({ [CONFIG]: config() });
    expect(await release(commit(off, { [CONFIG]: config(), ...FEATURE }))).toMatch(/^blocked/);
  });

  test('counts a signer for the time that they were listed', async () => {
    const history = await createHistory();
    const { first, commit, reviewed, approve, config, covers, audit } = history;
    const signer = keyOf('Leaver');
    const withThem = `${config()}  - { name: Leaver, key: "${signer.publicKey}" }\n`;
    const joined = await reviewed(first, { [CONFIG]: withThem });
    const theirs = await reviewed(joined, FEATURE, { signer });
    const left = await reviewed(theirs, { [CONFIG]: config() });
    expect((await audit(left)).steps[1]).toMatchObject({ signer: { name: 'Leaver' } });
    expect((await covers(await reviewed(left, BOTH, { signer }))).at(-1)).toBe('debt');

    // Nor does it help to list oneself in a commit on the way.
    const inside = commit(commit(left, { [CONFIG]: withThem }), { [CONFIG]: config(), ...BOTH });
    await approve(left, inside, { signer });
    expect((await covers(inside)).at(-1)).toBe('debt');
  });

  test('lists a squashed override as owed, after a revert too, until it is reviewed', async () => {
    const { first, commit, reviewed, approve, audit } = await createHistory();
    await reviewed(first, FEATURE, OVERRIDE);
    const fix = await reviewed(first, FIX);
    const squash = commit(fix, BOTH);
    const reverted = await reviewed(squash, FIX);
    expect(await audit(reverted)).toMatchObject({
      debts: [],
      overrides: [{ to: squash, by: 'A Person', isOwed: true }],
    });
    await approve(fix, squash);
    expect((await audit(reverted)).overrides.filter(({ isOwed }) => isOwed)).toEqual([]);
  });

  test('takes a forced push as one step from the tip that it replaces', async () => {
    const { first, commit, judge, approve, feature, fix } = await twoChanges();
    const forced = (tip) => judge(tip, fix, { replaces: fix });
    expect(await forced(feature)).toBe('blocked: step-uncovered');
    expect(await forced(first)).toMatch(/^blocked/);
    expect(await forced(commit(first, FIX))).toBe('unchanged');
    await approve(fix, feature);
    expect(await forced(feature)).toBe('reviewed');
  });

  test('goes on from a checkpoint only while it is signed, and its receipts hold', async () => {
    const history = await createHistory();
    const { first, commit, reviewed, approve, release, read, write, setMain } = history;
    const one = commit(first, FEATURE);
    const receipt = await approve(first, one);
    const two = await reviewed(one, BOTH);
    expect(await release(setMain(two))).toBe('reviewed');
    const file = '.git/ship-gate/checkpoint.json';
    const [checkpoint, signed] = [read(file), read(receipt)];
    expect(JSON.parse(checkpoint).commit).toBe(one);

    history.remove(receipt);
    expect(await release(two)).toBe('blocked: debt');
    write({ [receipt]: signed });

    const pushed = commit(two, { 'b.js': 'unread\n' });
    const typo = setMain(await reviewed(pushed, { 'c.js': 'typo\n' }));
    write({ [file]: checkpoint.replace(one, pushed) });
    expect(await release(typo)).toBe('blocked: debt');

    write({ [file]: checkpoint });
    await approve(first, one, { answer: REVISE });
    expect(await release(two)).toBe('blocked: debt');
  });
});
