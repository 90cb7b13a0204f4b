import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { CONFIG_FILE, type Config, defaultBranch, parseConfig } from '@ship-gate/gate/config';
import { canonical, readText } from '@ship-gate/gate/files';
import { isMap, parseDocument } from 'yaml';
import type { Edit } from './edit.ts';
import { askGit, gitSetting } from './project.ts';
import { type Path, setInYaml } from './yaml-edit.ts';

type Setting = [path: Path, value: unknown];

const NEW_CONFIG = `# ship-gate: every key is optional.
# proof: npm test    # a command that must pass before a review counts
# audit: true    # a release needs every step of the default branch to be reviewed
review:
  # skipPaths: [docs/]    # a change to only these files needs no model
  # carryOverRebase: true    # nor does an approved change on a newer base
  skipVersionBumps: true # nor does a change to only this project's version number
`;

/** Lists `publicKey` as a signer and, for a team, adds the settings that CI needs. */
export async function configEdits(
  repository: Repository,
  config: Config,
  { publicKey, team }: { publicKey: string; team: boolean },
): Promise<Edit[]> {
  const file = join(repository.root, CONFIG_FILE);
  const text = readText(file) ?? NEW_CONFIG;
  const forTeam = team ? await teamSettings(repository, config, text) : [];
  const signer = { name: (await gitSetting(repository, 'user.name')) || 'unnamed', key: publicKey };
  const forSigner: Setting[] = isSigner(config, publicKey)
    ? []
    : [[['signers', config.signers.length], signer]];

  const settings = [...forTeam, ...forSigner];
  if (settings.length === 0) return [];
  const content = settings.reduce(
    (edited, [path, value]) => setInYaml(CONFIG_FILE, edited, asTyped(edited, path), value),
    text,
  );
  parseConfig(content);
  const why = [
    ...(forSigner.length > 0 ? ['lists your key'] : []),
    ...forTeam.map(([path]) => `sets ${path.join('.')}`),
  ].join(', ');
  return [{ file, content, why }];
}

export function isSigner(config: Config, publicKey: string): boolean {
  return config.signers.some(({ key }) => key === publicKey);
}

/** Push settings that the user has already chosen stay. */
async function teamSettings(repository: Repository, config: Config, text: string) {
  const refs = [`refs/heads/${await mainBranch(repository)}`, 'refs/tags/**'];
  const records: Setting[] = config.records === 'committed' ? [] : [[['records'], 'committed']];
  const push: Setting[] = [
    [['push', 'refs'], refs],
    [['push', 'workingTree'], 'ignore'],
  ];
  const document = parseDocument(text);
  return [...records, ...push.filter(([path]) => !document.hasIn(asTyped(text, path)))];
}

/** `path` in the file's own spelling, such as `Signers` or `working_tree`. */
function asTyped(text: string, path: Path): Path {
  const document = parseDocument(text);
  const typed: Path = [];
  for (const key of path) {
    const node = document.getIn(typed);
    const keys = isMap(node) ? node.items.map((pair) => String(pair.key)) : [];
    typed.push(typeof key === 'string' ? canonical(key, keys) : key);
  }
  return typed;
}

/** The remote's default branch or, before the first fetch, the likeliest local one. */
async function mainBranch(repository: Repository): Promise<string> {
  const remote = await defaultBranch(repository);
  if (remote) return remote.name;
  for (const name of ['main', 'master']) {
    if (await askGit(repository, 'rev-parse', '--verify', '-q', `refs/heads/${name}`)) return name;
  }
  return (await askGit(repository, 'branch', '--show-current')) || 'main';
}
