// The folders that a project's root declares as its own. A vendored package has a manifest too.
import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import * as v from 'valibot';
import { parse as parseYaml } from 'yaml';
import { globList } from '../config/globs.ts';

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

/** Whether each of `paths` is the manifest of a workspace. `read` gives a file of the root. */
export async function areInWorkspaces(
  paths: readonly string[],
  read: (file: string) => Promise<string | undefined>,
): Promise<boolean> {
  let rest = paths;
  for (const declaration of DECLARATIONS) {
    const isOfKind = (path: string): boolean => declaration.manifests.test(posix.basename(path));
    const text = rest.some(isOfKind) && (await read(declaration.file));
    if (!text) continue;
    // A list that opens with `!` would stand for every other folder.
    const isMember = globList(['.', ...declared(declaration, text)]);
    rest = rest.filter((path) => !isOfKind(path) || !isMember(posix.dirname(path)));
  }
  return rest.length === 0;
}

/** A file that cannot be read declares none, so the bump goes to a review. */
function declared({ globsIn }: Declaration, text: string): string[] {
  try {
    return globsIn(text)
      .map((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/+$/, ''))
      .filter((glob) => !/^!?$/.test(glob));
  } catch {
    return [];
  }
}
