import { approve, createProject } from '../helpers/reviews.ts';

export const IGNORED = { '.gitignore': '.ai/\ndist/\n.env\nnode_modules/\n' };
export const LIST = 'find . -path ./.git -prune -o ! -type d -print | LC_ALL=C sort';
export const sh = (project, line, ...flags) =>
  project.shipGate('exec', ...flags, '--', 'sh', '-c', line);

/** A project whose working tree is approved, and differs from its last commit. */
export function approved(options = {}) {
  const project = createProject({ ...options, files: { ...IGNORED, ...options.files } });
  project.write({ 'app.js': 'two\n' });
  approve(project);
  return project;
}
