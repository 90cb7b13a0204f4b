import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Repository } from '@ship-gate/core';
import { createTar } from 'nanotar';
import { contentOf, type Edit } from './edit.ts';
import { ownFile } from './own-package.ts';

export const WORKFLOW_FILE = '.github/workflows/ship-gate.yml';
export const ARCHIVE_FILE = '.github/ship-gate.tar.gz';

/** The workflow, unless the user has one, and the copy of the command that it runs. */
export function workflowEdits({ root }: Repository): Edit[] {
  const workflow = join(root, WORKFLOW_FILE);
  const content = contentOf(workflow) ?? readFileSync(ownFile('hooks/github-workflow.yml'));
  const archive = join(root, ARCHIVE_FILE);
  return [
    { file: workflow, content, why: 'checks every pull request' },
    { file: archive, content: packCommand(archive), why: 'the ship-gate that the workflow runs' },
  ];
}

/** The bundled command, which needs only Node and git. The same files give the same archive. */
function packCommand(archive: string): Buffer {
  const command = readdirSync(ownFile('dist/cli'))
    .filter((name) => !name.endsWith('.map'))
    .map((name) => `dist/cli/${name}`);
  const names = [...command, 'dist/hash-worker.cjs', 'LICENSE'].sort();
  const files = names.map((name) => ({ name, data: readFileSync(ownFile(name)) }));
  const entries = createTar(files, { attrs: { mtime: 0, mode: '644' } });
  // An archive ends with two empty blocks, which nanotar does not always leave room for.
  const tar = Buffer.concat([entries, Buffer.alloc(1024)]);
  return holds(archive, tar) ? readFileSync(archive) : gzipSync(tar, { level: 9 });
}

// Compressed bytes differ between versions of Node, so compare what is inside.
function holds(archive: string, tar: Uint8Array): boolean {
  try {
    return gunzipSync(readFileSync(archive)).equals(tar);
  } catch {
    return false;
  }
}
