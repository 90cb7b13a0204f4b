// What each file of the working tree held before `init` wrote to it, for `init --remove`.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { parseJson } from '@ship-gate/gate/files';
import * as v from 'valibot';
import { applyEdits, contentOf, type FileEdit, isApplied, type SetupAction } from './edit.ts';
import { shortPath } from './project.ts';

/**
 * By path: the earlier bytes in base64, unless there was no file, the hash of what we wrote, and the
 * nearest folder that was there.
 */
const Originals = v.record(
  v.string(),
  v.object({
    before: v.optional(v.string()),
    after: v.string(),
    folder: v.optional(v.string(), ''),
  }),
);

export async function applyAndRemember(
  repository: Repository,
  edits: FileEdit[],
): Promise<SetupAction[]> {
  const changes = edits.filter((edit) => !isApplied(edit));
  if (changes.length === 0) return [];
  const originals = readOriginals(repository);
  for (const { file, content } of changes) {
    const path = shortPath(repository, file);
    const [present, earlier] = [contentOf(file), originals[path]];
    const before =
      earlier?.after === hashOf(present) ? earlier.before : present?.toString('base64');
    const folder = earlier?.folder ?? shortPath(repository, nearestFolder(file));
    originals[path] = { before, after: hashOf(content), folder };
  }
  await applyEdits(repository, [originalsEdit(repository, JSON.stringify(originals))]);
  return applyEdits(repository, changes);
}

/** Puts back each file that is still as `init` left it. `edited` names the others. */
export async function restoreOriginals(repository: Repository) {
  const edits: FileEdit[] = [];
  const edited: string[] = [];
  for (const [path, { before, after, folder }] of Object.entries(readOriginals(repository))) {
    const file = join(repository.root, path);
    const content = before === undefined ? undefined : Buffer.from(before, 'base64');
    const keptFolder = join(repository.root, folder);
    if (hashOf(contentOf(file)) === after)
      edits.push({ file, content, keptFolder, why: 'as before init' });
    else if (contentOf(file)) edited.push(path);
  }
  const steps = await applyEdits(repository, edits);
  await applyEdits(repository, [originalsEdit(repository, undefined)]);
  return { steps, edited };
}

function nearestFolder(path: string): string {
  return existsSync(dirname(path)) ? dirname(path) : nearestFolder(dirname(path));
}

function readOriginals(repository: Repository): v.InferOutput<typeof Originals> {
  const { file } = originalsEdit(repository, undefined);
  return parseJson(Originals, String(contentOf(file))) ?? {};
}

function originalsEdit({ gitDir }: Repository, content: string | undefined): FileEdit {
  return { file: join(gitDir, 'ship-gate-originals.json'), content, why: 'for init --remove' };
}

function hashOf(content: string | Buffer | undefined): string {
  return content === undefined ? '' : hash('sha256', content);
}
