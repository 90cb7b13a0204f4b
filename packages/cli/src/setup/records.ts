import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { RECORDS_FOLDER } from '@ship-gate/gate/records';
import { type Edit, withLinesAdded } from './edit.ts';
import { askGit } from './project.ts';

const HEADING = '# ship-gate: CI reads the review records';
const RECORD_PATTERNS = ['*.md', '*-receipt.json'];

/** Whether `git add` would leave out any file of a new review. */
export function ignoresRecords(repository: Repository): Promise<boolean> {
  const names = ['review.md', 'review-result.md', 'review-receipt.json'];
  return isIgnored(repository, ...names.map((name) => `${RECORDS_FOLDER}/${name}`));
}

/** Lets git see the records, and nothing else in `.ai/` that it ignores now. */
export async function unignoreEdits(repository: Repository): Promise<Edit[]> {
  if (!(await ignoresRecords(repository))) return [];
  const records = (prefix: string) => RECORD_PATTERNS.map((pattern) => `!${prefix}/${pattern}`);
  // Git never looks inside an ignored folder, so let it in and ignore the contents instead.
  const enter = async (folder: string, pattern: string) =>
    (await isIgnored(repository, `${folder}/`)) ? [`!${pattern}/`, `${pattern}/*`] : [];
  const rules = {
    '.': [
      ...(await enter('.ai', '/.ai')),
      ...(await enter(RECORDS_FOLDER, `/${RECORDS_FOLDER}`)),
      ...records(`/${RECORDS_FOLDER}`),
    ],
    '.ai': [...(await enter(RECORDS_FOLDER, '/codex')), ...records('/codex')],
    [RECORDS_FOLDER]: records(''),
  };
  // A deeper .gitignore overrules the root's.
  return Object.entries(rules).flatMap(([folder, lines]) => {
    const file = join(repository.root, folder, '.gitignore');
    if (folder !== '.' && !existsSync(file)) return [];
    const content = withLinesAdded(file, [HEADING, ...lines]);
    return [{ file, content, why: 'lets the review records be committed' }];
  });
}

export async function isIgnored(repository: Repository, ...paths: string[]): Promise<boolean> {
  return (await askGit(repository, 'check-ignore', '--no-index', '--', ...paths)) !== '';
}
