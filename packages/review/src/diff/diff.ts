import { displayPath, type Entry, type Repository } from '@ship-gate/core';
import { sha256OfFile } from '@ship-gate/gate/files';
import type { Named } from '@ship-gate/gate/records';
import type { Side } from '../subject/subject.ts';
import { onDisk, readFromDisk, type Version, withBlobs } from './blobs.ts';
import { classify, isCut, lfsHash, type Showing } from './classify.ts';
import { type Edit, listEdits } from './edits.ts';
import { findFiltered } from './filters.ts';
import { diffTexts } from './hunks.ts';
import { hasSecretName, isCode } from './kinds.ts';
import { MASK } from './secret-values.ts';

/** What the reviewer is told about one path. */
export interface Section {
  path: string;
  view: Edit['view'];
  heading: string;
  hunks: string;
  bytes: number;
  /** Set where the file, or a secret in it, is not shown. */
  why?: Named['why'];
  /** A checkout's own conversion of an unchanged file. There can be one for every file. */
  isConversion: boolean;
}

export interface Diff {
  sections: Section[];
  /** Past the limit this is only as far as we counted, and `sections` is not whole. */
  bytes: number;
}

const MODES = {
  '100644': 'file',
  '100755': 'executable',
  '120000': 'symlink',
  '160000': 'submodule',
};
const CONVERSIONS: Named['why'][] = ['line-endings', 'lfs'];
const WHY: Record<Named['why'], string> = {
  binary: 'binary',
  summarized: 'a lock file or a generated file',
  secret: 'PRIVATE, a file of secrets',
  masked: 'the values marked [secret N]',
  local: 'PRIVATE, data that is kept from git',
  submodule: 'the files of another repository',
  'line-endings': 'only line endings or encoding differ',
  lfs: 'stored in LFS',
  encrypted: 'PRIVATE, a filter encrypts or replaces all of it',
};

/** Every changed line from `base` to `content`. It stops once it is past `limit` bytes. */
export async function makeDiff(
  repository: Repository,
  base: Side,
  content: Side,
  { isSummarized, limit }: { isSummarized: (path: string) => boolean; limit: number },
): Promise<Diff> {
  const edits = listEdits(base.views, content.views, isSummarized);
  const needsBytes = (edit: Edit): boolean =>
    !isSummarized(edit.path) && !edit.movedFrom && edit.before?.id !== edit.after?.id;
  const storedIds = (edit: Edit): string[] =>
    (needsBytes(edit) ? [edit.before, edit.view === 'git' ? edit.after : undefined] : [])
      .filter(isBlob)
      .map(({ id }) => id);
  const objects = [base.objects, content.objects].filter((folder) => folder !== undefined);
  const diskPaths = edits.filter(({ view }) => view === 'disk').map(({ path }) => path);
  const filtered = await findFiltered(repository, diskPaths);

  const diff: Diff = { sections: [], bytes: 0 };
  for await (const { batch, blobs } of withBlobs(repository, objects, edits, storedIds)) {
    const showings: (Showing | undefined)[] = [];
    for (const edit of batch) {
      if (isSummarized(edit.path)) showings.push({ why: 'summarized' });
      else if ((edit.after ?? edit.before)?.mode === '160000') showings.push({ why: 'submodule' });
      else if (hasSecretName(edit.movedFrom ?? '') && !isCode(edit.path))
        showings.push({ why: 'secret' });
      else if (!needsBytes(edit)) showings.push(undefined);
      else showings.push(await examine(repository, edit, blobs, filtered.has(edit.path)));
    }
    const texts = showings.filter((showing) => showing !== undefined && 'before' in showing);
    const hunks = await diffTexts(repository, texts);
    for (const [index, edit] of batch.entries()) {
      const showing = showings[index];
      const section = toSection(
        edit,
        showing,
        (showing && 'before' in showing && hunks.shift()) || '',
      );
      diff.sections.push(section);
      diff.bytes += section.bytes;
    }
    if (diff.bytes > limit) break;
  }
  return diff;
}

export function namedIn({ sections }: Diff): Named[] {
  const named = new Map<string, Named>();
  for (const { path, why } of sections) if (why) named.set(`${why} ${path}`, { path, why });
  return [...named.values()];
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

function toSection(edit: Edit, showing: Showing | undefined, hunks: string): Section {
  const { path, view } = edit;
  const isMasked = showing && 'isMasked' in showing && showing.isMasked && MASK.test(hunks);
  const why = showing && 'why' in showing ? showing.why : isMasked ? 'masked' : undefined;
  const where = view === 'disk' ? ' ON DISK, against what git stores' : '';
  const heading = `=== ${displayPath(path)}${where} (${whatHappened(edit)})${why ? ` not shown: ${WHY[why]}` : ''}`;
  const isConversion =
    view === 'disk' &&
    edit.before?.mode === edit.after?.mode &&
    CONVERSIONS.includes(why ?? 'binary');
  const shown = isConversion ? 0 : Buffer.byteLength(`${heading}\n${hunks}\n`);
  const bytes = showing && 'tooLarge' in showing ? showing.tooLarge : shown;
  return { path, view, heading, hunks, why, isConversion, bytes };
}

function whatHappened({ before, after, movedFrom }: Edit): string {
  if (movedFrom) return `moved here unchanged from ${displayPath(movedFrom)}`;
  if (before === after) return 'the same again';
  const kind = (entry: Entry): string =>
    `${MODES[entry.mode]}${entry.mode === '160000' ? ` at ${entry.id}` : ''}`;
  if (!before || !after) return after ? `new ${kind(after)}` : `deleted ${before && kind(before)}`;
  if (kind(before) !== kind(after)) return `was ${kind(before)}, now ${kind(after)}`;
  if (after.mode === '160000') return `${kind(after)}, whose files on disk are converted by git`;
  return after.mode === '120000' ? 'symlink with a new target' : 'modified';
}

function isBlob(entry: Entry | undefined): entry is Entry {
  return entry !== undefined && entry.mode !== '160000';
}
