/** The notes in `.ai/` are no part of what is reviewed, but the next commit publishes them. */
import { lstat, readFile } from 'node:fs/promises';
import { git, isAiCode, pathFromBytes, type Repository } from '@ship-gate/core';
import { readAt } from '../context/files.ts';
import type { Standards } from '../context/standards.ts';
import { MAX_FILE, onDisk } from '../diff/blobs.ts';
import { findFiltered } from '../diff/filters.ts';
import { asText } from '../diff/text.ts';
import { type Leak, Leaks } from './leaks.ts';

/** The secrets that the notes on disk add to those at the start of the change. */
export async function scanNotes(
  repository: Repository,
  { commit, isAllowed }: Standards,
): Promise<Leak[]> {
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', '.ai/'];
  // Our own records were masked when they were written.
  const paths = pathFromBytes(await git(repository, list))
    .split('\0')
    .filter((path) => path && !isAiCode(path) && !path.startsWith('.ai/codex/'));
  if (paths.length === 0) return [];
  const filtered = await findFiltered(repository, paths);
  const old = commit ? await readAt(repository, commit, paths) : [];

  const leaks = new Leaks(isAllowed);
  for (const path of paths.filter((path) => !filtered.has(path))) {
    const file = onDisk(repository, path);
    const stats = await lstat(file).catch(() => undefined);
    if (!stats?.isFile() || stats.size > MAX_FILE) continue;
    const bytes = await readFile(file);
    const before = old.find((note) => note.path === path)?.bytes;
    if (!before?.equals(bytes)) leaks.add(path, before ? [asText(before)] : [], asText(bytes));
  }
  return leaks.take();
}
