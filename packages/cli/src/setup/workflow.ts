import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Repository } from '@ship-gate/core';
import { createTar } from 'nanotar';
import { contentOf, type FileEdit } from './edit.ts';
import { ownFile } from './own-package.ts';

/** Where each host's check lies, and the copy of the command that it runs. */
export const CI_FILES = {
  github: { workflow: '.github/workflows/ship-gate.yml', archive: '.github/ship-gate.tar.gz' },
  gitlab: { workflow: '.gitlab/ship-gate.yml', archive: '.gitlab/ship-gate.tar.gz' },
};
export type Host = keyof typeof CI_FILES;

const TEMPLATES = {
  github: 'hooks/github-workflow.yml',
  githubReview: 'hooks/github-review-workflow.yml',
  gitlab: 'hooks/gitlab-ci.yml',
};
const ON_THE_HOST = {
  github: 'Once this is on the default branch, make the job "ship-gate" a required status check.',
  gitlab:
    'Once this is on the default branch, turn on "Pipelines must succeed" for merge requests.',
};
const PIPELINE_FILE = '.gitlab-ci.yml';

/** The check, unless the user has edited theirs, and the copy of the command that it runs. */
export function planWorkflow(
  { root }: Repository,
  host: Host,
  reviews: boolean,
): { edits: FileEdit[]; advice: string[] } {
  const workflow = join(root, CI_FILES[host].workflow);
  const archive = join(root, CI_FILES[host].archive);
  const wanted = reviews ? TEMPLATES.githubReview : TEMPLATES[host];
  const present = contentOf(workflow);
  const isEdited = present && !Object.values(TEMPLATES).some((name) => isCopyOf(name, present));
  const content =
    present && (isEdited || isCopyOf(wanted, present)) ? present : readFileSync(ownFile(wanted));
  const edits: FileEdit[] = [
    { file: workflow, content, why: 'checks every pull request' },
    { file: archive, content: packCommand(archive), why: 'the ship-gate that the check runs' },
  ];
  const advice = present ? [] : [ON_THE_HOST[host]];
  if (isEdited) {
    advice.push(
      `${CI_FILES[host].workflow} is not the one that this version writes, and stays as it is. To get that one, delete it and run this again.`,
    );
  }
  if (host === 'github') return { edits, advice };

  const include = `include:\n  - local: ${CI_FILES.gitlab.workflow}\n`;
  const pipeline = contentOf(join(root, PIPELINE_FILE));
  if (!pipeline) {
    edits.push({ file: join(root, PIPELINE_FILE), content: include, why: 'runs the check' });
  } else if (!pipeline.includes(CI_FILES.gitlab.workflow)) {
    // A merge request pipeline with this job alone would take the place of the one that tests.
    advice.push(
      `Add ${CI_FILES.gitlab.workflow} to "include" in ${PIPELINE_FILE}, and see that your tests run in merge request pipelines too.`,
    );
  }
  return { edits, advice };
}

function isCopyOf(template: string, bytes: Buffer): boolean {
  const textOf = (some: Buffer): string => some.toString().replaceAll('\r\n', '\n');
  return textOf(bytes) === textOf(readFileSync(ownFile(template)));
}

/** The bundled command, which needs only Node and git. The same files give the same archive. */
function packCommand(archive: string): Buffer {
  const command = readdirSync(ownFile('dist/cli'))
    .filter((name) => !name.endsWith('.map') && name !== '.cache')
    .map((name) => `dist/cli/${name}`);
  const names = [...command, 'dist/hash-worker.cjs', 'LICENSE'].sort();
  const files = names.map((name) => ({ name, data: readFileSync(ownFile(name)) }));
  const entries = createTar(files, { attrs: { mtime: 0, mode: '644' } });
  // An archive ends with two empty blocks, which nanotar does not always leave room for.
  const tar = Buffer.concat([entries, Buffer.alloc(1024)]);
  return holds(archive, tar) ? readFileSync(archive) : gzipSync(tar);
}

// Compressed bytes differ between versions of Node, so compare what is inside.
function holds(archive: string, tar: Uint8Array): boolean {
  try {
    return gunzipSync(readFileSync(archive)).equals(tar);
  } catch {
    return false;
  }
}
