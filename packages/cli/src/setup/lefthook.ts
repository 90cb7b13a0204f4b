// Lefthook writes its hooks anew by itself whenever its config changes, and our line would be lost
// with no install to mend it. Each hook that it writes first sources the file that `rc` names.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import type { FileEdit } from './edit.ts';
import { CONFIG_HOOK, configHooks } from './hook.ts';
import { SCRIPT } from './hook-file.ts';
import { shortPath } from './project.ts';
import { removeFromYaml, setInYaml } from './yaml-edit.ts';

const CONFIG_FILES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((extension) => `${name}.${extension}`),
);
// In any hook but pre-push, this expands to a file that does not exist, which lefthook skips.
const RC = `"$(test "\${0##*/}" = pre-push && git rev-parse --git-common-dir)/hooks/${SCRIPT}"`;

export function findLefthookConfig({ root }: Repository): string | undefined {
  return CONFIG_FILES.map((name) => join(root, name)).find((file) => existsSync(file));
}

/** On a git without config hooks: where lefthook drops the gate, and whether that is in this checkout. */
export async function findLefthookGap(
  repository: Repository,
): Promise<{ isHere: boolean; message: string } | undefined> {
  const file = findLefthookConfig(repository);
  if (!file || (await configHooks(repository)).includes(CONFIG_HOOK)) return undefined;
  const isHere = !readFileSync(file, 'utf8').includes(SCRIPT);
  const where = isHere
    ? `, since ${shortPath(repository, file)} lacks ship-gate's rc`
    : ' on a branch from before this set-up';
  const message = `Lefthook drops the gate when it writes its hooks anew${where}. Pushes are then not gated until the next review. Git 2.56 has no such gap.`;
  return { isHere, message };
}

/** Sets `rc` in a YAML config that has none. */
export function lefthookEdits(repository: Repository): FileEdit[] {
  return editYaml(repository, 'keeps the gate in the hook that lefthook writes', (text, name) =>
    /^rc:/m.test(text) ? text : setInYaml(name, text, ['rc'], RC),
  );
}

/** Takes out the setting at `path`, if it names our script. */
export function lefthookRemovals(repository: Repository, path: string[]): FileEdit[] {
  return editYaml(repository, 'ran the gate', (text, name) =>
    removeFromYaml(name, text, path, SCRIPT),
  );
}

function editYaml(
  repository: Repository,
  why: string,
  edit: (text: string, name: string) => string,
) {
  const file = findLefthookConfig(repository);
  if (!file || !/\.ya?ml$/.test(file)) return [];
  return [{ file, content: edit(readFileSync(file, 'utf8'), shortPath(repository, file)), why }];
}
