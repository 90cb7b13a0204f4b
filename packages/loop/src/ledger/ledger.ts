import { hash } from 'node:crypto';
import { appendFileSync, readFileSync, truncateSync } from 'node:fs';
import { type ErrorCode, ShipGateError, setAsideFix } from '@ship-gate/core';
import { fileError, readText, writeAtomically } from '@ship-gate/gate/files';
import writeFileAtomic from 'write-file-atomic';
import { LEDGER_VERSION, type LedgerEntry, type Start } from './entry.ts';

const NEWLINE = 0x0a;
const CLOSING_BRACE = 0x7d;
const BODY_START = openFrame('0'.repeat(64)).length;

/** The end of a verified ledger: the last hash, and the offset of the line break after it. */
export interface Tip {
  hash: string;
  offset: number;
  /** False where that line break is missing, or a torn line follows it. */
  isWhole: boolean;
}

export function createLedger(file: string, start: Start & LedgerEntry): Promise<void> {
  const body = JSON.stringify(start);
  return writeAtomically(file, `${frame(link('', body), body)}\n`, { mode: 0o600 });
}

/**
 * Verifies a ledger's chain, and folds its entries into a state as it goes, so that none is kept.
 * A last line that a crash tore is left out: nothing was done on the strength of it.
 */
export function readLedger<State>(
  file: string,
  begin: (start: Start & LedgerEntry) => State,
  apply: (state: State, entry: LedgerEntry) => void,
): { state: State; tip: Tip } {
  // The tip first. Another process may append meanwhile, and a newer tip would look like lost
  // lines.
  let awaited = readText(tipFile(file))?.trim();
  const bytes = read(file);
  let state: State | undefined;
  let last = '';
  let offset = 0;
  for (let number = 1; offset < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, offset);
    const end = newline < 0 ? bytes.length : newline;
    const body = bytes.toString('utf8', offset + BODY_START, end - 1);
    const next = link(last, body);
    const opening = bytes.toString('latin1', offset, offset + BODY_START);
    if (opening !== openFrame(next) || bytes[end - 1] !== CLOSING_BRACE) {
      if (newline < 0) break;
      throw damaged(file, number);
    }
    const entry: LedgerEntry = JSON.parse(body);
    if (state) apply(state, entry);
    else state = begin(requireStart(file, entry));
    if (next === awaited) awaited = undefined;
    last = next;
    offset = end + 1;
  }
  if (!state) throw damaged(file, 1);
  if (awaited) {
    const what = 'has lost entries from its end, so a prompt could be sent twice';
    throw refusal(file, 'ledger-damaged', what);
  }
  return { state, tip: { hash: last, offset: offset - 1, isWhole: offset === bytes.length } };
}

/** Moves `tip` on once the entry is on the disk. Only the holder of the run's lock may call it. */
export function appendEntry(file: string, tip: Tip, entry: LedgerEntry): void {
  const body = JSON.stringify(entry);
  const next = link(tip.hash, body);
  const line = `${frame(next, body)}\n`;
  try {
    if (!tip.isWhole) truncateSync(file, tip.offset);
    appendFileSync(file, tip.isWhole ? line : `\n${line}`, { flush: true });
    writeFileAtomic.sync(tipFile(file), `${next}\n`);
  } catch (cause) {
    // A full disk can tear this line too.
    tip.isWhole = false;
    throw fileError('unwritable', `Cannot write ${file}`, cause);
  }
  Object.assign(tip, { hash: next, offset: tip.offset + Buffer.byteLength(line), isWhole: true });
}

/** Holds the last entry's hash. A chain that was cut short is still a whole chain, and lacks it. */
function tipFile(ledger: string): string {
  return `${ledger}.tip`;
}

function link(previous: string, body: string): string {
  return hash('sha256', previous + body);
}

// The hash covers the entry's own text, so verifying needs no canonical form.
function frame(digest: string, body: string): string {
  return `${openFrame(digest)}${body}}`;
}

function openFrame(digest: string): string {
  return `{"hash":"${digest}","entry":`;
}

function read(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (cause) {
    throw fileError('unreadable', `Cannot read ${file}`, cause);
  }
}

function requireStart(file: string, entry: LedgerEntry): Start & LedgerEntry {
  if (entry.type !== 'start') throw damaged(file, 1);
  if (entry.version === LEDGER_VERSION) return entry;
  const what = `has format ${entry.version}, and this ship-gate reads only format ${LEDGER_VERSION}`;
  throw refusal(file, 'ledger-version', what);
}

function damaged(file: string, entry: number): ShipGateError {
  return refusal(file, 'ledger-damaged', `was changed: entry ${entry} does not match its hash`);
}

function refusal(file: string, code: ErrorCode, what: string): ShipGateError {
  return new ShipGateError(
    code,
    `The ledger ${file} ${what}.\nRestore it, or set it aside and start a new run.`,
    { fix: setAsideFix(file, 'set-aside') },
  );
}
