import { isAbsolute, join, posix, relative } from 'node:path';
import { isRegularFile } from '@ship-gate/core';
import { findInCommit, readEntries } from '../files/commit.ts';
import { decodeText, readText } from '../files/text.ts';
import { MAX_RECORD, readOnDisk } from './folder.ts';
import type { ReviewRecord, Shelves } from './record.ts';

export type Result = { text: string } | { problem: string };

/** The answer that a request names in `Codex-Result`, or why it is no evidence. */
export async function loadResult(
  shelves: Shelves,
  record: ReviewRecord,
  commit?: string,
): Promise<Result> {
  const named = record.request?.result;
  if (!named) return { problem: 'has no Codex-Result line' };
  for (const path of resultPaths(record, shelves.repository.root)) {
    const text = await readAnywhere(shelves, path, commit);
    if (text?.trim()) return { text };
    if (text !== undefined) return { problem: `names the result ${named}, which is blank` };
  }
  return { problem: `names the result ${named}, which is not a regular file in this repository` };
}

/** What `Codex-Result` may mean, likelier first: a path from the root, or from the request's folder. */
export function resultPaths({ name, file, request }: ReviewRecord, root: string): string[] {
  const named = request?.result ?? `${posix.dirname(file)}/${name}-result.md`;
  const path = (isAbsolute(named) ? relative(root, named) : named).replaceAll('\\', '/');
  if (/^\/|^[a-z]:|\0/i.test(path) || path.split('/').includes('..')) return [];
  const fromRoot = posix.normalize(path);
  const beside = posix.join(posix.dirname(file), path);
  if (isAbsolute(named)) return [fromRoot];
  return fromRoot.includes('/') ? [fromRoot, beside] : [beside, fromRoot];
}

async function readAnywhere(
  { repository, folder, home }: Shelves,
  path: string,
  commit: string | undefined,
): Promise<string | undefined> {
  const kept = (): string | undefined =>
    posix.dirname(path) === folder
      ? readText(join(home, posix.basename(path)), MAX_RECORD)
      : undefined;
  const text = readOnDisk(repository.root, path) ?? kept();
  const entry = text === undefined && commit && (await findInCommit(repository, commit, path));
  if (!entry || !isRegularFile(entry.mode)) return text;
  return (await readEntries(repository, [entry], MAX_RECORD)).map(decodeText)[0];
}
