// Lefthook and simple-git-hooks write their hooks anew whenever they install, so the gate has to
// be in their config to last.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { parseDocument } from 'yaml';
import type { Edit } from './edit.ts';
import { lineEndEdits, SCRIPT, SOURCE_SCRIPT, scriptEdit } from './hook-file.ts';
import { readJson, setInJson } from './json-edit.ts';
import { ownHooksFolder, type Project, shortPath } from './project.ts';
import { IS_PUSH_RELAYED } from './relay.ts';
import { setInYaml } from './yaml-edit.ts';

export interface Manager {
  configFile: string;
  /** Our script, where the config looks for it. */
  scriptEdits: Edit[];
  /** The config with the gate in it or, where we cannot edit its format, what a person must add. */
  config: { kind: 'edited'; content: string } | { kind: 'by-hand'; advice: string };
  /** Found in a hook that this manager wrote, once that hook reaches the gate. */
  signature: string;
}

const LEFTHOOK_FILES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((extension) => `${name}.${extension}`),
);
const SIMPLE = 'simple-git-hooks';
const SIMPLE_FILES = [
  ...[`.${SIMPLE}`, SIMPLE].flatMap((name) => ['cjs', 'js', 'mjs'].map((end) => `${name}.${end}`)),
  `.${SIMPLE}.json`,
  `${SIMPLE}.json`,
];
const SimpleConfig = v.object({ 'pre-push': v.optional(v.string()) });

export function findManagers(project: Project): Manager[] {
  return [lefthook(project), simpleGitHooks(project)].filter((manager) => manager !== undefined);
}

/** What lefthook would run on a push besides the gate, by name. */
export function otherLefthookJobs({ repository }: Project): string[] {
  const file = firstFile(repository.root, LEFTHOOK_FILES);
  const named = v.optional(v.record(v.string(), v.unknown()), {});
  const jobs = v.optional(v.array(v.object({ name: v.optional(v.string(), '') })), []);
  const { success, output } = v.safeParse(
    v.object({ 'pre-push': v.object({ commands: named, scripts: named, jobs }) }),
    file && parseDocument(readFileSync(file, 'utf8')).toJS(),
  );
  if (!success) return [];
  const hook = output['pre-push'];
  const names = Object.keys({ ...hook.commands, ...hook.scripts });
  return [...names, ...hook.jobs.map(({ name }) => name)].filter((name) => !/ship-gate/.test(name));
}

function lefthook({ repository }: Project): Manager | undefined {
  const configFile = firstFile(repository.root, LEFTHOOK_FILES);
  if (!configFile) return undefined;
  const text = readFileSync(configFile, 'utf8');
  const source = /^\s*"?source_dir"?\s*[:=]\s*["']?([^"'\s,]+)/m.exec(text)?.[1] ?? '.lefthook';
  const folder = join(repository.root, source);
  // A script, because lefthook skips commands when it sees no changed files on the current branch.
  const script = { runner: 'sh', use_stdin: true, priority: 1 };
  const name = shortPath(repository, configFile);

  function config(): Manager['config'] {
    if (text.includes(SCRIPT)) return { kind: 'edited', content: text };
    if (!/\.ya?ml$/.test(name)) {
      const advice = `In ${name}, add "${SCRIPT}" to the scripts of pre-push, as ${JSON.stringify(script)}`;
      return { kind: 'by-hand', advice };
    }
    const content = setInYaml(name, text, ['pre-push', 'scripts', SCRIPT], script);
    return { kind: 'edited', content };
  }

  const edit = scriptEdit(join(folder, 'pre-push'));
  const once = `# Behind ship-gate's relay, this push has been judged.\nif ${IS_PUSH_RELAYED}; then exit 0; fi`;
  const content = String(edit.content).replace('\n\n', () => `\n\n${once}\n\n`);
  const scriptEdits = [{ ...edit, content }, ...lineEndEdits(folder, [SCRIPT])];
  return { configFile, scriptEdits, config: config(), signature: 'call_lefthook' };
}

function simpleGitHooks({ repository, packageFolder }: Project): Manager | undefined {
  if (!packageFolder) return undefined;
  const ownConfig = firstFile(packageFolder, SIMPLE_FILES);
  const configFile = ownConfig ?? join(packageFolder, 'package.json');

  function config(): Manager['config'] | undefined {
    if (!configFile.endsWith('.json')) {
      const content = readFileSync(configFile, 'utf8');
      const advice = `In ${shortPath(repository, configFile)}, start the pre-push command with: ${SOURCE_SCRIPT};`;
      return content.includes(SCRIPT) ? { kind: 'edited', content } : { kind: 'by-hand', advice };
    }
    const inPackage = v.pipe(
      v.object({ [SIMPLE]: v.optional(SimpleConfig) }),
      v.transform((manifest) => manifest[SIMPLE]),
    );
    const { text, data } = readJson(configFile, ownConfig ? SimpleConfig : inPackage);
    if (!data) return undefined;
    const old = data['pre-push'];
    if (old?.includes(SCRIPT)) return { kind: 'edited', content: text };
    const command = old ? `${SOURCE_SCRIPT}; ${old}` : SOURCE_SCRIPT;
    const path = ownConfig ? ['pre-push'] : [SIMPLE, 'pre-push'];
    return { kind: 'edited', content: setInJson(text, path, command) };
  }

  const found = config();
  const scriptEdits = [scriptEdit(ownHooksFolder(repository))];
  return found && { configFile, scriptEdits, config: found, signature: SOURCE_SCRIPT };
}

function firstFile(folder: string, names: string[]): string | undefined {
  return names.map((name) => join(folder, name)).find((file) => existsSync(file));
}
