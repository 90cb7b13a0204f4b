import { type Entry, type Repository, readObjects } from '@ship-gate/core';
import { sha256OfFile } from '@ship-gate/gate/files';
import type { Side } from '../subject/subject.ts';
import { onDisk, readFromDisk, type Version, withBlobs } from './blobs.ts';
import { classify, isCut, lfsHash, type Showing } from './classify.ts';
import type { Edit } from './edits.ts';
import { findFiltered } from './filters.ts';

const START = 16_384;

export interface ReadEdit {
  edit: Edit;
  /** Undefined where no bytes changed, or none were asked for. */
  showing: Showing | undefined;
  isFiltered: boolean;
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
        ? await examine(repository, edit, { blobs, objects }, filtered.has(edit.path))
        : undefined;
      read.push({ edit, showing, isFiltered: filtered.has(edit.path) });
    }
    yield read;
  }
}

async function examine(
  repository: Repository,
  { path, view, before, after }: Edit,
  { blobs, objects }: { blobs: Map<string, Version>; objects: string[] },
  isFiltered: boolean,
): Promise<Showing> {
  const from = isBlob(before) ? blobs.get(before.id) : undefined;
  const subject = { path, view, before: from, isFiltered, isLink: after?.mode === '120000' };
  if (!after) return classify({ ...subject, after });
  const pointsTo = view === 'disk' && from && lfsHash(from);
  if (pointsTo && pointsTo === (await sha256OfFile(onDisk(repository, path), repository.signal)))
    return { why: 'lfs' };
  const stored = view === 'git' ? blobs.get(after.id) : undefined;
  if (!stored) return classify({ ...subject, after: await readFromDisk(repository, after) });
  if (!isCut(stored)) return classify({ ...subject, after: stored });
  // Of a very large file, the start tells whether it is binary. It is read from git, since the file
  // on disk may be another version.
  const [whole = stored.bytes] = await readObjects(repository, [after.id], objects);
  return classify({ ...subject, after: { ...stored, bytes: whole.subarray(0, START) } });
}

function isBlob(entry: Entry | undefined): entry is Entry {
  return entry !== undefined && entry.mode !== '160000';
}
