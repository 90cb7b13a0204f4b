// Each test follows one skill, and runs every command line in it as it is written there.
// The two skills that need a real Codex job are in test/agents/plugin.test.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { version } from '../../package.json';
import { createProject, refusal } from '../helpers/reviews.ts';
import { createTeam, rules, writes } from '../runs/runs.ts';
import { pluginFolder } from './installed-plugin.ts';
import { followSkill, readSkill, SKILLS } from './skill.ts';

function expectEnd({ exitCode, output }, expected, text = '') {
  expect(exitCode, output).toBe(expected);
  expect(output).toContain(text);
}

test('every skill has its name, and says in the same words how to run the command', () => {
  const running = (name) => readSkill(name).split('## Running the command')[1];
  expect(running('ship-gate')).toContain('node_modules/.bin/ship-gate');
  for (const name of SKILLS) {
    expect(parse(readSkill(name).split('---')[1])).toEqual({
      name,
      description: expect.any(String),
    });
    expect(running(name), name).toBe(running('ship-gate'));
    expect(readSkill(name)).not.toMatch(/npx .*ship-gate/);
  }
});

test('the plugin has the version of the package, by which agents see an update', () => {
  const manifest = readFileSync(join(pluginFolder, '.claude-plugin/plugin.json'), 'utf8');
  expect(JSON.parse(manifest).version).toBe(version);
});

test('ship-gate leads from a shut gate to a push', () => {
  const project = createProject();
  project.shipGate('init');
  project.commit('Gate pushes');
  const skill = followSkill('ship-gate', project.shell);
  project.reviewer.will(refusal());

  expectEnd(skill.run('review --commit'), 1, 'F1');
  expectEnd(skill.run('override'), 1, 'A person can run');
  expectEnd(skill.run('--reject', { FINDING: 'F1' }), 0);
  project.write({ 'app.js': 'two\n' });
  project.commit();
  expectEnd(skill.run('--fixed', { FINDING: 'F1' }), 0);
  expectEnd(skill.run('check --commit'), 1);
  expectEnd(skill.run('review --commit'), 0, 'approved');
  project.write({ 'app.js': 'three, and not finished\n' });
  expectEnd(skill.run('log'), 0, 'WHAT CHANGED');
  expectEnd(skill.run('check --commit'), 0);
  expectEnd(skill.run('doctor'), 0);
  expectEnd(project.shell('git push'), 0);

  expectEnd(skill.run('check'), 1);
  expectEnd(skill.run('review'), 0, 'approved');
  expectEnd(skill.run('check'), 0);
  expectEnd(skill.run('exec', { COMMAND: 'cat app.js' }), 0, 'three');
  expect(skill.notRun).toEqual([]);
});

test('plan-loop leads from a plan to inspected code, whoever builds', () => {
  const team = createTeam();
  const skill = followSkill('plan-loop', team.shell);
  team.write({ 'PLAN.md': 'Change app.js.\n' });
  team.reviewer.will(refusal({ path: 'PLAN.md' }));

  expectEnd(skill.run('plan PLAN.md'), 1, 'F1');
  expectEnd(skill.run('--reject', { FINDING: 'F1' }), 0);
  team.write({ 'PLAN.md': 'Make app.js say two.\n' });
  expectEnd(skill.run('--fixed', { FINDING: 'F1' }), 0);
  expectEnd(skill.run('plan PLAN.md'), 0, 'approved');
  expectEnd(skill.run('log'), 0, 'WHAT CHANGED');
  expectEnd(skill.run('--check'), 0);
  expectEnd(skill.run('--markdown'), 0);
  expect(team.read('PLAN-REVIEW-LOG.md')).toContain('WHAT CHANGED');
  team.commit('Keep the plan and its log');

  team.worker.will(writes('two'));
  const built = skill.run('--builder', { AGENT: 'worker', COMMAND: 'grep two app.js' });
  expectEnd(built, 0, 'passed');
  team.write({ 'app.js': 'two, by hand\n' });
  expectEnd(skill.run('--against-plan'), 0, 'approved');
  expectEnd(skill.run('ship-gate check'), 0);
  expect(skill.notRun).toEqual([]);
});

test('route hands a brief over', () => {
  const team = createTeam();
  const skill = followSkill('route', team.shell);
  const values = { AGENT: 'worker', BRIEF: '../brief.md' };
  team.write({ '../brief.md': 'What should app.js say?\n' });
  team.worker.will({ answer: 'It should say two.' }, writes('two'));

  expectEnd(skill.run('ask', values), 0, 'It should say two.');
  expectEnd(skill.run('--write', values), 0, 'Wrote two.');
  expect(team.worker.calls[0].prompt).toContain('What should app.js say?');
  expect(skill.notRun).toEqual([]);
});

test('supervise takes its own run file to a pass', () => {
  const team = createTeam();
  const skill = followSkill('supervise', team.shell);
  const sample = /```yaml\n(.*?)```/s.exec(readSkill('supervise'))[1];
  const file = parse(sample.replace('COMMAND', 'grep two app.js').replace('id: done', 'id: two'));
  const roles = { worker: 'worker', supervisor: 'supervisor', every: '1s' };
  team.write({ 'RUN.yaml': stringify({ ...file, ...roles }) });
  team.worker.will(writes('two'));
  team.supervisor.will(rules('unmet'), rules('met'));

  expectEnd(skill.run('start'), 0);
  expect(team.worker.calls).toEqual([]);
  expectEnd(skill.run('stop'), 0, 'stopped');
  expectEnd(skill.run('resume'), 0);
  expectEnd(skill.run('--note'), 0, 'THEIR WORDS');
  expectEnd(skill.run('tick'), 0);
  expectEnd(skill.run('supervise run'), 0, 'passed');
  expectEnd(skill.run('status'), 0, 'passed');
  expect(skill.notRun).toEqual([]);
});
