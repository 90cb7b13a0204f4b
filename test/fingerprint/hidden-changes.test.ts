import { describe, expect, test } from 'vitest';
import { tree } from '../../packages/core/src/index.ts';
import { createRepository } from '../helpers/repository.ts';
import { commitAndReadTree, fingerprintOf, pathsOf, sh, withGit } from './helpers.ts';

const BLINDFOLDS = {
  'assume-unchanged': 'git update-index --assume-unchanged file link',
  'skip-worktree': 'git update-index --skip-worktree file link',
  'core.ignoreStat': 'git config core.ignoreStat true && git rm -q --cached file link && git add .',
  'core.filemode=false': 'git config core.filemode false',
  'core.symlinks=false': 'git config core.symlinks false',
  'core.trustctime=false': 'git config core.trustctime false && git config core.checkStat minimal',
  'a file system monitor that reports nothing': `printf '#!/bin/sh\\nprintf "token\\\\\\\\0"' > .git/monitor && chmod +x .git/monitor && git config core.fsmonitor .git/monitor && git update-index --fsmonitor && git status && git status`,
};

const EDITS = {
  'bytes, with the same size and time': 'printf two > file && touch -t 202001010000 file',
  mode: 'chmod +x file',
  'link target': 'ln -sfn elsewhere link',
  'a link that became a file': 'rm link && printf elsewhere > link',
  'a deleted link': 'rm link',
  'a deleted file': 'rm file',
  'a new file': 'echo new > new',
};

describe.each(Object.entries(BLINDFOLDS))('under %s', (_, blindfold) => {
  test('the setting changes nothing, and every edit changes the value', async () => {
    const repository = createRepository({ file: 'one' }, { commit: false });
    sh(repository, 'ln -s file link && touch -t 202001010000 file');
    repository.commit();
    const seen = [await fingerprintOf(repository)];

    sh(repository, blindfold);
    expect(await fingerprintOf(repository)).toBe(seen[0]);

    for (const [what, edit] of Object.entries(EDITS)) {
      sh(repository, edit);
      const value = await fingerprintOf(repository);
      expect(seen, what).not.toContain(value);
      seen.push(value);
    }
  });
});

test('clearing a flag changes nothing, also for a file that is gone', async () => {
  const repository = createRepository({ edited: 'one', gone: 'one' });
  sh(repository, 'git update-index --skip-worktree edited gone && echo two > edited && rm gone');
  const flagged = await fingerprintOf(repository);

  repository.git('update-index', '--no-skip-worktree', 'edited', 'gone');

  expect(await fingerprintOf(repository)).toBe(flagged);
});

test('sees a new file that a stale untracked cache hides from git', async () => {
  const repository = createRepository({ 'src/a': 'a' });
  sh(repository, 'git config core.untrackedCache true && git config core.trustctime false');
  sh(repository, 'git config core.checkStat minimal && touch -t 202001010000 src . && git status');
  sh(repository, 'echo new > src/new && touch -t 202001010000 src');

  expect(repository.git('status', '--porcelain')).toBe('');
  expect(await pathsOf(repository)).toEqual(['src/a', 'src/new']);
});

test('only the owner’s executable bit is part of the mode, and timestamps never are', async () => {
  const repository = createRepository({ file: 'one' });
  const before = await fingerprintOf(repository);

  sh(repository, 'chmod 677 file && touch -t 199901010000 file');

  expect(await fingerprintOf(repository)).toBe(before);
});

test('the tree follows the flags and core.filemode, as a commit would', async () => {
  const repository = createRepository({ hidden: 'one', script: 'one' });
  const before = await withGit(repository, tree);
  sh(repository, 'git update-index --assume-unchanged hidden && echo two > hidden');
  sh(repository, 'git config core.filemode false && chmod +x script');

  expect(await withGit(repository, tree)).toBe(before);
  expect(commitAndReadTree(repository)).toBe(before);
});
