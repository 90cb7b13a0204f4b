/** The notes in `.ai/` are no part of what is reviewed, but the next commit publishes them. */
import { lstat, readdir, readFile } from 'node:fs/promises';
import { git, isAiCode, type Repository, splitPaths } from '@ship-gate/core';
import { readAt } from '../context/files.ts';
import { MAX_FILE, onDisk } from '../diff/blobs.ts';
import { findFiltered } from '../diff/filters.ts';
import { asText } from '../diff/text.ts';
import { type Leak, Leaks, type ScanRules } from './leaks.ts';

/** The secrets that the notes on disk add to those in `commit`. */
export async function scanNotes(
  repository: Repository,
  commit: string | undefined,
  rules: ScanRules,
): Promise<Leak[]> {
  // Our own records were masked when they were written.
  const names = await readdir(onDisk(repository, '.ai')).catch(() => []);
  if (names.every((name) => name === 'codex')) return [];
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', '.ai/'];
  const paths = splitPaths(await git(repository, list)).filter(
    (path) => !isAiCode(path) && !path.startsWith('.ai/codex/'),
  );
  if (paths.length === 0) return [];
  const filtered = await findFiltered(repository, paths);
  const old = commit ? await readAt(repository, commit, paths) : [];

  const leaks = new Leaks(rules);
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
