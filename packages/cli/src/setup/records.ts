import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '@ship-gate/core';
import { RECORDS_FOLDER } from '@ship-gate/gate/records';
import { type FileEdit, withLinesAdded } from './edit.ts';
import { askGit } from './project.ts';

const HEADING = '# ship-gate: CI reads the receipts';
const RECEIPTS = '*-receipt.json';
// Each round writes this file, which lets in the approving receipts and nothing else.
const OWN_RULES = `${RECORDS_FOLDER}/.gitignore`;

/** Whether a rule of the project's, and not of ours, keeps a new receipt out of git. */
export async function ignoresReceipts(repository: Repository): Promise<boolean> {
  const receipt = `${RECORDS_FOLDER}/review-receipt.json`;
  if (!(await isIgnored(repository, receipt))) return false;
  const rule = await askGit(repository, 'check-ignore', '--no-index', '--verbose', receipt);
  return !rule.startsWith(`${OWN_RULES}:`);
}

/** The receipts that git would take, and that the last commit lacks. */
export async function uncommittedReceipts(repository: Repository): Promise<string[]> {
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'];
  const entries = await askGit(repository, ...status, '--', `${RECORDS_FOLDER}/${RECEIPTS}`);
  return entries
    .split('\0')
    .flatMap((entry) => (/^(\?\?|A[ M])/.test(entry) ? entry.slice(3) : []));
}

/** Lets git see the receipts, and nothing else in `.ai/` that it ignores now. */
export async function unignoreEdits(repository: Repository): Promise<FileEdit[]> {
  if (!(await ignoresReceipts(repository))) return [];
  // Git never looks inside an ignored folder, so let it in and ignore the contents instead.
  const enter = async (folder: string, pattern: string) =>
    (await isIgnored(repository, `${folder}/`)) ? [`!${pattern}/`, `${pattern}/*`] : [];
  const rules = {
    '.': [
      ...(await enter('.ai', '/.ai')),
      ...(await enter(RECORDS_FOLDER, `/${RECORDS_FOLDER}`)),
      `!/${RECORDS_FOLDER}/${RECEIPTS}`,
    ],
    '.ai': [...(await enter(RECORDS_FOLDER, '/codex')), `!/codex/${RECEIPTS}`],
  };
  // A deeper .gitignore overrules the root's.
  return Object.entries(rules).flatMap(([folder, lines]) => {
    const file = join(repository.root, folder, '.gitignore');
    if (folder !== '.' && !existsSync(file)) return [];
    const content = withLinesAdded(file, [HEADING, ...lines]);
    return [{ file, content, why: 'lets approving receipts be committed' }];
  });
}

export async function isIgnored(repository: Repository, ...paths: string[]): Promise<boolean> {
  return (await askGit(repository, 'check-ignore', '--no-index', '--', ...paths)) !== '';
}
