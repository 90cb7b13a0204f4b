// The built command, real merges and real pushes, with each printed fix run as it stands.
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { hasProgram } from '../helpers/programs.ts';
import {
  approve,
  atTerminal,
  configure,
  createProject,
  reasons,
  refusal,
} from '../helpers/reviews.ts';
import { addSigner, cloneElsewhere } from '../helpers/team.ts';
import { text } from './history.ts';

const FILES = { 'a.js': text(), 'package.json': '{ "version": "1.0.0" }\n' };
const push = (project, ...args) => project.run('git', ['push', '--quiet', 'origin', ...args]);
const lastPrompt = ({ reviewer }) => reviewer.calls.at(-1).prompt;

function auditedProject(config = {}) {
  const project = createProject({ files: FILES, config, gated: true });
  configure(project, { audit: true, review: { carryOverRebase: true } });
  addSigner(project);
  project.commit();
  project.git('push', '--quiet', '--no-verify');
  return project;
}

/** An unreviewed commit on the remote's `main`, which the project has fetched. */
function pushElsewhere(project, files) {
  const other = cloneElsewhere(project.remote);
  other.write(files);
  other.commit();
  other.git('push', '--quiet');
  project.git('fetch', '--quiet');
}

function commitApproved(project, files) {
  project.write(files);
  project.commit();
  approve(project, '--commit', 'HEAD');
}

function runFix(project, { output }) {
  const fixed = project.shell(/(?:Run|Review them): +(.*)/.exec(output)[1]);
  expect(fixed.exitCode, fixed.output).toBe(0);
}

test('a solo user rebases, edits the docs and bumps the version, with no command in between', () => {
  const review = { carryOverRebase: true, skipPaths: ['docs/'], skipVersionBumps: true };
  const project = createProject({ files: FILES, config: { review }, gated: true });
  project.write({ 'a.js': text({ 0: 'mine' }) });
  approve(project);
  project.commit();
  pushElsewhere(project, { 'a.js': text({ 9: 'theirs' }) });
  project.git('rebase', '--quiet', 'origin/main');
  expect(push(project).output).toMatch(/Ship gate open for main: .*rebased/);

  project.write({ 'docs/a.md': 'Read me.\n', 'package.json': '{ "version": "1.1.0" }\n' });
  project.commit();
  expect(reasons(project)).toEqual([]);
  expect(project.shipGate('review').output).toContain('No reviewer was called');
  expect(push(project).output).toMatch(/open for main: .*version bump/);
  expect(project.reviewer.calls).toHaveLength(1);

  configure(project, { review: { skipPaths: ['**'] } });
  project.write({ 'a.js': 'unread\n' });
  project.git('commit', '--quiet', '--message', 'Unread', 'a.js');
  expect(push(project).exitCode).toBe(1);
});

test('after a rebase the proof runs again, and no reviewer does', () => {
  const config = { proof: 'test ! -e broken', review: { carryOverRebase: true } };
  const project = createProject({ files: FILES, config, gated: true });
  commitApproved(project, { 'a.js': text({ 0: 'mine' }) });
  pushElsewhere(project, { 'b.js': 'theirs\n' });
  project.git('rebase', '--quiet', 'origin/main');
  const blocked = push(project);
  expect(blocked.output).toContain('has not passed');
  runFix(project, blocked);
  expect(push(project).exitCode).toBe(0);
  expect(project.reviewer.calls).toHaveLength(1);
});

test('a debt stops a release and no branch, and its fix reviews only that step', () => {
  const project = auditedProject();
  pushElsewhere(project, { 'b.js': 'unread\n' });
  project.git('merge', '--quiet', 'origin/main');
  commitApproved(project, { 'c.js': 'typo\n' });
  expect(push(project).exitCode).toBe(0);
  project.git('tag', 'v1');
  expect(push(project, 'v1').output).toContain('no review covers');
  expect(reasons(project)).toEqual(['debt']);

  const audited = project.shipGate('audit');
  expect(audited.exitCode).toBe(1);
  expect(audited.stdout).toMatch(/NOT reviewed\n\w{12}\.\.\w{12} +reviewed +scripted +Test /);
  expect(project.shipGate('audit', '--markdown').stdout).toContain(
    '| reviewed | scripted | Test |',
  );
  expect(project.shipGate('audit', 'HEAD~..', '--json').json.steps).toHaveLength(1);
  runFix(project, audited);
  expect(lastPrompt(project)).toContain('+unread');
  expect(lastPrompt(project)).not.toContain('+typo');
  expect(project.shipGate('audit').exitCode).toBe(0);
  expect(push(project, 'v1').exitCode).toBe(0);
});

test("the next change to a debt's file is reviewed from its merge base, and passes", () => {
  const project = auditedProject();
  pushElsewhere(project, { 'b.js': 'unread\n' });
  project.git('merge', '--quiet', 'origin/main');
  runFix(project, project.shipGate('audit'));
  project.git('switch', '--quiet', '--create', 'next');
  commitApproved(project, { 'b.js': 'edited\n' });
  expect(reasons(project, '--commit', 'HEAD', '--policy', 'origin/main')).toEqual([]);
});

test('going back to an approved tree is a new round, which shows what it undoes', () => {
  const project = auditedProject();
  commitApproved(project, { 'a.js': text({ 0: 'feature' }) });
  push(project);
  commitApproved(project, { 'a.js': text({ 0: 'feature', 9: 'security' }) });
  push(project);
  project.git('revert', '--no-edit', 'HEAD');
  expect(push(project).output).toContain('does not cover the step');
  approve(project, '--commit', 'HEAD');
  expect(lastPrompt(project)).toContain('-security');

  project.git('reset', '--quiet', '--hard', 'origin/main~2');
  const forced = push(project, '--force');
  runFix(project, forced);
  expect(lastPrompt(project)).toContain('-feature');
  expect(push(project, '--force').exitCode).toBe(0);
});

test('a branch that was squashed and reverted is merged with the target, and reviewed again', () => {
  const project = auditedProject();
  project.git('switch', '--quiet', '--create', 'feature');
  commitApproved(project, { 'b.js': 'feature\n' });
  const other = cloneElsewhere(project.remote);
  other.write({ 'b.js': 'feature\n' });
  other.commit('Squash the feature');
  other.git('revert', '--no-edit', 'HEAD');
  other.git('push', '--quiet');
  project.git('fetch', '--quiet');
  const flags = ['--commit', 'HEAD', '--policy', 'origin/main'];
  const spent = project.shipGate('review', '--json', ...flags);
  expect(spent.exitCode, spent.output).toBe(2);
  const [{ fix }] = project.shipGate('check', '--json', ...flags).json.reasons;
  expect(spent.output).toContain(fix.command);
  expect(project.shell(fix.command).exitCode).toBe(0);
  approve(project, '--commit', 'HEAD');
  expect(reasons(project, ...flags)).toEqual([]);
  expect(project.reviewer.calls).toHaveLength(2);
});

test("a debt that edits the reviewer's program is paid by another reviewer", () => {
  const project = auditedProject();
  const agents = {
    scripted: { command: [...project.reviewer.command, 'a.js'] },
    two: { command: project.reviewer.command },
  };
  configure(project, { agents });
  project.commit();
  project.git('push', '--quiet', '--no-verify');
  approve(project, '--commit', 'HEAD', '--base', 'HEAD~', '--reviewer', 'two');
  // Before the audit knows of that program, its agent approves an edit to it.
  project.git('update-ref', 'refs/remotes/origin/main', 'HEAD~2');
  project.write({ 'a.js': 'edited\n' });
  project.commit();
  approve(project, '--commit', 'HEAD', '--base', 'HEAD~');
  expect(project.reviewer.calls).toHaveLength(2);
  project.git('push', '--quiet', '--no-verify');

  const [debt] = project.shipGate('audit', '--json').json.debts;
  const refused = project.shell(debt.fix.command);
  expect(refused.exitCode, refused.output).toBe(2);
  expect(project.reviewer.calls).toHaveLength(2);
  runFix(project, refused);
  expect(project.shipGate('audit').exitCode).toBe(0);

  project.write({ 'a.js': 'again\n' });
  expect(project.shipGate('review').output).toContain('--reviewer two');
  expect(project.reviewer.calls).toHaveLength(3);
});

test.runIf(hasProgram('script'))(
  'an override is still owed after a squash onto a moved base',
  () => {
    const project = createProject({ files: FILES });
    project.git('switch', '--quiet', '--create', 'hotfix');
    project.write({ 'a.js': text({ 0: 'skipped' }) });
    project.commit();
    expect(atTerminal(project, 'ship-gate override --reason Outage').exitCode).toBe(0);
    pushElsewhere(project, { 'a.js': text({ 9: 'theirs' }) });
    project.git('switch', '--quiet', '--force-create', 'main', 'origin/main');
    project.git('merge', '--quiet', '--squash', 'hotfix');
    project.commit();
    push(project);

    project.git('switch', '--quiet', '--create', 'next');
    commitApproved(project, { 'c.js': 'next\n' });
    expect(lastPrompt(project)).toContain('+skipped');
  },
);

test('a bare, a shallow and a single-ref clone give the same verdict, or the way to it', () => {
  const project = auditedProject();
  pushElsewhere(project, { 'b.js': 'unread\n' });
  project.git('merge', '--quiet', 'origin/main');
  commitApproved(project, { 'c.js': 'typo\n' });
  project.git('tag', 'v1');
  project.git('push', '--quiet', '--no-verify', 'origin', 'main', 'v1');
  const withRecords = (clone, gitDir = '.git') => {
    clone.run('cp', ['-R', project.path('.git/ship-gate'), gitDir]);
    return clone;
  };

  const bare = withRecords(cloneElsewhere(project.remote, '--bare'), '.');
  expect(reasons(bare, '--commit', 'main')).toEqual(['debt']);
  expect(reasons(bare, '--commit', 'main', '--policy', 'main~')).toEqual([]);
  for (const flags of [['--depth=1'], ['--single-branch', '--branch=v1']]) {
    const clone = withRecords(cloneElsewhere(project.remote, ...flags));
    const unsure = clone.shipGate('check');
    expect(unsure.exitCode, unsure.output).toBe(2);
    runFix(clone, unsure);
    expect(reasons(clone)).toEqual(['debt']);
  }
});

test.runIf(hasProgram('script'))(
  'a refusal holds for a working tree whose HEAD is behind the target',
  () => {
    const project = auditedProject();
    pushElsewhere(project, { 'b.js': 'two\n' });
    project.git('switch', '--quiet', '--create', 'topic', 'origin/main');
    commitApproved(project, { 'c.js': 'three\n' });
    project.reviewer.will(refusal());
    expect(atTerminal(project, 'ship-gate review --commit HEAD --another-round').exitCode).toBe(1);

    project.git('switch', '--quiet', 'main');
    project.git('merge', '--quiet', '--squash', 'topic');

    expect(reasons(project)).toContain('refused-later');
  },
);

test('a branch from before an edit to the reviewer is told to merge the target', () => {
  const project = createProject({ files: { ...FILES, 'rules.txt': 'one\n' }, gated: true });
  const { agents, review } = parse(project.read('.ship-gate.yaml'));
  const command = [...agents[review.reviewer].command, 'rules.txt'];
  configure(project, { audit: true, agents: { [review.reviewer]: { command } } });
  addSigner(project);
  project.commit();
  project.git('push', '--quiet', '--no-verify');
  project.git('switch', '--quiet', '--create', 'topic');
  project.write({ 'c.js': 'three\n' });
  project.commit();
  pushElsewhere(project, { 'rules.txt': 'two\n' });

  const { error } = project.shipGate('review', '--commit', 'HEAD', '--json').json;
  expect(error.code).toBe('reviewer-edited');
  expect(project.shell(error.fix.command).exitCode).toBe(0);

  expect(project.shipGate('review', '--commit', 'HEAD').exitCode).toBe(0);
});
