import { isAlias, isMap, isNode, isScalar, isSeq, type YAMLMap } from 'yaml';
import type { YamlSource } from './yaml-document.ts';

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

export interface Values {
  value: unknown;
  /** Where a path such as `push.refs.0` was typed or, if it was not, its parent. */
  offsetOf(path: string): number | undefined;
}

/** A document as plain data, with each key and scalar read as `schema` expects it. */
export function readValues({ document, errorAt }: YamlSource, schema: Shape): Values {
  const offsets = new Map<string, number | undefined>();

  function read(source: unknown, given: Shape | undefined, path: string): unknown {
    const node = isAlias(source) ? source.resolve(document) : source;
    const shape = given?.wrapped ?? given;
    if (isScalar(node)) return readScalar(String(node.value), node.type === 'PLAIN', shape);
    if (isMap(node)) return readMap(node, shape, path);
    if (!isSeq(node)) return undefined;
    const item = shape?.item ?? shape?.rest;
    if (shape?.entries || shape?.value) {
      throw errorAt(startOf(node), 'expected "key: value" lines here, and found a list.');
    }
    if (!item) return [];
    return node.items.map((child, index) => {
      offsets.set(`${path}.${index}`, startOf(child));
      return read(child, item, `${path}.${index}`);
    });
  }

  function readMap({ items }: YAMLMap, shape: Shape | undefined, path: string): unknown {
    const known = shape?.entries && Object.keys(shape.entries);
    const object = new Map<string, unknown>();
    for (const { key, value } of items) {
      const typed = String(key);
      const name = known ? canonical(typed, known) : typed;
      if (known && !known.includes(name)) {
        const message = `unknown key "${typed}". The keys here are ${known.join(', ')}.`;
        throw errorAt(startOf(key), message);
      }
      if (object.has(name)) throw errorAt(startOf(key), `"${name}" is given twice.`);
      offsets.set(`${path}.${name}`, startOf(key));
      const child = shape?.entries?.[name] ?? shape?.value;
      object.set(name, child && read(value, child, `${path}.${name}`));
    }
    return Object.fromEntries(object);
  }

  return {
    value: read(document.contents, schema, ''),
    offsetOf: (path) => offsets.get(`.${path}`) ?? offsets.get(`.${path}`.replace(/\.[^.]*$/, '')),
  };
}

/** The one of `known` that differs from `typed` at most in letter case, `-` and `_`. */
export function canonical(typed: string, known: string[]): string {
  const bare = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');
  return known.find((word) => bare(word) === bare(typed)) ?? typed;
}

function readScalar(text: string, isPlain: boolean, shape: Shape | undefined): unknown {
  if (isPlain && /^(|~|null)$/i.test(text)) return undefined;
  switch (shape?.type) {
    case 'array':
      return [readScalar(text, isPlain, shape.item)];
    case 'picklist':
      return canonical(text, shape.options?.map(String) ?? []);
    case 'number':
      return readNumber(text.trim()) ?? text;
    case 'boolean':
      return /^(true|yes|on)$/i.test(text) || (/^(false|no|off)$/i.test(text) ? false : text);
    default:
      return text;
  }
}

// `300.000` is left as text, and so refused: it is 300 to some people and 300,000 to others.
function readNumber(text: string): number | undefined {
  const isNumber = /^\d+([_,]\d{3})*(\.\d+)?$/.test(text) && !/^[1-9]\d{0,2}\.\d{3}$/.test(text);
  return isNumber ? Number(text.replace(/[_,]/g, '')) : undefined;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}
