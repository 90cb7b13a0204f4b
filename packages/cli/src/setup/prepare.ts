import { join } from 'node:path';
import * as v from 'valibot';
import type { Edit } from './edit.ts';
import { readJson, setInJson } from './json-edit.ts';

// An install without dev dependencies has no ship-gate, and must not fail. This is both sh and cmd.
const PREPARE = 'ship-gate init --hook-only || echo The ship-gate hook was not installed.';

const Manifest = v.object({
  scripts: v.optional(v.object({ prepare: v.optional(v.string()) })),
});

/** `edits`, and a `prepare` script by which a teammate's install turns the hook on. */
export function withPrepareScript(edits: Edit[], packageFolder: string): Edit[] {
  const file = join(packageFolder, 'package.json');
  const { text, data } = readJson(file, Manifest);
  const old = data.scripts?.prepare?.trim();
  if (old?.includes('ship-gate init')) return edits;
  const earlier = edits.find((edit) => edit.file === file);
  const script = old ? `(${PREPARE}) && ${old}` : PREPARE;
  const content = setInJson(String(earlier?.content ?? text), ['scripts', 'prepare'], script);
  const why = 'an install turns the hook on in each clone';
  return [...edits.filter((edit) => edit !== earlier), { file, content, why }];
}
