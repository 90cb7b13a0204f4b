import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REASON_CODES } from '../../packages/gate/src/index.ts';
import { scratchFolder } from '../helpers/environment.ts';
import { edit, reviewByHand } from '../helpers/plugin-jobs.ts';
import { expectBlocked, expectPush, followFix, gated } from '../helpers/pushes.ts';
import { approve, configure, createProject, reasons } from '../helpers/reviews.ts';
import { addSigner } from '../helpers/team.ts';

const HEAD = ['--commit', 'HEAD'];

// Each story ends in a state where that one reason alone shuts the gate, and returns check's flags.
const STORIES = {
  'not-reviewed': () => {},
  'unresolved-request'(project) {
    approve(project);
    project.write({ '.ai/codex/later.md': `Fingerprint: ${'0'.repeat(64)}\nBranch: main\n` });
  },
  'content-changed'(project) {
    approve(project);
    project.write({ 'app.js': 'three\n' });
  },
  'commit-differs'(project) {
    approve(project);
    return HEAD;
  },
  'records-uncommitted'(project) {
    configure(project, { records: 'committed' });
    approve(project);
    project.commit();
    return HEAD;
  },
  'fingerprint-mismatch'(project) {
    const { file, fingerprint } = reviewByHand(project, 'login');
    edit(
      project,
      file,
      `Reviewed-Fingerprint: ${fingerprint}`,
      `Reviewed-Fingerprint: ${'0'.repeat(64)}`,
    );
  },
  'refused-later'(project) {
    reviewByHand(project, 'first');
    reviewByHand(project, 'second', { answer: 'VERDICT: REVISE', status: 'superseded' });
  },
  'result-missing'(project) {
    project.remove(reviewByHand(project, 'login').result);
  },
  'job-unproven'(project) {
    rmSync(reviewByHand(project, 'login').jobFile);
  },
  'signer-untrusted'(project) {
    approve(project);
    project.env.XDG_CONFIG_HOME = scratchFolder();
  },
  'not-approved'(project) {
    reviewByHand(project, 'login', { answer: 'It leaks the token.\n\nVERDICT: REVISE' });
  },
  'proof-missing'(project) {
    configure(project, { proof: 'node -e 0' });
    reviewByHand(project, 'login');
  },
  'outside-policy'(project) {
    addSigner(project);
    project.commit();
    project.git('push', '--quiet');
    const agents = { other: { command: project.reviewer.command } };
    configure(project, { review: { reviewer: 'other' }, agents });
    project.write({ 'app.js': 'hidden\n' });
    approve(project);
    return ['--policy', 'origin/main'];
  },
};

test.each(Object.keys(STORIES))('%s alone shuts the gate, and its printed fix opens it', (code) => {
  const project = createProject();
  project.write({ 'app.js': 'two\n' });
  const flags = STORIES[code](project) ?? [];
  expect(reasons(project, ...flags)).toEqual([code]);

  const blocked = project.shipGate('check', ...flags);
  expect(blocked.exitCode).toBe(1);
  followFix(project, blocked.stdout);

  expect(reasons(project, ...flags)).toEqual([]);
});

test('not-a-commit blocks a tag on a blob, and leaves it to a person to push without it', () => {
  const project = gated();
  project.git('tag', 'v1');
  project.git('tag', '--annotate', '--message', 'A key', 'key', 'HEAD:app.js');

  const output = expectBlocked(project, '--tags');

  expect(output).toContain('refs/tags/key is not a commit');
  expect(output).toContain('A person can run:  git push');
  expectPush(project, 'origin', 'v1');
});

test('every reason code has its story', () => {
  // These have theirs in test/steps and test/comfort/exec.test.ts.
  const elsewhere = [
    'step-uncovered',
    'approval-spent',
    'debt',
    'must-be-kept',
    'checkout-converts',
  ];
  expect([...Object.keys(STORIES), 'not-a-commit', ...elsewhere].sort()).toEqual(
    [...REASON_CODES].sort(),
  );
});
