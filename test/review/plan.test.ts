import { expect, test } from 'vitest';
import { hasProgram } from '../helpers/programs.ts';
import {
  approve,
  atTerminal,
  configure,
  createProject,
  createReviewer,
  reasons,
  recordFiles,
  refusal,
} from '../helpers/reviews.ts';

const PLAN = '# Plan\n\nAdd a slug function.\n';
const withPlan = () => createProject({ files: { 'PLAN.md': PLAN, 'docs/index.md': '' } });
const isApproved = (project, ...args) =>
  project.shipGate('plan', '--check', '--json', ...args).json.approved;
const withTerminal = test.runIf(hasProgram('script'));

test('a plan is refused, answered, revised and approved in one thread, and the log has the debate', () => {
  const project = withPlan();
  project.reviewer.will(refusal({ path: 'PLAN.md', line: 3, evidence: 'Nothing checks spaces.' }));
  expect(project.shipGate('plan').exitCode).toBe(1);
  expect(project.shipGate('plan', '--json').json.kind).toBe('unchanged');

  project.write({ 'PLAN.md': `${PLAN}Check spaces.\n` });
  expect(project.shipGate('answer', 'F1', '--fixed', 'Added a check.').stdout).toContain(
    'ship-gate plan PLAN.md',
  );
  expect(project.shipGate('plan').exitCode).toBe(0);

  const [first, second] = project.reviewer.calls;
  expect(first.prompt).toMatch(/would an acceptance check fail[\s\S]*3\tAdd a slug function/);
  expect(second).toMatchObject({
    thread: first.thread,
    earlier: [{ id: 'F1', answer: { text: 'Added a check.' } }],
  });
  expect(isApproved(project)).toBe(true);
  expect(project.shipGate('plan', '--json').json.kind).toBe('already-approved');
  expect(project.shipGate('log', '--markdown').stdout).toMatch(
    /Nothing checks spaces[\s\S]*Added a check[\s\S]*F1 closed/,
  );
});

test.each([
  ['PLAN.md', 'ship-gate plan'],
  ['app.js', 'ship-gate review'],
])("an author's answer about %s goes back to the same reviewer", (file, command) => {
  const project = withPlan();
  const other = createReviewer();
  configure(project, { agents: { other: { command: other.command } } });
  other.will(refusal(), { answer: { verdict: 'REVISE' } });
  project.shell(`${command} --author scripted --reviewer other`);
  project.write({ [file]: 'Revised.\n' });
  const cwd = project.path('docs');
  const { stdout } = project.shell('ship-gate answer F1 --fixed Revised. --json', { cwd });

  expect(project.shell(JSON.parse(stdout).fix.command, { cwd }).exitCode).toBe(1);
  expect([project.reviewer.calls.length, other.calls.length]).toEqual([0, 2]);
});

test('a plan keeps its reviewer until it is approved, and its author after that', () => {
  const project = withPlan();
  const other = createReviewer();
  configure(project, { agents: { other: { command: other.command } } });
  other.will(refusal());
  project.shipGate('plan', '--author', 'scripted', '--reviewer', 'other');
  project.write({ 'PLAN.md': 'Revised.\n' });

  expect(project.shipGate('plan', '--json').json.receipt).toMatchObject({
    author: 'scripted',
    reviewer: { name: 'other' },
  });
  project.write({ 'PLAN.md': 'Revised again.\n' });
  expect(project.shipGate('plan', '--json').json.error).toMatchObject({
    code: 'same-vendor',
    fix: { command: 'ship-gate plan PLAN.md --reviewer codex --author scripted' },
  });
});

test('--new-thread keeps the findings and leaves the thread', () => {
  const project = withPlan();
  project.reviewer.will(refusal());
  project.shipGate('plan');
  project.write({ 'PLAN.md': 'Another plan.\n' });
  project.shipGate('plan', '--new-thread');
  const [first, second] = project.reviewer.calls;
  expect(second.thread).not.toBe(first.thread);
  expect(second.earlier).toMatchObject([{ id: 'F1' }]);
});

test('plan records neither open nor shut the ship gate', () => {
  const project = withPlan();
  project.shipGate('plan');
  expect(reasons(project)).toEqual(['not-reviewed']);

  project.write({ 'PLAN.md': 'A worse plan.\n' });
  project.reviewer.will(refusal());
  project.shipGate('plan');
  expect(approve(project).receipt).toMatchObject({ round: 1, earlier: [] });
  expect(reasons(project)).toEqual([]);
});

test('a plan that is edited after its review is not approved', () => {
  const project = withPlan();
  project.shipGate('plan');
  project.write({ 'PLAN.md': `${PLAN} ` });

  expect(project.shipGate('plan', '--check').stdout).toContain('PLAN.md changed since review');
  const { error } = project.shipGate('review', '--against-plan', 'PLAN.md', '--json').json;
  expect(error.code).toBe('plan-not-approved');
  project.shell(error.fix.command);
  expect(isApproved(project)).toBe(true);
});

test('a plan that is edited during its review is not approved, in either version', () => {
  const project = withPlan();
  project.reviewer.will({ run: 'echo Drop the tables. >> PLAN.md' });
  expect(project.shipGate('plan', '--json').json.kind).toBe('moved');
  expect(isApproved(project)).toBe(false);
  project.write({ 'PLAN.md': PLAN });
  expect(isApproved(project)).toBe(false);
  expect(recordFiles(project, '.ai/codex/plans')).toEqual([]);
});

test('an approval is for one path, however that path is written', () => {
  const project = withPlan();
  project.shipGate('plan');
  project.write({ 'docs/PLAN.md': PLAN });
  expect(isApproved(project, 'docs/PLAN.md')).toBe(false);
  expect(isApproved(project, '-C', 'docs')).toBe(false);
  expect(isApproved(project, '-C', 'docs', '../PLAN.md')).toBe(true);
});

withTerminal('an old approval does not count after a newer refusal', () => {
  const project = withPlan();
  project.shipGate('plan');
  expect(isApproved(project)).toBe(true);
  project.reviewer.will(refusal());
  atTerminal(project, 'ship-gate plan --another-round');
  expect(isApproved(project)).toBe(false);
});

withTerminal('there is no sixth round: both positions are shown, for a person to decide', () => {
  const project = withPlan();
  project.reviewer.will(
    refusal({ evidence: 'It races.' }),
    ...Array(4).fill({ answer: { verdict: 'REVISE' } }),
  );
  for (let round = 1; round <= 5; round++) {
    const { receipt, fix } = project.shipGate('plan', '--json').json;
    expect([receipt.round, fix.needsPerson]).toEqual([round, round === 5]);
    if (round < 5) project.shipGate('answer', 'F1', '--reject', `There is one writer (${round}).`);
  }
  project.write({ 'PLAN.md': 'A sixth version.\n' });

  const { exitCode, stdout } = project.shipGate('plan');

  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /5 refusals[\s\S]*It races\.[\s\S]*Author \(rejected\): There is one writer \(4\)\.\n +Reviewer: It is open/,
  );
  expect(project.reviewer.calls).toHaveLength(5);
  expect(atTerminal(project, /can run: {2}(.+)/.exec(stdout)[1]).exitCode).toBe(0);
});

test('on code too, the refusal that reaches the cap leaves the next round to a person', () => {
  const project = createProject({ config: { review: { maxRounds: 1 } } });
  project.write({ 'app.js': 'two\n' });
  project.reviewer.will(refusal());

  expect(project.shipGate('review', '--json').json.fix).toMatchObject({
    command: 'ship-gate review --another-round',
    needsPerson: true,
  });
});

test('--against-plan shows the plan and binds to it, even where the code was approved without it', () => {
  const project = withPlan();
  const { receipt } = project.shipGate('plan', '--json').json;
  project.write({ 'app.js': 'slug\n' });
  approve(project);

  const inspection = approve(project, '--against-plan', 'PLAN.md');

  expect(inspection.receipt.againstPlan).toEqual({ path: 'PLAN.md', sha256: receipt.fingerprint });
  expect(project.reviewer.calls.at(-1).prompt).toMatch(/Add a slug function[\s\S]*\+slug/);
});

test.each(['MISSING.md', 'docs/index.md', '../home/.gitconfig'])('%s is no plan', (file) => {
  expect(withPlan().shipGate('plan', file, '--json').json.error.code).toBe('bad-plan');
});

test('a password from .env that the focus quotes does not reach the reviewer', () => {
  const password = ['tall', 'blue', '4821'].join('-');
  const project = createProject({ files: { 'PLAN.md': PLAN, '.gitignore': '.env\n' } });
  project.write({ '.env': `DB_PASSWORD=${password}\n` });

  project.shipGate('plan', '--focus', `Is ${password} used anywhere?`);

  expect(project.reviewer.calls[0].prompt).toContain('Is [secret 1] used anywhere?');
});

test('an author who is the only reviewer of its plan is not sent to override', () => {
  const project = createProject({ config: { review: { reviewer: 'claude' } } });
  project.write({ 'PLAN.md': 'Do it.\n' });
  const { output } = project.shipGate('plan', '--author', 'claude');
  expect(output).toContain('claude cannot review it');
  expect(output).not.toContain('override');
});
