import type { ErrorCode } from '@ship-gate/core';
import * as v from 'valibot';
import { readDocument } from './yaml-document.ts';
import { readValues } from './yaml-values.ts';

/**
 * A YAML file that a person typed, checked against `schema`. Keys and choices may differ in
 * letter case, `-` and `_`. Every error carries `code`, and names the file, line and column.
 */
export function parseYaml<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
  origin: { file: string; code: ErrorCode },
): v.InferOutput<Schema> {
  const source = readDocument(text, origin);
  const { value, offsetOf } = readValues(source, schema);
  const result = v.safeParse(schema, value ?? {}, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  throw source.errorAt(offsetOf(path ?? ''), `${path ?? 'the file'}: ${describe(issue)}`);
}

function describe({ kind, input, expected, received, message }: v.BaseIssue<unknown>): string {
  if (!message.startsWith('Invalid')) return message;
  if (kind === 'schema' && input === undefined) return 'this is required.';
  const found = received.slice(0, 100);
  return expected ? `expected ${expected}, found ${found}.` : `${found} is not valid here.`;
}
