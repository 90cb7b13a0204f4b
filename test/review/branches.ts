// Work on branches, and the ways in which it moves between them.
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratchFolder } from '../helpers/environment.ts';
import { openFolder } from '../helpers/repository.ts';
import { createProject, refusal } from '../helpers/reviews.ts';

export const lastPrompt = (project) => project.reviewer.calls.at(-1).prompt;
export const lines = (word) =>
  Array.from({ length: 30 }, (_, line) => `${word} ${line}\n`).join('');

export const push = (project, branch = 'HEAD') => project.run('git', ['push', 'origin', branch]);

export function expectPushed(project, branch) {
  const { exitCode, output } = push(project, branch);
  expect(exitCode, output).toBe(0);
}

export function refuse(project, files, finding) {
  project.write(files);
  project.reviewer.will(refusal(finding));
  const { json } = project.shipGate('review', '--json');
  expect(json.receipt.outcome).toBe('refused');
  return json;
}

export function addWorktree(project, ...flags) {
  const root = join(scratchFolder(), 'worktree');
  project.git('worktree', 'add', '--quiet', root, ...flags);
  return { ...openFolder(root, project.env), reviewer: project.reviewer };
}

export function onBranch(options, name = 'change') {
  const project = createProject(options);
  project.git('switch', '--quiet', '--create', name);
  return project;
}

export const MOVES = {
  'a merge': (project) => {
    project.commit();
    project.git('switch', '--quiet', 'main');
    project.git('merge', '--quiet', '--no-ff', '--no-edit', 'change');
    return project;
  },
  'a squash': (project) => {
    project.commit();
    project.git('switch', '--quiet', 'main');
    project.git('merge', '--quiet', '--squash', 'change');
    project.commit();
    return project;
  },
  'a rename of the branch': (project) => {
    project.git('branch', '--move', 'renamed');
    return project;
  },
  'a move to another worktree': (project) => {
    project.commit();
    project.git('switch', '--quiet', 'main');
    return addWorktree(project, 'change');
  },
  'the deletion of its records': (project) => {
    project.remove('.ai');
    return project;
  },
};

export function createStack(options) {
  const project = onBranch(options, 'low');
  project.write({ 'low.js': lines('lower') });
  project.commit();
  project.git('switch', '--quiet', '--create', 'top');
  project.write({ 'app.js': lines('the upper') });
  return project;
}
