import { existsSync, statSync } from 'node:fs';
import { ShipGateError } from '@ship-gate/core';
import { readText } from '@ship-gate/gate/files';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser/lib/esm/main.js';
import * as v from 'valibot';

/**
 * One of an agent's own settings files, as far as `schema` asks. A missing one is empty. A broken
 * one is an error, since it may hold a denial or a gateway.
 */
export function readSettings<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
  parseText?: (text: string) => unknown,
): v.InferOutput<Schema> {
  return parseSettings(file, (isFile(file) && readText(file)) || '', schema, parseText);
}

export function parseSettings<Schema extends v.GenericSchema>(
  file: string,
  text: string,
  schema: Schema,
  parseText: (text: string) => unknown = parseJsonWithComments,
): v.InferOutput<Schema> {
  try {
    return v.parse(schema, text.trim() ? parseText(text.trim()) : {});
  } catch (cause) {
    const where = v.isValiError(cause) ? `${v.getDotPath(cause.issues[0])}: ` : '';
    const why = (cause as Error).message.split('\n')[0];
    throw new ShipGateError('agent-failed', `Cannot read ${file}: ${where}${why}`, { cause });
  }
}

/** A `.env` may be a Python folder, and a sandbox puts devices where settings could be. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function parseJsonWithComments(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) throw new Error(`${printParseErrorCode(first.error)} at character ${first.offset}`);
  return value;
}
