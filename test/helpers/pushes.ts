// Real pushes, through the hook, to the project's bare remote.
import { expect } from 'vitest';
import { openFolder } from './repository.ts';
import { createProject } from './reviews.ts';

/** A project whose pushes are gated, and whose own `.gitignore` says nothing of the records. */
export function gated({ files, ...options } = {}) {
  return createProject({ gated: true, files: { '.gitignore': '', ...files }, ...options });
}

/** The same project, from another folder or worktree. */
export const inFolder = (project, name) => ({
  ...project,
  ...openFolder(project.path(name), project.env),
});

function push(project, args) {
  const refs = () => project.remote.git('for-each-ref');
  const before = refs();
  const { exitCode, output } = project.run('git', ['push', ...args]);
  return { exitCode, output, hasMoved: refs() !== before };
}

export function expectPush(project, ...args) {
  const { output, ...outcome } = push(project, args);
  expect(outcome, output).toEqual({ exitCode: 0, hasMoved: true });
  return output;
}

export function expectBlocked(project, ...args) {
  const { output, ...outcome } = push(project, args);
  expect(output).toContain('Ship gate blocked');
  expect(outcome, output).toEqual({ exitCode: 1, hasMoved: false });
  return output;
}

/** Runs the first fix in `output`, line by line, as an agent would. */
export function followFix(place, output) {
  const [, lines] = /^ {2}[\w ]+: {2}(.+(?:\n {8,}\S.*)*)/m.exec(output) ?? [];
  expect(lines, output).toBeDefined();
  const ran = place.shell(`set -e\n${lines}`);
  expect(ran.exitCode, `${lines}\n${ran.output}`).toBe(0);
}

/** The push is blocked, and goes through after the fix that it prints. Returns that refusal. */
export function expectFixClears(place, ...args) {
  const { output, ...outcome } = push(place, args);
  expect(outcome, output).toEqual({ exitCode: 1, hasMoved: false });
  followFix(place, output);
  expectPush(place, ...args);
  return output;
}

/** Commits `files` on a new branch, and comes back. */
export function commitOnBranch(project, branch, files) {
  project.git('switch', '--quiet', '--create', branch);
  project.write(files);
  const commit = project.commit();
  project.git('switch', '--quiet', '-');
  return commit;
}
