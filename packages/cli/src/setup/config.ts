import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { CONFIG_FILE, type Config, parseConfig } from '@ship-gate/gate/config';
import { canonical, readText } from '@ship-gate/gate/files';
import { isMap, parseDocument } from 'yaml';
import type { FileEdit } from './edit.ts';
import { gitSetting } from './project.ts';
import { reviewsInCi, type TeamPlan, type TeamSetting } from './team.ts';
import { type Path, removeFromYaml, setInYaml } from './yaml-edit.ts';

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
  { publicKey, team }: { publicKey: string; team: TeamPlan | undefined },
): Promise<FileEdit[]> {
  const file = join(repository.root, CONFIG_FILE);
  const typed = readText(file) ?? NEW_CONFIG;
  const { required = [], usual = [], ciSigner } = team ?? {};
  const text = ciSigner
    ? removeFromYaml(CONFIG_FILE, typed, asTyped(typed, ['signers']).map(String), '')
    : typed;
  const document = parseDocument(text);
  const forTeam = [...required, ...usual.filter(([path]) => !document.hasIn(asTyped(text, path)))];
  if (ciSigner) forTeam.push([['signers', 0], ciSigner]);
  const signer = { name: (await gitSetting(repository, 'user.name')) || 'unnamed', key: publicKey };
  const forSigner: TeamSetting[] =
    ciSigner || reviewsInCi(config) || isSigner(config, publicKey)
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
    ...forTeam.map(([path]) => `sets ${path.filter((key) => key !== 0).join('.')}`),
  ].join(', ');
  return [{ file, content, why }];
}

export function isSigner(config: Config, publicKey: string): boolean {
  return config.signers.some(({ key }) => key === publicKey);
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
