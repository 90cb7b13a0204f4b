import { readFileSync } from 'node:fs';
import { ShipGateError } from '@ship-gate/core';
// The package's main file is a UMD build, which cannot be bundled.
import { applyEdits, modify } from 'jsonc-parser/lib/esm/main.js';
import * as v from 'valibot';
import { lineEnd } from './edit.ts';

/** A JSON file's text, and the part of its data that `schema` describes. */
export function readJson<Data>(file: string, schema: v.GenericSchema<unknown, Data>) {
  const text = readFileSync(file, 'utf8');
  try {
    return { text, data: v.parse(schema, JSON.parse(text.replace(/^\uFEFF/, ''))) };
  } catch (cause) {
    const message = `Cannot read ${file}: ${(cause as Error).message}`;
    throw new ShipGateError('cannot-edit', message, { cause });
  }
}

/** `text` with `value` at `path`, indented like the rest. */
export function setInJson(text: string, path: string[], value: string): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0];
  const formattingOptions = indent
    ? { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEnd(text) }
    : undefined;
  // Formatting reaches into the line before the new one; as the first member, that is only a `{`.
  const getInsertionIndex = (keys: string[]) => (keys.includes('name') ? keys.length : 0);
  return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex }));
}
