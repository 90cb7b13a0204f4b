import { expect, test } from 'vitest';
import { createProject } from '../helpers/installed.ts';
import { hasProgram } from '../helpers/programs.ts';
import { createRepository } from '../helpers/repository.ts';
import {
  expectBlocked,
  expectSuccess,
  keep,
  kept,
  push,
  refLine,
  removeFromClone,
  runHusky,
  setUp,
} from './pushes.ts';

const withoutHusky = () => {
  const repository = createRepository();
  return { ...repository, remote: repository.addRemote() };
};
const withoutMark = (hook) => hook.replace(/.*# ship-gate.*\n/, '');

test('the commands that the manual gives for a clone turn the gate off', () => {
  const repository = withoutHusky();
  expectBlocked(setUp(repository));

  removeFromClone(repository);

  expectSuccess(push(repository));
  expect(repository.read('.git/config')).not.toMatch(/ship-gate(["\]]|-hooks)/);
});

test.runIf(hasProgram('git', ['lfs', 'version'])).each([
  ['.git/hooks/pre-push', withoutHusky],
  ['.husky/pre-push', createProject],
])('with the gate taken out of %s, LFS uploads and later commands get the refs', (hook, create) => {
  const project = setUp(create());
  project.run('git', ['lfs', 'install']);
  project.git('lfs', 'track', '*.bin');

  project.write({ [hook]: `${withoutMark(project.read(hook))}${keep('lines')}\n` });
  removeFromClone(project);
  if (hook.startsWith('.husky')) runHusky(project);
  project.write({ 'model.bin': Buffer.alloc(2000, 7) });
  project.commit();

  expectSuccess(push(project));
  expect(project.remote.shell('find lfs/objects -type f -size 2000c').stdout).not.toBe('');
  expect(kept(project, 'lines')).toBe(refLine(project));
  expect(project.read('.git/config')).not.toMatch(/ship-gate(["\]]|-hooks)/);
});
