import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type FileEdit, withLinesAdded } from './edit.ts';
import { askGit, type Project, shortPath } from './project.ts';
import { isIgnored } from './records.ts';

/** Whether every review would cover the installed packages, which no commit is meant to hold. */
export async function exposesNodeModules({ repository, packageFolder }: Project): Promise<boolean> {
  const folders = [packageFolder ?? repository.root, repository.root]
    .map((folder) => join(folder, 'node_modules'))
    .filter((folder) => existsSync(folder));
  for (const folder of folders) {
    if (await isIgnored(repository, `./${shortPath(repository, folder)}`)) continue;
    // Where such a folder is committed, ignoring it would hide its new files from the reviewer.
    return (await askGit(repository, 'ls-files', '--', ':(glob)**/node_modules/**')) === '';
  }
  return false;
}

/** `edits`, and a line in `.gitignore` for the installed packages, where they need one. */
export async function withNodeModulesIgnored(
  edits: FileEdit[],
  project: Project,
): Promise<FileEdit[]> {
  if (!(await exposesNodeModules(project))) return edits;
  const file = join(project.repository.root, '.gitignore');
  const earlier = edits.find((edit) => edit.file === file);
  const content = withLinesAdded(
    file,
    ['node_modules'],
    earlier && Buffer.from(earlier.content ?? ''),
  );
  const why = [earlier?.why, 'keeps node_modules out of reviews'].filter(Boolean).join('; ');
  return [...edits.filter((edit) => edit !== earlier), { file, content, why }];
}
