import type { RawEntry } from '../entry.ts';

const MODE_LENGTH = 6;
const OUR_STAGE = '2';

/** The records of any output made with `-z`, one character per byte. */
export function parseRecords(output: Buffer): string[] {
  const records = output.toString('latin1').split('\0');
  records.pop();
  return records;
}

/** `ls-files --stage -z`: `MODE ID STAGE\tPATH`. A path in conflict is given once, as our side. */
export function parseIndex(output: Buffer): RawEntry[] {
  const entries: RawEntry[] = [];
  for (const record of parseRecords(output)) {
    const tab = record.indexOf('\t');
    const mode = record.slice(record[0] === '0' ? 1 : 0, MODE_LENGTH) as RawEntry['mode'];
    const entry = { path: record.slice(tab + 1), mode, id: record.slice(MODE_LENGTH + 1, tab - 2) };
    const stage = record[tab - 1];
    if (stage === '0' || entries.at(-1)?.path !== entry.path) entries.push(entry);
    else if (stage === OUR_STAGE) entries[entries.length - 1] = entry;
  }
  return entries;
}
