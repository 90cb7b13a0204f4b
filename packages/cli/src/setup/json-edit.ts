import { readFileSync } from 'node:fs';
import { ShipGateError } from '@ship-gate/core';
// The package's main file is a UMD build, which cannot be bundled.
import {
  applyEdits,
  findNodeAtLocation,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser/lib/esm/main.js';
import * as v from 'valibot';
import { lineEnd } from './edit.ts';

/** A JSON file's text, and the part of its data that `schema` describes. */
export function readJson<Data>(file: string, schema: v.GenericSchema<unknown, Data>) {
  const text = readFileSync(file, 'utf8');
  try {
    const errors: ParseError[] = [];
    const data = parse(text.replace(/^\uFEFF/, ''), errors, { allowTrailingComma: true });
    if (errors[0])
      throw new Error(`${printParseErrorCode(errors[0].error)} at character ${errors[0].offset}`);
    return { text, data: v.parse(schema, data) };
  } catch (cause) {
    const message = `Cannot read ${file}: ${(cause as Error).message}`;
    throw new ShipGateError('cannot-edit', message, { cause });
  }
}

/** `text` with `value` at `path`, indented like the rest. Undefined takes the key out. */
export function setInJson(text: string, path: string[], value: string | undefined): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0];
  const formattingOptions = indent
    ? { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEnd(text) }
    : undefined;
  // Formatting reaches into the line before the new one; as the first member, that is only a `{`.
  const getInsertionIndex = (keys: string[]) => (keys.includes('name') ? keys.length : 0);
  return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex }));
}

/** `text` with `items` at the end of the list at `path`, laid out as a formatter would leave it. */
export function addToJsonList(text: string, path: string[], items: string[]): string {
  const words = items.map((item) => JSON.stringify(item));
  const tree = parseTree(text);
  const last = tree && findNodeAtLocation(tree, path)?.children?.at(-1);
  if (!last) {
    // `modify` would give each item its own line.
    const marked = text.trim() ? setInJson(text, path, '\0') : `{\n  "${path[0]}": "\\u0000"\n}\n`;
    return marked.replace('"\\u0000"', `[${words.join(', ')}]`);
  }
  const gap = /\r?\n[ \t]*$/.exec(text.slice(0, last.offset))?.[0] ?? ' ';
  const end = last.offset + last.length;
  return text.slice(0, end) + words.map((word) => `,${gap}${word}`).join('') + text.slice(end);
}
