import { posix } from 'node:path';
import { printable } from '@ship-gate/core';
import { FORMATS, type Package, SETTINGS } from './formats.ts';

/** One version of one package, wherever it is installed. A fact is `field: value`. */
interface Release extends Pick<Package, 'name' | 'version'> {
  facts: Set<string>;
}

// These install nothing: they describe a package, or join it to others that are listed themselves.
const NOISE =
  /^((optional|peer|dev)?-?dependencies(Meta)?|requires?(-dev)?|extras|suggest|funding|support|authors|homepage|description|deprecated|keywords|licen[cs]e|notification-url|size|(upload-)?time)$/i;
const SOURCE =
  /^(\S*\.)?(resolved|tarball|repo|directory|source|registry|url|remote|git|path|editable): |^: \S+:\/\//;
const RUNS_CODE = /^(hasInstallScript|requiresBuild): true$|^type: composer-plugin$/;
const HOST = /(?<=:\/\/(?:[^\s/@]{1,200}@)?|\bgit@)[^\s/@:"]+(?![^\s/]*@)/g;

/**
 * What moved between two versions of a lock file, as lines for a reviewer. Undefined where the
 * file is no lock file that can be read, or where the digest would say nothing.
 */
export function digestLockFile(path: string, before: string, after: string): string | undefined {
  const [old, now] = [before, after].map((text) => readReleases(path, text));
  if (!old || !now) return undefined;
  const oldHosts = hostsOf(old);
  const lines = [
    ...[...hostsOf(now)].filter((host) => !oldHosts.has(host)).map((host) => `! new host: ${host}`),
    ...[...now].flatMap(([id, release]) => changedFacts(old.get(id), release)),
    ...cameAndWent(old, now),
  ];
  return lines.map(printable).join('\n') || undefined;
}

function readReleases(path: string, text: string): Map<string, Release> | undefined {
  const releases = new Map([
    [`${SETTINGS} `, { name: SETTINGS, version: '', facts: new Set<string>() }],
  ]);
  try {
    const packages = text ? FORMATS[posix.basename(path)]?.(text) : [];
    for (const { name, version, fields } of packages ?? []) {
      const release = releases.get(`${name} ${version}`) ?? { name, version, facts: new Set() };
      for (const fact of factsOf(fields, [], name === SETTINGS)) release.facts.add(fact);
      releases.set(`${name} ${version}`, release);
    }
    return releases;
  } catch {
    return undefined;
  }
}

function factsOf(value: unknown, keys: string[], isWhole: boolean): string[] {
  if (value === undefined) return [];
  // pnpm repeats each peer's version in brackets, in every package that has the peer.
  if (typeof value !== 'object' || value === null)
    return [`${keys.join('.')}: ${`${value}`.replace(/^(\d[\w.+-]*)\(.*\)$/, '$1')}`];
  if (Array.isArray(value)) return value.flatMap((item) => factsOf(item, keys, isWhole));
  return Object.entries(value).flatMap(([key, inner]) =>
    !isWhole && NOISE.test(key) ? [] : factsOf(inner, [...keys, key], isWhole),
  );
}

/** A version that stays should keep its hash and its address. */
function changedFacts(old: Release | undefined, { name, version, facts }: Release): string[] {
  const lines = [
    ...[...(old?.facts ?? [])].filter((fact) => !facts.has(fact)).map((fact) => `-   ${fact}`),
    ...[...facts].filter((fact) => old && !old.facts.has(fact)).map((fact) => `+   ${fact}`),
  ];
  if (lines.length === 0) return [];
  return [
    name === SETTINGS ? `~ ${name}` : `! ${name} ${version} keeps its version, and changes:`,
    ...lines,
  ];
}

function cameAndWent(old: Map<string, Release>, now: Map<string, Release>): string[] {
  const usual = new Set(
    [...old.values()].flatMap((release) =>
      sourcesOf(release).map((source) => shapeOf(source, release)),
    ),
  );
  const isNewFile = old.size === 1;
  const went = new Map<string, string[]>();
  for (const [id, { name, version }] of old) {
    if (!now.has(id)) went.set(name, [...(went.get(name) ?? []), version]);
  }

  const lines: string[] = [];
  for (const [id, release] of now) {
    if (old.has(id)) continue;
    const { name, version, facts } = release;
    const from = went.get(name)?.shift();
    lines.push(from === undefined ? `+ ${name} ${version}` : `~ ${name} ${from} -> ${version}`);
    for (const source of sourcesOf(release)) {
      if (isDisguised(source) || !usual.has(shapeOf(source, release))) lines.push(`+   ${source}`);
      if (isNewFile) usual.add(shapeOf(source, release));
    }
    lines.push(...[...facts].filter((fact) => RUNS_CODE.test(fact)).map((fact) => `+   ${fact}`));
  }
  return [
    ...lines,
    ...[...went].flatMap(([name, versions]) => versions.map((version) => `- ${name} ${version}`)),
  ];
}

function sourcesOf({ facts }: Release): string[] {
  return [...facts].filter((fact) => SOURCE.test(fact));
}

/** Whether a client would fetch another address than the one that is written, as with `a\..\b`. */
function isDisguised(source: string): boolean {
  if (/\\|%2e/i.test(source)) return true;
  const address = /[a-z][a-z+]{0,30}:\/\/.*/is.exec(source)?.[0];
  if (!address) return false;
  return !URL.canParse(address) || ![address, `${address}/`].includes(new URL(address).href);
}

/**
 * An address less the package's own name, version and hashes. Packages from one registry share
 * it, and one that is fetched from another package's address on that registry does not.
 */
function shapeOf(source: string, { name, version }: Release): string {
  const plain = (text: string): string => text.toLowerCase().replace(/[_.]/g, '-');
  const file = plain(`${posix.basename(name)}-${version}`);
  const [, origin = '', path = ''] = /^(.*?:\/\/[^/]*|)(.*)$/s.exec(source) ?? [];
  const parts = plain(path)
    .replace(`/${plain(name)}/`, '/')
    .replace(`/${plain(name)}-git`, '/')
    .split('/');
  return (
    origin +
    parts
      .map((part) =>
        part.startsWith(file) || /^([a-f\d]{2}|[a-f\d]{40,})$/.test(part) ? '*' : part,
      )
      .join('/')
  );
}

function hostsOf(releases: Map<string, Release>): Set<string> {
  return new Set(
    [...releases.values()].flatMap(({ version, facts }) =>
      [version, ...facts].flatMap((text) => text.match(HOST) ?? []),
    ),
  );
}
