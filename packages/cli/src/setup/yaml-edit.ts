// The yaml library would print the whole document in its own style. These edits splice the
// text instead, so that every other byte stays as its author wrote it.
import { isDeepStrictEqual } from 'node:util';
import { ShipGateError } from '@ship-gate/core';
import {
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  parseDocument,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { lineEnd } from './edit.ts';

/** Keys from the top. A number is the index just past the end of a list. */
export type Path = (string | number)[];
type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** `text`, the content of `file`, with `value` at `path`. */
export function setInYaml(file: string, text: string, path: Path, value: unknown): string {
  const document = parseDocument(text);
  if (document.errors.length === 0) {
    const edited = setIn(text, document.contents, path, value);
    const result = parseDocument(edited);
    const expected = withValue(document.toJS(), path, value);
    if (result.errors.length === 0 && isDeepStrictEqual(result.toJS(), expected)) return edited;
  }
  const cause = document.errors[0]?.message ?? 'That would change other settings.';
  throw new ShipGateError(
    'cannot-edit',
    `Cannot edit ${file}. ${cause}\nAdd this to it by hand:\n${block(path, value).join('\n')}`,
  );
}

/** `text` without the setting at `path`, if that mentions `word`, nor the maps that held only it. */
export function removeFromYaml(file: string, text: string, path: string[], word: string): string {
  const document = parseDocument(text);
  const pairAt = (keys: string[]) => {
    const map = document.getIn(keys.slice(0, -1), true) as ParsedNode | undefined;
    if (!isMap(map)) return undefined;
    const pair = map.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1));
    return pair?.value ? { map, start: pair.key.range[0], end: pair.value.range[1] } : undefined;
  };
  let keys = path;
  let found = pairAt(keys);
  if (!found || !text.slice(found.start, found.end).includes(word)) return text;
  while (keys.length > 1 && found.map.items.length === 1) {
    keys = keys.slice(0, -1);
    found = pairAt(keys) ?? found;
  }
  if (found.map.flow) {
    throw new ShipGateError(
      'cannot-edit',
      `Cannot edit ${file}. Take ${keys.join(': ')} out by hand.`,
    );
  }
  const lineStart = found.start - column(text, found.start);
  return splice(text, lineStart, text.indexOf('\n', found.end - 1) + 1 || text.length, '');
}

function setIn(text: string, node: ParsedNode | null, path: Path, value: unknown): string {
  if (!isMap(node) && !isSeq(node)) return addLines(text, text.length, 0, block(path, value));
  const [key, ...rest] = path;
  const pair = isMap(node)
    ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
    : undefined;
  if (!pair?.value) return addItem(text, node, path, value);

  const old = pair.value;
  if (rest.length > 0 && isCollection(old) && old.items.length > 0) {
    return setIn(text, old, rest, value);
  }
  // An empty value has no place of its own: it goes right after the colon.
  const head = text.slice(0, old.range[0]).replace(/ +$/, '');
  const end = old.range[0] === old.range[1] ? head.length : old.range[1];
  if (rest.length === 0 || node.flow) {
    const isWord = rest.length === 0 && typeof value === 'string';
    const written = isWord
      ? stringify(value).trimEnd()
      : JSON.stringify(withValue(undefined, rest, value));
    return `${head} ${written}${text.slice(end)}`;
  }
  const indent = column(text, pair.key.range[0]) + 2;
  return addLines(head + text.slice(end), head.length, indent, block(rest, value));
}

function addItem(text: string, node: Collection, path: Path, value: unknown): string {
  const [start, end] = node.range;
  if (!node.flow) return addLines(text, end - 1, column(text, start), block(path, value));
  const item = JSON.stringify(withValue(undefined, path, value)).slice(1, -1);
  const last = node.items.at(-1);
  if (!last) return splice(text, start + 1, start + 1, item);
  const after = ('key' in last ? (last.value ?? last.key) : last).range[1];
  return splice(text, after, after, `, ${item}`);
}

/** Puts `lines` after the line that holds `position`. */
function addLines(text: string, position: number, indent: number, lines: string[]): string {
  const at = text.indexOf('\n', position) + 1 || text.length;
  const gap = at === 0 || text[at - 1] === '\n' ? [] : [''];
  const indented = lines.map((line) => ' '.repeat(indent) + line);
  return splice(text, at, at, [...gap, ...indented, ''].join(lineEnd(text)));
}

function block(path: Path, value: unknown): string[] {
  return stringify(withValue(undefined, path, value), { lineWidth: 0 })
    .trimEnd()
    .split('\n');
}

function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  if (typeof key === 'number') return [...(Array.isArray(data) ? data : []), value];
  const map = (data ?? {}) as Record<string, unknown>;
  return { ...map, [key]: withValue(map[key], rest, value) };
}

function column(text: string, position: number): number {
  return position - (text.slice(0, position).lastIndexOf('\n') + 1);
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
