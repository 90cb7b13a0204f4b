import type { Entry, Repository } from '@ship-gate/core';
import { sha256OfFile } from '@ship-gate/gate';
import type { Side } from '../store/content.ts';
import { onDisk, readFromDisk, type Version, withBlobs } from './blobs.ts';
import { classify, isCut, lfsHash, type Showing } from './classify.ts';
import type { Edit } from './edits.ts';
import { findFiltered } from './filters.ts';

export interface ReadEdit {
  edit: Edit;
  /** Undefined where no bytes changed, or none were asked for. */
  showing: Showing | undefined;
  /** What git stores, for an edit on disk. */
  before: Version | undefined;
}

/** Yields `edits`, with their texts where `isWanted`, in batches that fit in memory. */
export async function* readEdits(
  repository: Repository,
  sides: readonly Side[],
  edits: readonly Edit[],
  isWanted: (edit: Edit) => boolean = () => true,
): AsyncGenerator<ReadEdit[]> {
  const needsBytes = (edit: Edit): boolean =>
    isWanted(edit) &&
    isBlob(edit.after ?? edit.before) &&
    !edit.movedFrom &&
    edit.before?.id !== edit.after?.id;
  const storedIds = (edit: Edit): string[] =>
    (needsBytes(edit) ? [edit.before, edit.view === 'git' ? edit.after : undefined] : [])
      .filter(isBlob)
      .map(({ id }) => id);
  const objects = sides.flatMap((side) => side.objects ?? []);
  const diskPaths = edits.filter(({ view }) => view === 'disk').map(({ path }) => path);
  const filtered = await findFiltered(repository, diskPaths);

  for await (const { batch, blobs } of withBlobs(repository, objects, edits, storedIds)) {
    const read: ReadEdit[] = [];
    for (const edit of batch) {
      const showing = needsBytes(edit)
        ? await examine(repository, edit, blobs, filtered.has(edit.path))
        : undefined;
      read.push({ edit, showing, before: edit.before && blobs.get(edit.before.id) });
    }
    yield read;
  }
}

async function examine(
  repository: Repository,
  { path, view, before, after }: Edit,
  blobs: Map<string, Version>,
  isFiltered: boolean,
): Promise<Showing> {
  const from = isBlob(before) ? blobs.get(before.id) : undefined;
  const subject = { path, view, before: from, isFiltered, isLink: after?.mode === '120000' };
  if (!after) return classify({ ...subject, after });
  const pointsTo = view === 'disk' && from && lfsHash(from);
  if (pointsTo && pointsTo === (await sha256OfFile(onDisk(repository, path), repository.signal)))
    return { why: 'lfs' };
  const stored = view === 'git' ? blobs.get(after.id) : undefined;
  // Of a very large file we read only the start, and that from the disk.
  const to = stored && !isCut(stored) ? stored : await readFromDisk(repository, after);
  return classify({ ...subject, after: to });
}

function isBlob(entry: Entry | undefined): entry is Entry {
  return entry !== undefined && entry.mode !== '160000';
}
