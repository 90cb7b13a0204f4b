import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, makeFix, type Repository, ShipGateError } from '@ship-gate/core';
import { findInCommit, readEntries } from '../files/commit.ts';
import { decodeText, MEGABYTE, readText } from '../files/text.ts';
import { parseYaml } from '../files/yaml.ts';
import { CONFIG_FILE, type Config, ConfigSchema } from './config.ts';
import { defaultBranch } from './target.ts';

const MISSPELT = '.ship-gate.yml';

/** The working tree's config. With no file, the defaults. */
export function loadConfig({ root }: Pick<Repository, 'root'>): Config {
  const text = readText(join(root, CONFIG_FILE));
  if (text === undefined && existsSync(join(root, MISSPELT))) {
    throw new ShipGateError('bad-config', `${MISSPELT} is not read: the name is ${CONFIG_FILE}.`, {
      fix: makeFix([['mv', MISSPELT, CONFIG_FILE]], { folder: root }),
    });
  }
  return parseConfig(text ?? '');
}

/** The working tree's config or, in a checkout that has none, as of a site's branch, the target's. */
export async function loadOwnConfig(repository: Repository): Promise<Config> {
  const hasOwn = [CONFIG_FILE, MISSPELT].some((name) => existsSync(join(repository.root, name)));
  const target = hasOwn ? undefined : await defaultBranch(repository);
  return target ? loadConfigAt(repository, target.commit, target.ref) : loadConfig(repository);
}

/** The config in a commit, which messages call `revision`. */
export async function loadConfigAt(
  repository: Repository,
  commit: string,
  revision: string,
): Promise<Config> {
  const file = `${revision}:${CONFIG_FILE}`;
  const entry = await findInCommit(repository, commit, CONFIG_FILE);
  return repository.recall(`config ${entry?.id}`, async () => {
    const [bytes] = await readEntries(
      repository,
      entry ? [{ ...entry, path: file }] : [],
      MEGABYTE,
    );
    return parseConfig(bytes ? decodeText(bytes) : '', file);
  });
}

/** The config in a commit, unless it is broken. */
export function loadReadableConfig(
  repository: Repository,
  commit: string,
): Promise<Config | undefined> {
  return loadConfigAt(repository, commit, commit).catch((error: unknown) => {
    if (!hasCode(error, 'bad-config')) throw error;
    return undefined;
  });
}

export function parseConfig(text: string, file = CONFIG_FILE): Config {
  return parseYaml(ConfigSchema, text, { file, code: 'bad-config' });
}
