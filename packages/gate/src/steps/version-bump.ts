// Whether an edit changes only the project's own version number. Nothing here reads the repository.
import { posix } from 'node:path';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser/lib/esm/main.js';

/** The start and the end of a value in a text. */
type Span = [start: number, end: number];

const VERSION = /^\d+(\.\d+){1,3}([-+.]?[a-z\d][a-z\d.+-]{0,63})?$/i;
// Strings and comments are taken whole, so that no line inside one reads as a table or a key.
const TOML = new RegExp(
  [
    /^[ \t]*(?<table>\[.*)/,
    /^[ \t]*(?<source>source *=.*)/,
    /^(?<key>version *= *["'])[^"'\n]*["']/,
    /"""(?:\\[\s\S]|[^\\])*?"{3,5}/,
    /'{3}[\s\S]*?'{3,5}/,
    /"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

const MANIFESTS = new Map<string, (text: string) => Span[]>([
  ['package.json', (text) => inJson(text, () => [])],
  ['package-lock.json', (text) => inJson(text, ownPackages)],
  ['npm-shrinkwrap.json', (text) => inJson(text, ownPackages)],
  ['Cargo.toml', (text) => inToml(text, ['[package]', '[workspace.package]'])],
  ['Cargo.lock', (text) => inToml(text, ['[[package]]'])],
  ['pyproject.toml', (text) => inToml(text, ['[project]', '[tool.poetry]'])],
  ['uv.lock', (text) => inToml(text, ['[[package]]'])],
]);

export function isManifest(path: string): boolean {
  return MANIFESTS.has(posix.basename(path)) && !isInstalled(path);
}

/** Whether the two texts of a manifest are the same, byte for byte, but for its own versions. */
export function isVersionBump(path: string, before: string, after: string): boolean {
  const find = MANIFESTS.get(posix.basename(path));
  const aroundVersions = (text: string): string => {
    const spans = (find?.(text) ?? []).filter((span) => VERSION.test(text.slice(...span)));
    const cuts = [0, ...spans.flat(), text.length].sort((a, b) => a - b);
    return JSON.stringify(cuts.map((cut, at) => (at % 2 ? '' : text.slice(cut, cuts[at + 1]))));
  };
  return aroundVersions(before) === aroundVersions(after);
}

function inJson(text: string, others: (root: Node) => Node[]): Span[] {
  const root = parseTree(text);
  return (root ? [root, ...others(root)] : []).flatMap((owner): Span[] => {
    const node = findNodeAtLocation(owner, ['version']);
    return node?.type === 'string' ? [[node.offset + 1, node.offset + node.length - 1]] : [];
  });
}

/** The root and the workspaces, among a lock file's packages. */
function ownPackages(root: Node): Node[] {
  return (findNodeAtLocation(root, ['packages'])?.children ?? []).flatMap(
    ({ children: [path, entry] = [] }) => (entry && !isInstalled(String(path?.value)) ? entry : []),
  );
}

function isInstalled(path: string): boolean {
  return path.split('/').includes('node_modules');
}

/** In a lock file, the project's own packages have no source, or a folder as their source. */
function inToml(text: string, names: string[]): Span[] {
  const tables: { isOwn: boolean; span?: Span }[] = [];
  for (const { index, 0: whole, groups = {} } of text.matchAll(TOML)) {
    const { table, source, key } = groups;
    const current = tables.at(-1) ?? { isOwn: false };
    if (table) tables.push({ isOwn: names.includes(table.replace(/#.*/, '').trim()) });
    if (source && !/^source = \{ (editable|virtual) = /.test(source)) current.isOwn = false;
    if (key) current.span = [index + key.length, index + whole.length - 1];
  }
  return tables.flatMap(({ isOwn, span }) => (isOwn && span ? [span] : []));
}
