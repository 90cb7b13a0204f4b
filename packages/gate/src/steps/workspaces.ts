// The folders that a project's root declares as its own. A vendored package has a manifest too.
import { posix } from 'node:path';
import { type Entry, listCommitFiles, type Repository } from '@ship-gate/core';
import { parse as parseToml } from 'smol-toml';
import * as v from 'valibot';
import { parse as parseYaml } from 'yaml';
import { globList } from '../config/globs.ts';
import { findInCommit, readEntries } from '../files/commit.ts';
import { decodeText, MEGABYTE } from '../files/text.ts';
import type { Package } from './version-bump.ts';

interface Declaration {
  file: string;
  /** The names of the manifests and lock files that it speaks for. */
  manifests: RegExp;
  globsIn: (text: string) => string[];
}

const Globs = v.optional(v.array(v.string()), []);
const Packages = v.pipe(
  v.object({ packages: Globs }),
  v.transform(({ packages }) => packages),
);
const Members = v.pipe(
  v.object({ members: Globs, exclude: Globs }),
  v.transform(({ members, exclude }) => [...members, ...exclude.map((glob) => `!${glob}`)]),
);
const Npm = v.object({ workspaces: v.union([Globs, Packages]) });
const Cargo = v.object({ workspace: Members });
const Crate = v.object({ package: v.object({ name: v.string() }) });
const Uv = v.object({ tool: v.object({ uv: Cargo }) });

const DECLARATIONS: Declaration[] = [
  {
    file: 'package.json',
    manifests: /\.json$/,
    globsIn: (text) => v.parse(Npm, JSON.parse(text)).workspaces,
  },
  {
    file: 'pnpm-workspace.yaml',
    manifests: /\.json$/,
    globsIn: (text) => v.parse(Packages, parseYaml(text)),
  },
  {
    file: 'Cargo.toml',
    manifests: /^Cargo\./,
    globsIn: (text) => v.parse(Cargo, parseToml(text)).workspace,
  },
  {
    file: 'pyproject.toml',
    manifests: /^(pyproject\.toml|uv\.lock)$/,
    globsIn: (text) => v.parse(Uv, parseToml(text)).tool.uv.workspace,
  },
];

/** Whether each of `packages` is the root, or a workspace that the root declares at `commit`. */
export async function areOwnPackages(
  repository: Repository,
  commit: string,
  packages: readonly Package[],
): Promise<boolean> {
  let rest = packages;
  for (const declaration of DECLARATIONS) {
    const isOfKind = ({ manifest }: Package): boolean => declaration.manifests.test(manifest);
    const entry = rest.some(isOfKind) && (await findInCommit(repository, commit, declaration.file));
    if (!entry) continue;
    const [text = ''] = await readTexts(repository, [entry]);
    // A list that opened with `!` would stand for every other folder.
    const isMember = globList(['.', ...declared(declaration, text)]);
    const hasCrates = rest.some((one) => isOfKind(one) && 'crate' in one);
    const crates = hasCrates ? await crateNames(repository, commit, isMember) : [];
    const isOwn = (one: Package): boolean =>
      isOfKind(one) && ('crate' in one ? crates.includes(one.crate) : isMember(one.folder));
    rest = rest.filter((one) => !isOwn(one));
  }
  return rest.length === 0;
}

async function crateNames(
  repository: Repository,
  commit: string,
  isMember: (folder: string) => boolean,
): Promise<string[]> {
  const manifests = (await listCommitFiles(repository, commit)).filter(
    ({ path }) => posix.basename(path) === 'Cargo.toml' && isMember(posix.dirname(path)),
  );
  return (await readTexts(repository, manifests)).flatMap((text) =>
    orNone(() => [v.parse(Crate, parseToml(text)).package.name]),
  );
}

async function readTexts(repository: Repository, entries: Entry[]): Promise<string[]> {
  return (await readEntries(repository, entries, 100 * MEGABYTE)).map((bytes) => decodeText(bytes));
}

function declared({ globsIn }: Declaration, text: string): string[] {
  return orNone(() => globsIn(text))
    .map((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/+$/, ''))
    .filter((glob) => !/^!?$/.test(glob));
}

/** A file that cannot be read names no package, so the bump goes to a review. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
