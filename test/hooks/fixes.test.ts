// Each printed fix is run as it stands, by a user who has no ship-gate on PATH.
import { expect, test } from 'vitest';
import { setUpOnce } from '../helpers/environment.ts';
import { createProject } from '../helpers/installed.ts';
import { openFolder } from '../helpers/repository.ts';
import { configure, sampleReviewer } from '../helpers/reviews.ts';
import { addWorktree, expectSuccess, printedFix, push, setUp } from './pushes.ts';

const gatedProject = setUpOnce((folder) => {
  const project = createProject({ 'docs/a.md': 'A\n', 'web/src/a.js': 'one\n' }, { folder });
  const agents = { sample: { command: ['node', sampleReviewer] } };
  configure(project, { review: { reviewer: 'sample' }, agents });
  return setUp(project);
});

function expectFixClears(place) {
  const fix = printedFix(push(place).output);
  // Were npx named where nothing is installed, it must not download.
  expectSuccess(place.shell(fix, { env: { npm_config_offline: 'true' } }));
  expectSuccess(push(place));
  return fix;
}

test.each([
  ['.', /^node /],
  ['docs', /^node /],
  ['web/src', /^npx ship-gate review/],
])("with the package in web, the hook's fix runs in %s", (folder, shape) => {
  const project = gatedProject('web');

  expect(expectFixClears(openFolder(project.path(folder), project.env))).toMatch(shape);
});

test.each(['.', 'web'])(
  "with the package in %s, the hook's fix runs in a new worktree",
  (folder) => {
    expectFixClears(addWorktree(gatedProject(folder)));
  },
);

test('with -C, the fix is for the folder in which it is typed', () => {
  const project = gatedProject('web');
  const outside = openFolder(project.env.HOME, project.env);
  const program = project.path('web/node_modules/.bin/ship-gate');

  const { output } = outside.run(program, ['-C', project.path('web')]);

  expect(output).not.toContain('npx');
  expectSuccess(outside.shell(printedFix(output)));
  expectSuccess(project.shipGate('check'));
});

test('the fix from a package script runs in the folder in which npm was called', () => {
  const project = gatedProject('web');
  project.write({ 'web/package.json': '{ "scripts": { "deploy": "ship-gate" } }\n' });

  const { output } = project.shell('npm --silent --prefix web run deploy');

  expect(output).not.toContain('npx');
  expectSuccess(project.shell(printedFix(output)));
  expectSuccess(project.shipGate('check'));
});

test('the fix for the branch of another worktree runs here', () => {
  const project = gatedProject('.');
  const worktree = addWorktree(project);
  worktree.write({ 'docs/a.md': 'B\n' });
  worktree.commit();

  expectSuccess(
    project.shell(printedFix(project.run('git', ['push', 'origin', 'worktree']).output)),
  );

  expectSuccess(project.run('git', ['push', 'origin', 'worktree']));
});

test('the fix for a .DS_Store is to ignore it, and for a tracked one a review', () => {
  const project = gatedProject('.');
  expectSuccess(project.shipGate('review'));
  project.write({ 'docs/.DS_Store': '\0' });

  const { output } = project.shipGate('check');

  expect(output).toMatch(/Run: {2}npx ship-gate ignore docs\/\.DS_Store\n$/);
  expectSuccess(project.shell(printedFix(output)));
  expectSuccess(project.shipGate('check'));
  project.git('add', '--force', 'docs/.DS_Store');
  expect(project.shipGate('check').output).toContain('Review them');
});
