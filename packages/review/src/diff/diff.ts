import { displayPath, type Entry, hasCode, type Repository } from '@ship-gate/core';
import { isLockFile } from '@ship-gate/gate/config';
import { decodeText } from '@ship-gate/gate/files';
import type { Named } from '@ship-gate/gate/records';
import { MASK, type Masks } from '../secrets/masks.ts';
import type { Side } from '../subject/subject.ts';
import { type Why, whyOf } from './classify.ts';
import { compare, type Edit, listEdits, withMoves } from './edits.ts';
import { diffTexts, type Texts } from './hunks.ts';
import { type ReadEdit, readEdits } from './read-edits.ts';
import { readSubmodule } from './submodule.ts';

/** What the reviewer is told about one path. */
export interface Section {
  path: string;
  view: Edit['view'];
  heading: string;
  hunks: string;
  bytes: number;
  /** Set where the file, or a secret in it, is not shown. */
  why?: Why;
  /** A checkout's own conversion of an unchanged file. There can be one for every file. */
  isConversion: boolean;
  /** A text that is too large to read, so that `hunks` is empty. */
  isTooLarge: boolean;
}

export interface Diff {
  sections: Section[];
  /** Past the limit this is only as far as we counted, and `sections` is not whole. */
  bytes: number;
}

export interface DiffOptions {
  /** Which of these paths are only named, and why. */
  findSpared: (paths: string[]) => Promise<Map<string, Why>>;
  masks: Masks;
  limit: number;
}

/** A section's text, and what that leaves out. */
interface Body {
  hunks?: string;
  why?: Why;
  tooLarge?: number;
}

const MODES = {
  '100644': 'file',
  '100755': 'executable',
  '120000': 'symlink',
  '160000': 'submodule',
};
const WHY: Record<Why, string> = {
  binary: 'binary',
  summarized: 'the project has it summarized',
  generated: 'the project marks it as generated',
  digest: 'its lines. This is what moved in it',
  masked: 'the values marked [secret N]',
  local: 'PRIVATE, data that a filter keeps from git',
  submodule: 'the files of another repository',
  'line-endings': 'only line endings or encoding differ',
  lfs: 'stored in LFS',
  encrypted: 'PRIVATE, a filter encrypts or replaces all of it',
};

/** A submodule may be a whole other project. Past this, the reviewer gets only its commits. */
const MAX_SUBMODULE = 100_000;

/** Every changed line from `base` to `subject`. It stops once it is past `limit` bytes. */
export async function makeDiff(
  repository: Repository,
  base: Side,
  subject: Side,
  options: DiffOptions,
): Promise<Diff> {
  const { findSpared, masks, limit } = options;
  const changed = listEdits(base.views, subject.views);
  const spared = await findSpared(
    changed.map(({ path }) => path).filter((path) => !isLockFile(path)),
  );
  const edits = withMoves(changed, (path) => spared.has(path) || isLockFile(path));
  const isShown = ({ path }: Edit): boolean => !spared.has(path);

  const diff: Diff = { sections: [], bytes: 0 };
  for await (const batch of readEdits(repository, [base, subject], edits, isShown)) {
    const bodies: (Body | Texts)[] = [];
    for (const read of batch) {
      bodies.push(
        isShown(read.edit) ? await bodyOf(read, masks) : { why: spared.get(read.edit.path) },
      );
    }
    const hunks = await diffTexts(
      repository,
      bodies.filter((body) => 'before' in body),
    );
    for (const [index, { edit }] of batch.entries()) {
      const body = bodies[index] ?? {};
      const sections =
        isShown(edit) && (edit.after ?? edit.before)?.mode === '160000'
          ? await submoduleSections(repository, edit, options)
          : [toSection(edit, 'before' in body ? { hunks: hunks.shift() } : body)];
      diff.sections.push(...sections);
      diff.bytes += sections.reduce((sum, { bytes }) => sum + bytes, 0);
    }
    if (diff.bytes > limit) break;
  }
  return diff;
}

/** What the reviewer does not get in full. A checkout's conversions are not among it. */
export function namedIn({ sections }: Diff): Named[] {
  const named = new Map<string, Named>();
  for (const { path, why, isConversion } of sections) {
    if (why && !isConversion) named.set(`${why} ${path}`, { path, why });
  }
  return [...named.values()];
}

/** How many unchanged files differ on disk only as a checkout converts them. */
export function conversionsIn({ sections }: Diff): number {
  return sections.filter(({ isConversion }) => isConversion).length;
}

/** Whether the disk differs from what git would store only by line endings or LFS. */
export async function onlyConverts(repository: Repository, side: Side): Promise<boolean> {
  const edits = compare(side.views.git, side.views.disk, 'disk');
  try {
    for await (const batch of readEdits(repository, [side], edits))
      if (!batch.every(({ edit, showing }) => converts(edit, whyOf(showing)))) return false;
    return true;
  } catch (error) {
    if (hasCode(error, 'content-moved')) return false;
    throw error;
  }
}

async function bodyOf(
  { edit: { path, view }, showing }: ReadEdit,
  masks: Masks,
): Promise<Body | Texts> {
  if (!showing || !('before' in showing)) return showing ?? {};
  const { before, after } = showing;
  if (isLockFile(path)) {
    // Most rounds need none of its parsers.
    const { digestLockFile } = await import('../lock-files/digest.ts');
    const digest = digestLockFile(path, decodeText(before), decodeText(after));
    if (digest) return { hunks: masks.byForm(digest), why: 'digest' };
  }
  const origin = { path, isLocal: view === 'disk' };
  return { before: masks.file(before, origin), after: masks.file(after, origin) };
}

/** The pointer with the commits behind it, then their diff, as far as the submodule is at hand. */
async function submoduleSections(
  repository: Repository,
  edit: Edit,
  options: DiffOptions,
): Promise<Section[]> {
  const moved = await readSubmodule(repository, edit);
  if (!moved) return [toSection(edit, { why: 'submodule' })];
  const { findSpared, masks } = options;
  const inner = await makeDiff(moved.repository, moved.before, moved.after, {
    findSpared,
    masks,
    limit: MAX_SUBMODULE,
  });
  const hunks = masks.prose(moved.commits);
  return inner.bytes > MAX_SUBMODULE
    ? [toSection(edit, { hunks, why: 'submodule' })]
    : [toSection(edit, { hunks }), ...inner.sections];
}

function toSection(edit: Edit, { hunks = '', tooLarge, ...body }: Body): Section {
  const { path, view } = edit;
  const why = body.why ?? (MASK.test(hunks) ? 'masked' : undefined);
  const where = view === 'disk' ? ' ON DISK, against what git stores' : '';
  const heading = `=== ${displayPath(path)}${where} (${whatHappened(edit)})${why ? ` not shown: ${WHY[why]}` : ''}`;
  const isConversion = converts(edit, why);
  const shown = isConversion ? 0 : Buffer.byteLength(`${heading}\n${hunks}\n`);
  return {
    path,
    view,
    heading,
    hunks,
    why,
    isConversion,
    bytes: tooLarge ?? shown,
    isTooLarge: tooLarge !== undefined,
  };
}

/** Whether an edit is only a checkout's conversion of the file. */
export function converts({ view, before, after }: Edit, why: Why | undefined): boolean {
  return (
    view === 'disk' && before?.mode === after?.mode && (why === 'line-endings' || why === 'lfs')
  );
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
