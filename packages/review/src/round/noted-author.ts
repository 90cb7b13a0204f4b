// A receipt names its author. Until a branch has one, this note does: Codex's review fails for want
// of a login, the user logs in and types `ship-gate review`, and Codex must still not be asked.
import { hash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { Repository } from '@ship-gate/core';
import { privateFolder, readText, writeAtomically } from '@ship-gate/gate/files';

export function notedAuthor(
  repository: Repository,
  branch: string | undefined,
): string | undefined {
  return readText(noteFile(repository, branch));
}

export function noteAuthor(
  repository: Repository,
  branch: string | undefined,
  author: string,
): Promise<void> {
  return writeAtomically(noteFile(repository, branch), author);
}

export function dropAuthorNote(repository: Repository, branch: string | undefined): Promise<void> {
  return rm(noteFile(repository, branch), { force: true });
}

function noteFile(repository: Repository, branch: string | undefined): string {
  return privateFolder(repository, 'authors', hash('sha256', branch ?? repository.gitDir));
}
