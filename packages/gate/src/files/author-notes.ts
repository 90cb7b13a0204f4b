// A receipt names its author. Until a change has one, these notes do: Codex is blocked, or its review
// fails for want of a login, the user types `ship-gate review`, and Codex must still not be asked.
import { hash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { Repository } from '@ship-gate/core';
import { readText } from './text.ts';
import { privateFolder, writeAtomically } from './write.ts';

/** A note on a branch outlives an amend, and one on a commit outlives a switch of branch. */
export type Noted = { branch: string | undefined } | { commit: string };

/** The author of the first of these that has a note. */
export function notedAuthor(repository: Repository, places: readonly Noted[]): string | undefined {
  return places.reduce<string | undefined>(
    (author, place) => author ?? readText(noteFile(repository, place)),
    undefined,
  );
}

export async function noteAuthor(
  repository: Repository,
  places: readonly Noted[],
  author: string,
): Promise<void> {
  await Promise.all(places.map((place) => writeAtomically(noteFile(repository, place), author)));
}

export function dropAuthorNote(repository: Repository, place: Noted): Promise<void> {
  return rm(noteFile(repository, place), { force: true });
}

function noteFile(repository: Repository, place: Noted): string {
  const name = 'commit' in place ? place.commit : hash('sha256', place.branch ?? repository.gitDir);
  return privateFolder(repository, 'authors', name);
}
