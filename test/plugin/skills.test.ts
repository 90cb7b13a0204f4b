// Each test follows one skill, and runs every command line in it as it is written there.
// The two skills that need a real Codex job are in test/agents/plugin.test.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { version } from '../../package.json';
import { createProject, refusal } from '../helpers/reviews.ts';
import { pluginFolder } from './installed-plugin.ts';
import { followSkill, readSkill, SKILLS } from './skill.ts';

const ends = (exitCode, text = '') => ({ exitCode, output: expect.stringContaining(text) });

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

  expect(skill.run('check')).toMatchObject(ends(1, 'ship-gate review'));
  expect(skill.run('review')).toMatchObject(ends(1, 'F1'));
  expect(skill.run('override')).toMatchObject(ends(1, 'A person can run'));
  expect(skill.run('--reject', { FINDING: 'F1' })).toMatchObject(ends(0));
  project.write({ 'app.js': 'two\n' });
  expect(skill.run('--fixed', { FINDING: 'F1' })).toMatchObject(ends(0));
  expect(skill.run('review')).toMatchObject(ends(0, 'approved'));
  expect(skill.run('log')).toMatchObject(ends(0, 'WHAT CHANGED'));
  expect(skill.run('--commit')).toMatchObject(ends(1));
  project.commit();
  expect(skill.run('--commit')).toMatchObject(ends(0));
  expect(skill.run('doctor')).toMatchObject(ends(0));
  expect(project.shell('git push')).toMatchObject(ends(0));
  expect(skill.notRun).toEqual([]);
});
