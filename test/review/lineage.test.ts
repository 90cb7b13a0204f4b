import { expect, test } from 'vitest';
import { approve, configure, createProject, reasons, recordFiles } from '../helpers/reviews.ts';
import { addSigner, cloneElsewhere } from '../helpers/team.ts';
import { addWorktree, lastPrompt, lines, MOVES, onBranch, refuse } from './branches.ts';

test.each(Object.keys(MOVES))('a finding and the count outlast %s, and a rewrite', (move) => {
  const project = onBranch();
  refuse(project, { 'app.js': lines('wrong') });

  const moved = MOVES[move](project);
  moved.write({ 'app.js': 'rewritten\n' });

  expect(approve(moved).receipt).toMatchObject({ round: 2, earlier: [{ id: 'F1' }] });
});

test('a refusal that restores a file does not follow other work from the same start', () => {
  const project = onBranch();
  refuse(project, { 'app.js': 'two\n', 'feature.js': lines('first') });
  refuse(project, { 'app.js': 'one\n' });
  project.commit();

  project.git('switch', '--quiet', '--create', 'other', 'main');
  project.write({ 'unrelated.js': 'x\n' });
  expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [] });
});

test('a finding is not closed by the approved branch below it, in the same file', () => {
  const project = onBranch({ files: { 'lib.js': lines('old') } }, 'low');
  project.write({ 'lib.js': lines('old') + lines('lower') });
  approve(project);
  project.commit();
  project.git('switch', '--quiet', '--create', 'top');
  refuse(project, { 'lib.js': `eval(a)\n${project.read('lib.js')}` }, { path: 'lib.js' });
  project.commit();
  project.git('push', '--quiet', 'origin', 'low:main');

  project.git('switch', '--quiet', '--create', 'other', 'low');
  project.write({ 'unrelated.js': 'x\n' });
  expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [] });
});

test('a refusal holds, and can be answered, after its records left with another branch', () => {
  const project = onBranch({ files: { '.gitignore': '' } });
  refuse(project, { 'app.js': 'two\n' });
  project.git('switch', '--quiet', '--create', 'notes');
  project.git('add', '--force', '.ai');
  project.git('commit', '--quiet', '--message', 'Records');
  project.git('switch', '--quiet', 'change');
  expect(recordFiles(project)).toEqual([]);

  expect(project.shipGate('review', '--json').json.kind).toBe('unchanged');
  project.remove('.ai');
  expect(project.shipGate('answer', 'F1', '--reject', 'It is meant.').exitCode).toBe(0);
  approve(project);
  expect(lastPrompt(project)).toContain('It is meant.');
});

test('an answer goes to the finding on this branch, though a teammate used its number later', () => {
  const project = createProject({ files: { '.gitignore': '' } });
  const teammate = cloneElsewhere(project.remote);
  addSigner(teammate, 'Teammate');
  teammate.commit();
  teammate.git('push', '--quiet');
  project.git('pull', '--quiet');
  project.git('switch', '--quiet', '--create', 'mine');
  const { name } = refuse(project, { 'app.js': 'mine\n' });

  refuse({ ...teammate, reviewer: project.reviewer }, { 'theirs.js': 'x\n' });
  teammate.git('add', '--force', '.ai/codex/*-r1-*');
  teammate.commit();
  teammate.git('push', '--quiet');
  project.git('pull', '--quiet', 'origin', 'main');

  const { file } = project.shipGate('answer', 'F1', '--fixed', 'Done.', '--json').json;
  expect(file).toBe(`.ai/codex/${name}.md`);
});

test('two clones that review on the same day and branch can merge their records', () => {
  const project = createProject({ files: { '.gitignore': '' }, config: { records: 'committed' } });
  const other = cloneElsewhere(project.remote);
  for (const [index, clone] of [project, other].entries()) {
    clone.write({ [`${index}.js`]: 'x\n' });
    approve(clone);
    clone.commit();
  }
  other.git('push', '--quiet');
  project.git('pull', '--quiet', '--rebase');
  expect(project.git('ls-files', '.ai').match(/-receipt\.json$/gm)).toHaveLength(2);
});

test('a refusal on a detached HEAD blocks no branch, and binds no other detached worktree', () => {
  const project = createProject();
  approve(project);
  project.git('switch', '--quiet', '--detach');
  refuse(project, { 'app.js': lines('an experiment') });
  project.git('switch', '--quiet', '--discard-changes', 'main');
  expect(reasons(project)).toEqual([]);

  const other = addWorktree(project, '--detach');
  other.write({ 'unrelated.js': 'x\n' });
  expect(approve(other).receipt).toMatchObject({ round: 1, earlier: [] });
});

test('a branch of another worktree can be reviewed, pushed and merged from this one', () => {
  const project = createProject({ gated: true });
  const other = addWorktree(project, '-b', 'change');
  other.write({ 'app.js': 'two\n' });
  other.commit();
  const { output } = project.run('git', ['push', 'origin', 'change']);
  expect(project.shell(/ship-gate review --commit \S+$/m.exec(output)[0]).exitCode).toBe(0);
  project.git('push', '--quiet', 'origin', 'change');

  project.git('worktree', 'remove', '--force', other.root);
  project.git('merge', '--quiet', 'change');
  expect(approve(project).kind).toBe('already-approved');
  project.git('push', '--quiet');
  expect(project.reviewer.calls).toHaveLength(1);
});

test("after a merge, the gate names what changed since the merged branch's approval", () => {
  const project = createProject();
  approve(project);
  project.git('switch', '--quiet', '--create', 'change');
  project.write({ 'feature.js': 'x\n' });
  approve(project);
  MOVES['a merge'](project).write({ 'app.js': 'two\n' });
  expect(project.shipGate('--json').json.changes).toEqual([{ path: 'app.js', kind: 'modified' }]);
});

test('a file that was summarized for one round is shown once it no longer is', () => {
  const project = createProject();
  project.git('rm', '--quiet', '--cached', '.ship-gate.yaml');
  project.write({ '.git/info/exclude': '.ship-gate.yaml\n' });
  project.commit();
  project.git('push', '--quiet');
  configure(project, { review: { summarize: ['hidden.js'] } });
  project.write({ 'hidden.js': lines('unseen') });
  approve(project);
  expect(lastPrompt(project)).not.toContain('+unseen');

  configure(project, { review: { summarize: [] } });
  project.write({ 'app.js': 'two\n' });
  approve(project);
  expect(lastPrompt(project)).toContain('+unseen');
});
