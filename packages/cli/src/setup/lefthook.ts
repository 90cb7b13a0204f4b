// Lefthook writes its hooks anew by itself whenever its config changes, and our line would be lost
// with no install to mend it. Each hook that it writes first sources the file that `rc` names.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import type { Edit } from './edit.ts';
import { SCRIPT } from './hook-file.ts';
import { shortPath } from './project.ts';
import { removeFromYaml, setInYaml } from './yaml-edit.ts';

const CONFIG_FILES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((extension) => `${name}.${extension}`),
);
// For the other hooks this names no file, which lefthook allows.
const RC = `"$(test "\${0##*/}" = pre-push && git rev-parse --git-common-dir)/hooks/${SCRIPT}"`;

export function findLefthookConfig({ root }: Repository): string | undefined {
  return CONFIG_FILES.map((name) => join(root, name)).find((file) => existsSync(file));
}

/** Sets `rc` in a YAML config that has none. */
export function lefthookEdits(repository: Repository): Edit[] {
  return editYaml(repository, 'keeps the gate in the hook that lefthook writes', (text, name) =>
    /^rc:/m.test(text) ? text : setInYaml(name, text, ['rc'], RC),
  );
}

/** Takes out the setting at `path`, if it names our script. */
export function lefthookRemovals(repository: Repository, path: string[]): Edit[] {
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
