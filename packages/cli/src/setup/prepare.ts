// The script by which a teammate's install turns the hook on.
import { join } from 'node:path';
import * as v from 'valibot';
import { contentOf, type FileEdit } from './edit.ts';
import { readJson, setInJson } from './json-edit.ts';
import { isInside, type Project } from './project.ts';

// An install without dev dependencies has no ship-gate, and must not fail. `npm pack --json` needs
// stdout for itself. This runs in sh, in cmd and in Yarn's shell.
const COMMAND = 'ship-gate init --hook-only || echo The ship-gate hook was not installed. >&2';
const ANY_FORM = /( && )?\(?ship-gate init --hook-only \|\| echo [\w -]+\.( >&2)?\)?( && )?/;
const SCRIPTS = ['prepare', 'postinstall'] as const;

const Manifest = v.object({
  private: v.optional(v.unknown()),
  scripts: v.optional(
    v.object({ prepare: v.optional(v.string()), postinstall: v.optional(v.string()) }),
    {},
  ),
});

/** Ours runs last, so that it can mend a hook that the project's own commands write over. */
export function planPrepare(project: Project): { edits: FileEdit[]; advice: string[] } {
  if (!project.packageFolder) return { edits: [], advice: [] };
  const file = join(project.packageFolder, 'package.json');
  const { text, data } = readJson(file, Manifest);
  const name = usesModernYarn(project.repository.root, project.packageFolder)
    ? 'postinstall'
    : 'prepare';
  const own = withoutOurs(data.scripts[name] ?? '').replace(/[;\s]+$/, '');
  if (own.includes('ship-gate init')) return { edits: [], advice: [] };
  const script = own ? `${own} && (${COMMAND})` : COMMAND;
  if (script === data.scripts[name]) return { edits: [], advice: [] };
  const content = setInJson(text, ['scripts', name], script);
  const isPublished = name === 'postinstall' && !data.private;
  return {
    edits: [{ file, content, why: 'an install turns the hook on in each clone' }],
    advice: isPublished
      ? [
          'Yarn runs no prepare script, so the hook comes by postinstall. If you publish this package, leave that out with pinst.',
        ]
      : [],
  };
}

export function prepareRemovals({ packageFolder }: Project): FileEdit[] {
  if (!packageFolder) return [];
  const file = join(packageFolder, 'package.json');
  const { text, data } = readJson(file, Manifest);
  const content = SCRIPTS.filter((name) => ANY_FORM.test(data.scripts[name] ?? '')).reduce(
    (edited, name) =>
      setInJson(edited, ['scripts', name], withoutOurs(data.scripts[name] ?? '') || undefined),
    text,
  );
  return [{ file, content, why: 'an install no longer turns the hook on' }];
}

function withoutOurs(script: string): string {
  return script.replace(ANY_FORM, (_, before, _stream, after) => (before && after) ?? '');
}

/** Yarn 2 and later run no `prepare`. In a workspace, the lock file lies further up. */
function usesModernYarn(root: string, folder: string): boolean {
  const lock = contentOf(join(folder, 'yarn.lock'));
  if (lock) return lock.includes('__metadata:');
  return !isInside(folder, root) && usesModernYarn(root, join(folder, '..'));
}
