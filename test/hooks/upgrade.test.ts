// The fixture holds what `init` of version 0.1.0 wrote: each file, and the lines of git's config.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { approve } from '../helpers/reviews.ts';
import {
  doctor,
  expectBlocked,
  expectSuccess,
  kept,
  managedProject,
  push,
  refLine,
  review,
  setUp,
} from './pushes.ts';

const SET_UPS = JSON.parse(readFileSync(new URL('set-ups-0.1.0.json', import.meta.url), 'utf8'));

function oldProject(name) {
  const { files, config } = SET_UPS[name];
  const project = managedProject(files);
  project.shell('chmod +x .git/hooks/* .git/ship-gate-hooks/* .husky/_/* 2>/dev/null');
  project.write({ '.git/config': project.read('.git/config') + config });
  project.run('git', ['add', '--force', '.husky']);
  project.commit();
  return project;
}

test.each([
  ['husky', ['.husky/pre-push']],
  ['lefthook', ['lefthook.yml']],
  ['simple-git-hooks', []],
  ['a hook in Node', []],
])('init upgrades the set-up of 0.1.0 with %s, and clears its leftovers', (name, tracked) => {
  const project = oldProject(name);

  expectSuccess(project.shipGate('init'));

  project.commit();
  expect(project.git('ls-files').split('\n')).toEqual(
    ['.gitignore', '.ship-gate.yaml', ...tracked, 'package.json'].sort(),
  );
  expect(
    project.shell(`git grep -hE 'dirname|scripts:|"\\(ship-gate|hooks/ship-gate.sh."; cat'`).stdout,
  ).toBe('');
  expect(project.shipGate('init', '--json').json.steps).toEqual([]);
  expect(doctor(project).output).toContain('✔ hook');
  expectBlocked(project);
  approve(project);
  project.commit();
  expectSuccess(push(project));
  if (tracked.length === 0) expect(kept(project, 'lines')).toBe(refLine(project));
});

test.each(Object.keys(SET_UPS))('init --remove takes out the set-up of 0.1.0 with %s', (name) => {
  const project = oldProject(name);

  expectSuccess(project.shipGate('init', '--remove'));

  project.commit();
  expect(
    project.shell('git grep -l ship-gate; grep -rl --exclude=*.sample ship-gate .git/hooks').stdout,
  ).toBe('.ship-gate.yaml\n');
  expectSuccess(push(project));
});

test("leaving a commit that tracked husky's shims deletes them: doctor tells, and review mends", () => {
  const project = oldProject('husky');
  project.write({ '.husky/pre-commit': 'echo ran > "$HOME/ran"\n' });
  const old = project.commit();
  setUp(project).git('switch', '--quiet', '--detach', old);
  project.git('switch', '--quiet', 'main');
  project.shell('rm "$HOME/ran"');

  expect(doctor(project).output).toMatch(/! hook .*shims/);
  review(project);

  project.commit();
  expect(kept(project, 'ran')).toBe('ran\n');
  expect(doctor(project).output).toContain('✔ hook');
});
