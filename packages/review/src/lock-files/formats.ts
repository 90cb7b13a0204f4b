/** Each lock file as a list of packages. A reader throws on what it does not understand. */
// It reads Yarn 1's own syntax, and YAML several times faster than the `yaml` package.
import { parseSyml } from '@yarnpkg/parsers';
import { parse as parseToml } from 'smol-toml';
import * as v from 'valibot';

export interface Package {
  name: string;
  version: string;
  /** All else that the file says of it. */
  fields: unknown;
}

/** Stands for what a lock file holds beside its packages, such as overrides and registries. */
export const SETTINGS = '(settings)';

const Table = v.record(v.string(), v.unknown());
const Tables = v.optional(v.record(v.string(), Table), {});
const Listed = v.optional(
  v.array(v.looseObject({ name: v.string(), version: v.optional(v.string(), '') })),
  [],
);

export const FORMATS: Record<string, (text: string) => Package[]> = {
  'package-lock.json': npm,
  'npm-shrinkwrap.json': npm,
  'pnpm-lock.yaml': pnpm,
  'yarn.lock': yarn,
  // JSON with trailing commas is YAML.
  'bun.lock': (text) =>
    keyedBy(
      parseSyml(text),
      ['packages'],
      (_, fields) => v.parse(v.looseTuple([v.string()]), fields)[0],
    ),
  'deno.lock': (text) => keyedBy(JSON.parse(text), ['npm', 'jsr'], (key) => key),
  'Cargo.lock': (text) => listedIn(parseToml(text), ['package']),
  'poetry.lock': (text) => listedIn(parseToml(text), ['package']),
  'uv.lock': (text) => listedIn(parseToml(text), ['package']),
  'composer.lock': (text) => listedIn(JSON.parse(text), ['packages', 'packages-dev']),
  'Pipfile.lock': (text) =>
    keyedBy(
      JSON.parse(text),
      ['default', 'develop'],
      (key, fields) => `${key}@${v.parse(Table, fields).version ?? ''}`,
    ),
  'flake.lock': (text) => keyedBy(JSON.parse(text), [], (key) => key),
  'go.sum': go,
  'Gemfile.lock': bundler,
};

function npm(text: string): Package[] {
  const { packages, dependencies, ...rest } = v.parse(Table, JSON.parse(text));
  const installed = Object.entries(v.parse(Tables, packages)).map(([folder, fields]) =>
    folder.includes('node_modules/')
      ? { name: folder.replace(/.*node_modules\//, ''), version: `${fields.version ?? ''}`, fields }
      : settings({ [folder || '.']: fields }),
  );
  // npm 6 reads this tree, even where `packages` stands beside it.
  const nested = (tree: unknown): Package[] =>
    Object.entries(v.parse(Tables, tree)).flatMap(([name, { dependencies, ...fields }]) => [
      { name, version: `${fields.version ?? ''}`, fields },
      ...nested(dependencies),
    ]);
  return [settings(rest), ...installed, ...nested(dependencies)];
}

function pnpm(text: string): Package[] {
  return text.split(/^---\r?$/m).flatMap((document) => {
    // `snapshots` only joins the packages to each other.
    const { snapshots, ...lock } = v.parse(Table, parseSyml(document));
    // `/name/1.0.0_peer` up to pnpm 7, `/name@1.0.0(peer)` in 8, and `name@1.0.0` since.
    const idOf = (key: string): string =>
      key.replace(/^\/((?:@[^/]+\/)?[^/@]+)[/@]([^(_]+).*/, '$1@$2');
    return keyedBy(lock, ['packages'], idOf);
  });
}

function yarn(text: string): Package[] {
  const { __metadata, ...entries } = v.parse(Tables, parseSyml(text));
  const packages = Object.entries(entries).map(([ranges, fields]) => {
    const { name } = split(ranges);
    // Yarn 2 and later say in `resolution` what is installed, which may be another package.
    const version = `${fields.resolution ?? fields.version}`
      .replace(`${name}@`, '')
      .replace(/^npm:/, '');
    return { name, version, fields };
  });
  return [settings(__metadata), ...packages];
}

function go(text: string): Package[] {
  return linesOf(text).map((line) => {
    const [, name, version = '', file = '', hash] =
      /^(\S+) ([^\s/]+)(\/go\.mod)? (\S+)$/.exec(line) ?? [];
    if (!name) throw new Error('A line is no checksum.');
    return { name, version, fields: { [`hash${file}`]: hash } };
  });
}

function bundler(text: string): Package[] {
  const packages: Package[] = [];
  let section = '';
  let origin: Record<string, string> = {};
  for (const line of linesOf(text)) {
    const [, key, value] = /^ {2}(\w+): (.*)$/.exec(line) ?? [];
    const [, name, version = '', checksum] =
      (section === 'CHECKSUMS' ? /^ {2}(\S+) \((\S+)\)(?: (.*))?$/ : /^ {4}(\S+) \((\S+)\)$/).exec(
        line,
      ) ?? [];
    if (/^[A-Z ]+$/.test(line)) [section, origin] = [line, {}];
    else if (!line.startsWith(' ')) throw new Error('A line is in no section.');
    else if (key) origin = { ...origin, [key]: [origin[key], value].filter(Boolean).join(' ') };
    else if (name) packages.push({ name, version, fields: { ...origin, checksum } });
    // Six spaces stand before what a gem depends on.
    else if (!line.startsWith('      ')) packages.push(settings({ [section]: line.trim() }));
  }
  return packages;
}

/** For a file with tables whose entries `idOf` names as `name@version`. */
function keyedBy(
  lock: unknown,
  tables: string[],
  idOf: (key: string, fields: unknown) => string,
): Package[] {
  return Object.entries(v.parse(Table, lock)).flatMap(([table, entries]) =>
    tables.includes(table)
      ? Object.entries(v.parse(Table, entries)).map(([key, fields]) => ({
          ...split(idOf(key, fields)),
          fields,
        }))
      : settings({ [table]: entries }),
  );
}

/** For a file with lists whose entries have a `name` and a `version`. */
function listedIn(lock: unknown, lists: string[]): Package[] {
  return Object.entries(v.parse(Table, lock)).flatMap(([list, entries]) =>
    lists.includes(list)
      ? v.parse(Listed, entries).map(({ name, version, ...fields }) => ({ name, version, fields }))
      : settings({ [list]: entries }),
  );
}

function split(id: string): Pick<Package, 'name' | 'version'> {
  const at = id.indexOf('@', 1);
  return at < 0 ? { name: id, version: '' } : { name: id.slice(0, at), version: id.slice(at + 1) };
}

function settings(fields: unknown): Package {
  return { name: SETTINGS, version: '', fields };
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim());
}
