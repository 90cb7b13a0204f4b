// A formatter that rewrites a record breaks its hash, and a linter that checks one fails the proof.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { RECORDS_FOLDER } from '@ship-gate/gate/records';
import * as v from 'valibot';
import { parse } from 'yaml';
import { contentOf, type FileEdit, withLinesAdded } from './edit.ts';
import { addToJsonList, readJson } from './json-edit.ts';
import type { Project } from './project.ts';
import { setInYaml } from './yaml-edit.ts';

const GLOB = `${RECORDS_FOLDER}/**`;
const MANIFESTS = ['package.json', '.pre-commit-config.yaml'];
const Biome = v.object({
  $schema: v.optional(v.string(), ''),
  vcs: v.optional(
    v.object({ enabled: v.optional(v.boolean()), useIgnoreFile: v.optional(v.boolean()) }),
  ),
  files: v.optional(
    v.object({ includes: v.optional(v.unknown()), ignore: v.optional(v.unknown()) }),
  ),
});

/**
 * Keeps the project's formatters and linters off the records. `advice` is for a config that is a
 * program. Where `areCommitted`, git does not ignore the receipts, so no tool skips them by itself.
 */
export function planFormatters(
  { repository: { root }, packageFolder }: Project,
  areCommitted: boolean,
): { edits: FileEdit[]; advice: string[] } {
  const names = readdirSync(root).sort();
  const manifests = [root, packageFolder ?? root]
    .flatMap((folder) => MANIFESTS.map((name) => contentOf(join(folder, name)) ?? ''))
    .join('\n');
  const configOf = (pattern: RegExp) => names.find((name) => pattern.test(name));
  const edits: FileEdit[] = [];
  const advice: string[] = [];

  function exclude(
    name: string,
    edit: (text: string, file: string) => string | Buffer | undefined,
  ) {
    const file = join(root, name);
    const text = existsSync(file) ? String(contentOf(file)) : '';
    if (text.includes(RECORDS_FOLDER)) return;
    const content = edit(text, file);
    if (content) edits.push({ file, content, why: 'leaves the review records alone' });
  }
  const addLine = (_: string, file: string) => withLinesAdded(file, [`${RECORDS_FOLDER}/`]);
  const byHand = (name: string) => () => void advice.push(`In ${name}, add "${GLOB}" to ignores.`);

  // Prettier and markdownlint read no .gitignore below the root.
  if (configOf(/^\.?prettier/) || /\bprettier\b/.test(manifests))
    exclude('.prettierignore', addLine);

  const cli2 = configOf(/^\.markdownlint-cli2\./);
  if (cli2 || manifests.includes('markdownlint-cli2')) {
    const name = cli2 ?? '.markdownlint-cli2.jsonc';
    if (name.endsWith('js')) exclude(name, byHand(name));
    else
      exclude(name, (text) =>
        name.endsWith('yaml')
          ? addToYamlIgnores(name, text)
          : addToJsonList(text, ['ignores'], [GLOB]),
      );
  } else if (configOf(/^\.markdownlint/) || manifests.includes('markdownlint')) {
    exclude('.markdownlintignore', addLine);
  }

  const biome = configOf(/^\.?biome\.jsonc?$/);
  if (biome) exclude(biome, (_, file) => excludeFromBiome(file, areCommitted));

  const dprint = configOf(/^\.?dprint\.jsonc?$/);
  if (dprint && areCommitted) exclude(dprint, (text) => addToJsonList(text, ['excludes'], [GLOB]));

  // ESLint reads Markdown and JSON only through a plugin, and its old configs skip dot folders.
  const eslint = configOf(/^eslint\.config\./);
  if (eslint && /(@eslint\/|eslint-plugin-)(markdown|mdx|json)/.test(manifests)) {
    exclude(eslint, byHand(eslint));
  }
  return { edits, advice };
}

function addToYamlIgnores(name: string, text: string): string {
  return setInYaml(name, text, ['ignores', parse(text)?.ignores?.length ?? 0], GLOB);
}

function excludeFromBiome(file: string, areCommitted: boolean): string | undefined {
  const { text, data } = readJson(file, Biome);
  if (data.$schema.includes('/schemas/1.') || data.files?.ignore) {
    return addToJsonList(text, ['files', 'ignore'], [GLOB]);
  }
  if (data.vcs?.enabled && data.vcs.useIgnoreFile && !areCommitted) return undefined;
  const all = data.files?.includes ? [] : ['**'];
  return addToJsonList(text, ['files', 'includes'], [...all, `!${RECORDS_FOLDER}`]);
}
