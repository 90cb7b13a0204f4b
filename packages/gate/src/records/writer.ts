import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText, readBytes, readText, tooLarge } from '../files/text.ts';
import { writeAtomically } from '../files/write.ts';
import { checkFolder, MAX_RECORD, RECORDS_FOLDER } from './folder.ts';
import type { Shelves } from './record.ts';
import { appendix } from './request-text.ts';

/** The texts of a review. An override has only a receipt, and a new request has none. */
interface RecordTexts {
  result?: string;
  receipt?: string;
  request?: string;
}

export interface RecordWriter {
  /** Throws now what a write would throw after the reviewer was paid. */
  checkWritable(): Promise<void>;
  /** Writes a review to its home, and then to the working tree. */
  write(name: string, texts: RecordTexts): Promise<void>;
  /** Writes to the home alone. */
  keep(name: string, texts: RecordTexts): Promise<void>;
  /** Adds lines to a request, and has it both at home and on disk. */
  append(file: string, block: string | undefined): Promise<void>;
  /** Keeps a copy of each of these files of the working tree, before a record takes its place. */
  rescue(paths: readonly string[]): Promise<void>;
  /** Frees a name at home. A review that has it gets a longer one. */
  retire(name: string): Promise<void>;
  /** Has git see the receipt of this review, for `records: committed`. */
  letIn(name: string): Promise<void>;
  /** Undoes `letIn`. */
  keepOut(name: string): Promise<void>;
  /** The texts that the home has under this name. */
  kept(name: string): RecordTexts;
  isTaken(name: string): boolean;
}

// In this order a kill at any point is safe: a result alone is nothing, and a receipt is enough.
const ENDINGS = { result: '-result.md', receipt: '-receipt.json', request: '.md' } as const;
const PARTS = ['result', 'receipt', 'request'] as const;

// Prettier reads no nested `.gitignore`, but takes its settings from the nearest folder.
// Its JSON parser takes every file to have the pragma, so the receipts go to another.
const NO_FORMATTING = '{ "requirePragma": true, "parser": "markdown" }\n';

export function recordWriter({ repository: { root }, folder, home }: Shelves): RecordWriter {
  const onDisk = join(root, folder);

  async function editIgnoreRules(edit: (rules: string[]) => string[]): Promise<void> {
    const file = join(root, RECORDS_FOLDER, '.gitignore');
    const rules = readText(file)?.split(/\r?\n/).filter(Boolean) ?? [];
    await writeAtomically(file, `${[...new Set(edit(rules))].join('\n')}\n`);
  }

  /** Has git and Prettier pass the records by. */
  async function prepare(): Promise<void> {
    checkFolder(root, folder);
    await editIgnoreRules((rules) => [...rules, '*']);
    const settings = join(root, RECORDS_FOLDER, '.prettierrc');
    if (!existsSync(settings)) await writeAtomically(settings, NO_FORMATTING);
  }

  function kept(name: string): RecordTexts {
    return Object.fromEntries(
      PARTS.map((part) => [part, readText(join(home, name + ENDINGS[part]), MAX_RECORD)]),
    );
  }

  return {
    kept,

    async checkWritable() {
      checkFolder(root, folder);
      for (const place of [home, onDisk]) {
        const probe = join(place, `${randomBytes(3).toString('hex')}.txt`);
        await writeAtomically(probe, '');
        rmSync(probe);
      }
    },

    keep: (name, texts) => writeTexts(join(home, name), texts),

    async write(name, texts) {
      await writeTexts(join(home, name), texts);
      await prepare();
      await writeTexts(join(onDisk, name), texts);
    },

    async append(file, block) {
      await prepare();
      const places = [join(home, posix.basename(file)), join(root, file)];
      const [atHome, typed] = places.map((place) => readBytes(place, MAX_RECORD));
      const versions = [atHome ?? typed, typed ?? atHome];
      for (const [at, place] of places.entries()) {
        await writeWhole(place, withBlock(versions[at] ?? Buffer.alloc(0), block));
      }
    },

    async rescue(paths) {
      const mark = randomBytes(3).toString('hex');
      for (const path of paths) {
        const bytes = readBytes(join(root, path), MAX_RECORD);
        if (bytes)
          await writeAtomically(join(home, 'replaced', `${mark}-${posix.basename(path)}`), bytes);
      }
    },

    async retire(name) {
      const texts = kept(name);
      if (texts.receipt === undefined) return;
      await writeTexts(join(home, `${name}-${randomBytes(3).toString('hex')}`), texts);
      for (const part of PARTS.toReversed())
        rmSync(join(home, name + ENDINGS[part]), { force: true });
    },

    letIn: (name) => editIgnoreRules((rules) => [...rules, exceptionFor(name)]),

    async keepOut(name) {
      await prepare();
      await editIgnoreRules((rules) => rules.filter((rule) => rule !== exceptionFor(name)));
    },

    isTaken: (name) =>
      [home, onDisk].some((place) =>
        PARTS.some((part) => existsSync(join(place, name + ENDINGS[part]))),
      ),
  };
}

function exceptionFor(name: string): string {
  return `!/${name}${ENDINGS.receipt}`;
}

async function writeTexts(stem: string, texts: RecordTexts): Promise<void> {
  for (const part of PARTS) {
    const text = texts[part];
    if (text !== undefined) await writeWhole(stem + ENDINGS[part], Buffer.from(text));
  }
}

/** A record that the gate would refuse to read is never written. */
function writeWhole(file: string, bytes: Buffer): Promise<void> {
  if (bytes.length > MAX_RECORD) throw tooLarge(file, MAX_RECORD);
  return writeAtomically(file, bytes);
}

function withBlock(bytes: Buffer, block: string | undefined): Buffer {
  if (block === undefined) return bytes;
  const text = decodeText(bytes);
  // UTF-16 has to become UTF-8 to take our lines. Any other file keeps its bytes, valid or not.
  const kept = bytes.includes(0) ? Buffer.from(text) : bytes;
  return Buffer.concat([kept, Buffer.from(appendix(text, block))]);
}
