import { ShipGateError } from '@ship-gate/core';
import * as v from 'valibot';
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';

/** The parts of a valibot schema that say how a value may be typed. */
interface Shape {
  type: string;
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  value?: Shape;
  item?: Shape;
  rest?: Shape;
  options?: unknown[];
}

/**
 * A YAML file that a person typed, checked against `schema`. Keys and choices may differ in
 * letter case, `-` and `_`. Every error carries `code`, and names the file, line and column.
 */
export function parseYaml<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
  { file, code }: { file: string; code: string },
): v.InferOutput<Schema> {
  const lineCounter = new LineCounter();
  const offsets = new Map<string, number>();
  const fail = (offset: number, message: string): never => {
    const { line, col } = lineCounter.linePos(offset);
    throw new ShipGateError(code, `${file}:${line || 1}:${col || 1}: ${message}`);
  };

  const garbled = text.search(/[\0\ufffd]/);
  // The failsafe schema reads every scalar as text, so `proof: true` and `model: 5.10` survive.
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    lineCounter,
    schema: 'failsafe',
    prettyErrors: false,
  });
  if (garbled >= 0) fail(garbled, 'this is not UTF-8 text. Save the file as UTF-8.');
  for (const { pos, message, code } of [...document.errors, ...document.warnings]) {
    const isBareGlob = code === 'TAG_RESOLVE_FAILED' || code === 'BAD_ALIAS';
    const hint = text.includes(':\u00a0')
      ? '. A key is followed by a no-break space: type a plain one.'
      : '';
    fail(pos[0], isBareGlob ? QUOTE_IT : message + hint);
  }
  let aliases = 0;
  visit(document, {
    // YAML takes the mark in `! grep TODO` for a tag, which would turn the command round.
    Scalar(_, scalar) {
      if (scalar.tag === '!') fail(scalar.range?.[0] ?? 0, QUOTE_IT);
    },
    Alias(_, alias) {
      if (!alias.resolve(document)) fail(alias.range?.[0] ?? 0, QUOTE_IT);
      if (++aliases > 100) fail(alias.range?.[0] ?? 0, 'the limit is 100 aliases.');
    },
  });

  function read(source: unknown, given: Shape | undefined, path: string): unknown {
    const node = isAlias(source) ? source.resolve(document) : source;
    const shape = given?.wrapped ?? given;
    if (isScalar(node)) return readScalar(String(node.value), node.type === 'PLAIN', shape);
    if (isSeq(node)) {
      const item = shape?.item ?? shape?.rest;
      if (!item) return [];
      return node.items.map((child, index) => {
        if (isScalar(child) || isMap(child)) offsets.set(`${path}.${index}`, child.range?.[0] ?? 0);
        return read(child, item, `${path}.${index}`);
      });
    }
    if (!isMap(node)) return undefined;
    const object = new Map<string, unknown>();
    for (const { key, value } of node.items) {
      const typed = String(key);
      const offset = (isScalar(key) && key.range?.[0]) || 0;
      const known = shape?.entries && Object.keys(shape.entries);
      const name = known ? canonical(typed, known) : typed;
      if (known && !known.includes(name)) {
        fail(offset, `unknown key "${typed}". The keys here are ${known.join(', ')}.`);
      }
      if (object.has(name)) fail(offset, `"${name}" is given twice.`);
      offsets.set(`${path}.${name}`, offset);
      const child = shape?.entries?.[name] ?? shape?.value;
      object.set(name, child && read(value, child, `${path}.${name}`));
    }
    return Object.fromEntries(object);
  }

  const result = v.safeParse(schema, read(document.contents, schema, '') ?? {});
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  const offset = offsets.get(`.${path}`) ?? offsets.get(`.${path}`.replace(/\.[^.]*$/, '')) ?? 0;
  return fail(offset, `${path ?? 'the file'}: ${describe(issue)}`);
}

const QUOTE_IT = 'put a value that starts with ! or * in quotes.';

function readScalar(text: string, isPlain: boolean, shape: Shape | undefined): unknown {
  if (isPlain && /^(|~|null)$/i.test(text)) return undefined;
  switch (shape?.type) {
    case 'array':
      return [readScalar(text, isPlain, shape.item)];
    case 'picklist':
      return canonical(text, shape.options?.map(String) ?? []);
    case 'number':
      return /^\d+([_,]\d{3})*(\.\d+)?$/.test(text) ? Number(text.replace(/[_,]/g, '')) : text;
    case 'boolean':
      return /^(true|yes|on)$/i.test(text) || (/^(false|no|off)$/i.test(text) ? false : text);
    default:
      return text;
  }
}

/** The one of `known` that differs from `typed` at most in letter case, `-` and `_`. */
export function canonical(typed: string, known: string[]): string {
  const bare = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');
  return known.find((word) => bare(word) === bare(typed)) ?? typed;
}

function describe({ kind, input, expected, received, message }: v.BaseIssue<unknown>): string {
  if (!message.startsWith('Invalid')) return message;
  if (kind === 'schema' && input === undefined) return 'this is required.';
  return expected ? `expected ${expected}, found ${received}.` : `${received} is not valid here.`;
}
