import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diffSnapshots, snapshot, tree } from '../../packages/core/src/index.ts';
import { createRepository, openFolder } from '../helpers/repository.ts';
import {
  addSubmodule,
  commitAndReadTree,
  expectNeedsGit,
  expectRefusal,
  fingerprintOf,
  gitIsAtLeast,
  pathsOf,
  sh,
  withGit,
} from './helpers.ts';

function withSubmodule(files = undefined) {
  const repository = createRepository({ 'lib.txt': 'sorts after lib', a: 'a' });
  return { repository, submodule: addSubmodule(repository, 'lib', files) };
}

const fixFor = (repository) => repository.shipGate('fingerprint', '--json').json.error.fix.command;

const dirty = (named) => ({ code: 'dirty-submodule', message: expect.stringMatching(named) });

test('a clean submodule is its checked-out commit, staged or not', async () => {
  const { repository, submodule } = withSubmodule();
  const before = await withGit(repository, snapshot);
  expect(await fingerprintOf(repository, { commit: 'HEAD' })).toBe(before.fingerprint);

  submodule.commit('Moves the pointer');
  const [moved, movedTree] = [await withGit(repository, snapshot), await withGit(repository, tree)];

  expect(diffSnapshots(before, moved)).toEqual([{ path: 'lib', kind: 'submodule' }]);
  expect(commitAndReadTree(repository)).toBe(movedTree);
  expect(await fingerprintOf(repository)).toBe(moved.fingerprint);
});

describe.each(['none', 'dirty', 'all'])('with ignore=%s', (ignore) => {
  test.each([
    ['an edit', 'echo edit > lib.txt', 'lib.txt'],
    ['a staged edit', 'echo edit > lib.txt && git add lib.txt', 'lib.txt'],
    ['a new file', 'echo new > new.txt', 'new.txt'],
    ['a deletion', 'rm lib.txt', 'lib.txt'],
    ['a mode', 'chmod +x lib.txt', 'lib.txt'],
  ])('refuses %s in a submodule, and names it', async (_, edit, path) => {
    const { repository, submodule } = withSubmodule();
    repository.git('config', 'submodule.lib.ignore', ignore);
    submodule.git('config', 'status.showUntrackedFiles', 'no');
    sh(submodule, edit);

    await expect(withGit(repository)).rejects.toMatchObject(dirty(`submodule lib: .*${path}`));
  });
});

test('the refusal’s command clears it', async () => {
  const repository = createRepository();
  addSubmodule(repository, "it's a lib").write({ 'new.txt': 'new' });
  const { exitCode, json } = repository.shipGate('fingerprint', '--json');
  expect(exitCode).toBe(2);

  sh(repository, json.error.fix.command);

  expect(repository.shipGate('fingerprint').exitCode).toBe(0);
});

test.each([
  ['assume-unchanged', 'git update-index --assume-unchanged lib.txt && echo edit > lib.txt'],
  ['core.filemode=false', 'git config core.filemode false && chmod +x lib.txt'],
  ['a CRLF checkout', 'git config core.autocrlf true && rm lib.txt && git checkout -q .'],
])('raw bytes that %s hides from git add the submodule’s own fingerprint', async (_, edit) => {
  const { repository, submodule } = withSubmodule();
  const before = await withGit(repository, snapshot);
  sh(submodule, edit);
  expect(repository.git('status', '--porcelain')).toBe('');

  const after = await withGit(repository, snapshot);

  expect(after.fingerprint).not.toBe(before.fingerprint);
  expect(after.entries.find(({ path }) => path === 'lib').fingerprint).toBe(
    await fingerprintOf(submodule),
  );
  expect(diffSnapshots(before, after)).toEqual([{ path: 'lib', kind: 'submodule' }]);
  await expectNeedsGit(repository, 'submodule lib');
});

test('a submodule’s own .ai folder is content, and what it ignores is not', async () => {
  const { repository, submodule } = withSubmodule({ '.ai/tool.js': 'one', '.gitignore': 'out' });
  const before = await fingerprintOf(repository);

  submodule.write({ out: 'ignored' });
  expect(await fingerprintOf(repository)).toBe(before);

  submodule.write({ '.ai/tool.js': 'two' });
  await expect(withGit(repository)).rejects.toMatchObject(dirty('.ai/tool.js'));
});

test('nothing in a nested submodule goes unseen', async () => {
  const middle = createRepository();
  addSubmodule(middle, 'inner');
  const { repository } = withSubmodule(middle);
  const inner = openFolder(repository.path('lib/inner'), repository.env);
  const before = await fingerprintOf(repository);

  inner.write({ 'lib.txt': 'edit' });
  await expect(withGit(repository)).rejects.toMatchObject(dirty('lib: .*inner: .*lib.txt'));

  inner.git('update-index', '--assume-unchanged', 'lib.txt');
  expect(await withGit(repository)).not.toBe(before);

  sh(inner, 'git update-index --no-assume-unchanged lib.txt && git commit -qam Edit');
  await expectRefusal(repository, 'dirty-submodule', 'changes to inner');
});

test('an uninitialised submodule is its pointer, unless files hide in its folder', async () => {
  const { repository } = withSubmodule();
  const before = await fingerprintOf(repository);

  repository.git('submodule', '--quiet', 'deinit', 'lib');
  expect(await fingerprintOf(repository)).toBe(before);

  repository.write({ 'lib/hidden.js': 'unseen by git' });
  await expectRefusal(repository, 'broken-submodule', 'submodule lib');

  repository.remove('lib');
  expect(await pathsOf(repository)).not.toContain('lib');
});

test('a submodule whose git folder is gone is refused, not taken for its parent', async () => {
  const { repository } = withSubmodule();
  repository.remove('.git/modules/lib');

  await expectRefusal(repository, 'broken-submodule', 'submodule lib');
});

test('a submodule in conflict is its checked-out commit', async () => {
  const { repository, submodule } = withSubmodule();
  const base = submodule.git('rev-parse', 'HEAD');
  repository.git('checkout', '--quiet', '-b', 'other');
  submodule.commit('Theirs');
  repository.commit();
  repository.git('checkout', '--quiet', '-');
  submodule.git('checkout', '--quiet', base);
  submodule.commit('Ours');
  repository.commit();
  const before = await fingerprintOf(repository);

  sh(repository, '! git merge other');
  expect(await fingerprintOf(repository)).toBe(before);

  sh(repository, 'rm -r lib && mkdir lib');
  expect(await fingerprintOf(repository)).toBe(before);
});

test.each([
  ['an embedded repository', 'git clone -q . inner'],
  ['a worktree inside the tree', 'git worktree add -q inner'],
  [
    'a repository in place of a tracked file',
    'touch inner && git add inner && rm inner && git clone -q . inner',
  ],
])('%s is treated as a submodule', async (_, setUp) => {
  const repository = createRepository({ a: 'a', 'inner.txt': 'b' });
  sh(repository, setUp);
  const value = await fingerprintOf(repository);
  expect(await pathsOf(repository)).toEqual(['a', 'inner', 'inner.txt']);

  repository.write({ 'inner/new': 'new' });
  await expectRefusal(repository, 'dirty-submodule', 'submodule inner');

  sh(repository, 'rm inner/new && git rm -qf --cached --ignore-unmatch inner');
  repository.commit();
  expect(await fingerprintOf(repository, { commit: 'HEAD' })).toBe(value);
});

test('an embedded repository with no commit is refused until it has one', async () => {
  const repository = createRepository();
  sh(repository, 'git init -q inner');
  await expectRefusal(repository, 'dirty-submodule', 'submodule inner');

  sh(repository, fixFor(repository));

  expect(await pathsOf(repository)).toEqual(['inner']);
});

test('a `.git` does not hide a folder that is tracked, or that is no repository', async () => {
  const repository = createRepository({ 'tracked/a': 'a' });
  sh(repository, 'git init -q tracked && mkdir -p plain/.git && touch tracked/b plain/c');

  expect(await pathsOf(repository)).toEqual(['plain/c', 'tracked/a', 'tracked/b']);
});

test.each([
  ['an untracked folder', ':'],
  ['a folder in place of a tracked file', 'touch inner && git add inner && rm inner'],
])('%s with half a `.git` is refused, not left out', async (_, setUp) => {
  const repository = createRepository({ a: 'a' });
  sh(repository, `${setUp} && git clone -q . inner && rm -rf inner/.git/objects`);

  await expectRefusal(repository, 'broken-submodule', 'submodule inner');
  await expect(withGit(repository, tree)).rejects.toMatchObject({ code: 'broken-submodule' });

  sh(repository, fixFor(repository));
  expect(await pathsOf(repository)).toEqual(['a', 'inner/a']);
  expect(await withGit(repository, tree)).toBe(commitAndReadTree(repository));
});

test.each([
  ['a link to a packed ref', 'git pack-refs --all && ln -sf refs/heads/main .git/HEAD'],
  ['an id in upper case', 'git rev-parse HEAD | tr a-f A-F > id && mv id .git/HEAD'],
])('an embedded repository whose HEAD is %s is seen', async (_, setUp) => {
  const repository = createRepository({ a: 'a' });
  sh(repository, `git branch -M main && git clone -q . inner && cd inner && ${setUp}`);
  expect(await pathsOf(repository)).toEqual(['a', 'inner']);

  repository.write({ 'inner/new': 'new' });

  await expectRefusal(repository, 'dirty-submodule', 'changes to new');
});

test.for([
  ['a deletion under skip-worktree', 'git update-index --skip-worktree lib.txt && rm lib.txt'],
  [
    'a deletion under assume-unchanged',
    'git update-index --assume-unchanged lib.txt && rm lib.txt',
  ],
  [
    'a pointer under skip-worktree',
    'git clone -q . in && git add in && git commit -qm In && git update-index --skip-worktree in && git -C in commit -qm On --allow-empty',
  ],
  [
    'a new file outside a sparse checkout',
    'git sparse-checkout init --cone && mkdir out && touch out/new',
  ],
])('the refusal’s command clears %s, which `git add` passes over', async ([, edit], { skip }) => {
  skip(edit.includes('sparse') && !gitIsAtLeast(2, 34));
  const { repository, submodule } = withSubmodule();
  sh(submodule, edit);

  sh(repository, fixFor(repository));

  expect(repository.shipGate('fingerprint').output).toMatch(/^[0-9a-f]{64}\n$/);
});

test('ignored files do not count in the folder of an uninitialised submodule', async () => {
  const { repository } = withSubmodule();
  repository.write({ '.gitignore': '.DS_Store\ncache/\n' });
  const before = await fingerprintOf(repository);
  repository.git('submodule', '--quiet', 'deinit', 'lib');

  repository.write({ 'lib/.DS_Store': '', 'lib/src/.DS_Store': '', 'lib/cache/a': '' });
  expect(await fingerprintOf(repository)).toBe(before);

  repository.write({ 'lib/src/hidden.js': 'unseen by git' });
  await expectRefusal(repository, 'broken-submodule', 'lib/src/hidden.js');

  sh(repository, fixFor(repository));
  expect(await pathsOf(repository)).toEqual(
    expect.arrayContaining(['lib', 'lib.saved/src/hidden.js']),
  );
});

test.each([
  ['the whole folder', 'lib', 'rm lib/.git'],
  ['all that is in it, a dead `.git` too', 'lib/*', 'rm -rf .git/modules/lib'],
])('ignoring %s does not hide the files of a broken submodule', async (_, pattern, damage) => {
  const { repository } = withSubmodule();
  repository.write({ '.gitignore': pattern });
  sh(repository, damage);

  await expectRefusal(repository, 'broken-submodule', 'submodule lib');
});

test('of several changed submodules, the first is named, however long it takes to read', async () => {
  const repository = createRepository({ a: 'a' });
  sh(
    repository,
    'git clone -q . lib-1 && dd of=lib-1/large bs=1048576 seek=100 </dev/null && git init -q lib-2',
  );

  await expectRefusal(repository, 'dirty-submodule', 'submodule lib-1');

  expect(readdirSync(repository.env.TMPDIR)).toEqual([]);
});
