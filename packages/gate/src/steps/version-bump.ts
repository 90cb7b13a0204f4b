// Whether an edit changes only version numbers, and whose. Nothing here reads the repository.
import { posix } from 'node:path';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser/lib/esm/main.js';

/** A package, as a manifest or a lock file names it. `Cargo.lock` has names, and no folders. */
export type Package = { manifest: string; folder: string } | { manifest: string; crate: string };

/** Where a version number stands in a text. Its package is in `folder`, seen from that file. */
type Version = { start: number; end: number } & ({ folder: string } | { crate: string });

/** What we read of a table in TOML. */
interface Table {
  header: string;
  name?: string;
  source?: string;
  span?: { start: number; end: number };
}

const VERSION = /^\d+(\.\d+){1,3}([-+.]?[a-z\d][a-z\d.+-]{0,63})?$/i;
// Strings and comments are taken whole, so that no line inside one reads as a table or a key.
const TOML = new RegExp(
  [
    /^[ \t]*(?<header>\[.*)/,
    /^[ \t]*(?<source>source *=.*)/,
    /^name = "(?<name>[\w-]+)"/,
    /^(?<key>version *= *["'])[^"'\n]*["']/,
    /"""(?:\\[\s\S]|[^\\])*?"{3,5}/,
    /'{3}[\s\S]*?'{3,5}/,
    /"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

const MANIFESTS = new Map<string, (text: string) => Version[]>([
  ['package.json', (text) => inJson(parseTree(text), '.')],
  ['package-lock.json', inNpmLock],
  ['npm-shrinkwrap.json', inNpmLock],
  ['Cargo.toml', (text) => inManifest(text, ['[package]', '[workspace.package]'])],
  ['Cargo.lock', inCargoLock],
  ['pyproject.toml', (text) => inManifest(text, ['[project]', '[tool.poetry]'])],
  ['uv.lock', inUvLock],
]);

export function isManifest(path: string): boolean {
  return MANIFESTS.has(posix.basename(path)) && !isInstalled(path);
}

/**
 * The packages whose version an edit of a manifest or a lock file changes, and the one that the file
 * lies in. Undefined if the edit changes any other byte, or the version of an installed package.
 */
export function bumpedPackages(path: string, before: string, after: string): Package[] | undefined {
  const [home, manifest] = [posix.dirname(path), posix.basename(path)];
  const [old, now] = [cutUp(manifest, before), cutUp(manifest, after)];
  if (old.rest !== now.rest) return undefined;
  const bumped = old.versions
    .filter((_, at) => old.numbers[at] !== now.numbers[at])
    .map((version) =>
      'crate' in version
        ? { manifest, crate: version.crate }
        : { manifest, folder: posix.join(home, version.folder) },
    );
  return [{ manifest, folder: home }, ...bumped];
}

/** A file's version numbers, and all the rest of its text. */
function cutUp(manifest: string, text: string) {
  const numberAt = ({ start, end }: Version): string => text.slice(start, end);
  const versions = (MANIFESTS.get(manifest)?.(text) ?? [])
    .filter((version) => VERSION.test(numberAt(version)))
    .sort((a, b) => a.start - b.start);
  const rest = [...versions, undefined].map((next, at) =>
    text.slice(versions[at - 1]?.end, next?.start),
  );
  return { versions, numbers: versions.map(numberAt), rest: JSON.stringify(rest) };
}

function isInstalled(path: string): boolean {
  return path.split('/').includes('node_modules');
}

function inJson(owner: Node | undefined, folder: string): Version[] {
  const node = owner && findNodeAtLocation(owner, ['version']);
  if (node?.type !== 'string') return [];
  return [{ folder, start: node.offset + 1, end: node.offset + node.length - 1 }];
}

function inNpmLock(text: string): Version[] {
  const root = parseTree(text);
  const entries = (root && findNodeAtLocation(root, ['packages'])?.children) ?? [];
  const local = entries.flatMap(({ children: [key, entry] = [] }) => {
    const folder = String(key?.value);
    return isInstalled(folder) ? [] : inJson(entry, folder);
  });
  return [...inJson(root, '.'), ...local];
}

function inManifest(text: string, headers: string[]): Version[] {
  return tablesOf(text, headers).flatMap(({ span }) => (span ? { ...span, folder: '.' } : []));
}

/** A crate that lies in a folder has no source. */
function inCargoLock(text: string): Version[] {
  return tablesOf(text, ['[[package]]']).flatMap(({ span, name, source }) =>
    span && name && !source ? { ...span, crate: name } : [],
  );
}

function inUvLock(text: string): Version[] {
  return tablesOf(text, ['[[package]]']).flatMap(({ span, source = '' }) => {
    const folder = /^source = \{ (?:editable|virtual) = "([^"]+)"/.exec(source)?.[1];
    return span && folder ? { ...span, folder } : [];
  });
}

function tablesOf(text: string, headers: string[]): Table[] {
  let table: Table = { header: '' };
  const tables: Table[] = [];
  for (const { index, 0: whole, groups = {} } of text.matchAll(TOML)) {
    const { header, name, source, key } = groups;
    if (header) {
      table = { header: header.replace(/#.*/, '').trim() };
      tables.push(table);
    }
    table.name ??= name;
    table.source ??= source;
    if (key) table.span = { start: index + key.length, end: index + whole.length - 1 };
  }
  return tables.filter(({ header }) => headers.includes(header));
}
