import { hash } from 'node:crypto';
import { appendFileSync, readFileSync, truncateSync } from 'node:fs';
import { ShipGateError } from '@ship-gate/core';
import { fileError, shellWord, writeAtomically } from '@ship-gate/gate';
import { type Entry, LEDGER_VERSION, type Start } from './entry.ts';

const NEWLINE = 0x0a;
const BODY_START = frame('0'.repeat(64), '').length - 1;

/** A verified ledger. Only the holder of the run's lock may append. */
export interface Ledger {
  start: Start & { at: number };
  /** All after the start. */
  entries: Entry[];
  /** Returns once the entry is on the disk. */
  append: (entry: Entry) => void;
}

export function createLedger(file: string, start: Ledger['start']): Promise<void> {
  const body = JSON.stringify(start);
  return writeAtomically(file, `${frame(link('', body), body)}\n`, { mode: 0o600 });
}

/**
 * Reads a ledger and verifies its chain. A last line that a crash tore is left out: nothing was
 * done on the strength of it.
 */
export function readLedger(file: string): Ledger {
  const bytes = access(file, 'unreadable', () => readFileSync(file));
  const entries: Entry[] = [];
  let last = '';
  let offset = 0;
  while (offset < bytes.length) {
    const newline = bytes.indexOf(NEWLINE, offset);
    const end = newline < 0 ? bytes.length : newline;
    const line = bytes.toString('utf8', offset, end);
    const body = line.slice(BODY_START, -1);
    const next = link(last, body);
    if (line.slice(0, BODY_START) + line.at(-1) !== frame(next, '')) {
      if (newline < 0) break;
      throw damaged(file, entries.length + 1);
    }
    entries.push(JSON.parse(body));
    last = next;
    offset = end + 1;
  }

  const start = entries.shift();
  if (start?.type !== 'start') throw damaged(file, 1);
  if (start.version !== LEDGER_VERSION) {
    throw refusal(
      file,
      'ledger-version',
      `has format ${start.version}, and this ship-gate reads only format ${LEDGER_VERSION}`,
    );
  }
  let isWhole = offset === bytes.length;
  function append(entry: Entry): void {
    const body = JSON.stringify(entry);
    const next = link(last, body);
    access(file, 'unwritable', () => {
      if (!isWhole) truncateSync(file, offset - 1);
      const text = `${isWhole ? '' : '\n'}${frame(next, body)}\n`;
      // A full disk can tear this line too.
      isWhole = false;
      appendFileSync(file, text, { flush: true });
      offset += Buffer.byteLength(text.trimStart());
    });
    isWhole = true;
    last = next;
  }
  return { start, entries, append };
}

function link(previous: string, body: string): string {
  return hash('sha256', previous + body);
}

// The hash covers the entry's own text, so verifying needs no canonical form.
function frame(digest: string, body: string): string {
  return `{"hash":"${digest}","entry":${body}}`;
}

function access<Value>(file: string, code: 'unreadable' | 'unwritable', work: () => Value): Value {
  try {
    return work();
  } catch (cause) {
    throw fileError(code, `Cannot ${code === 'unreadable' ? 'read' : 'write'} ${file}`, cause);
  }
}

function damaged(file: string, entry: number): ShipGateError {
  return refusal(file, 'ledger-damaged', `was changed: entry ${entry} does not match its hash`);
}

function refusal(file: string, code: string, what: string): ShipGateError {
  const command = `mv ${shellWord(file)} ${shellWord(`${file}.set-aside`)}`;
  return new ShipGateError(
    code,
    `The ledger ${file} ${what}.\nRestore it, or set it aside and start a new run.`,
    { fix: { command, needsPerson: true } },
  );
}
