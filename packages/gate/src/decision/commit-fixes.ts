// The commands that take a blocked commit to one that passes. Each runs in any folder of the tree.
import { git, type Repository, treeOfCommit } from '@ship-gate/core';
import { quote as shellWord } from 'shlex';
import { RECORDS_FOLDER } from '../records/source.ts';

const RECORDS = `:/${RECORDS_FOLDER}`;
const COMMIT = `git commit -m "Add review records" ${RECORDS}`;

export const COMMIT_RECORDS = `git add --force ${RECORDS} && ${COMMIT}`;
export const COMMIT_ALL = 'git add --all && git commit -m "Commit the reviewed content"';
/** For records that the switch just before took off the disk. */
export const BRING_RECORDS = `git checkout '@{-1}' -- ${RECORDS} && ${COMMIT}`;

function detachAt(commit: string): string {
  return `git switch --detach ${commit.slice(0, 12)}`;
}

/** Checks `commit` out: by its branch, unless that has moved on or another worktree has it. */
export async function switchTo(
  repository: Repository,
  commit: string,
  branch: string | undefined,
): Promise<string> {
  const ref = `refs/heads/${branch}`;
  if (!branch || (await repository.resolveCommit(ref)) !== commit) return detachAt(commit);
  const isTaken = (await ask(repository, 'for-each-ref', '--format=%(worktreepath)', ref)) !== '';
  return isTaken ? detachAt(commit) : `git switch ${shellWord(branch)}`;
}

/** Whether the records on disk are just those of the checked-out commit. */
export async function areRecordsCommitted(repository: Repository): Promise<boolean> {
  const status = ['status', '--porcelain', '--ignored', '--untracked-files=all'];
  return (await ask(repository, ...status, '--', RECORDS)) === '';
}

/** Makes a commit with the content of `commit` and the records, and moves its tag there. */
export async function retagWithRecords(
  repository: Repository,
  tag: string,
  commit: string,
): Promise<string> {
  const head = await repository.resolveCommit('HEAD');
  const tree = await treeOfCommit(repository, commit);
  const move = await moveTag(repository, tag);
  return [
    ...((await areRecordsCommitted(repository)) ? [] : [COMMIT_RECORDS]),
    ...(head && (await treeOfCommit(repository, head)) === tree
      ? [move]
      : [detachAt(commit), BRING_RECORDS, move, 'git checkout -']),
  ].join(' && ');
}

/** Moves a tag to HEAD. An annotated one keeps its message, and a signed one is signed again. */
export async function moveTag(repository: Repository, tag: string): Promise<string> {
  const ref = `refs/tags/${tag}`;
  const format = '--format=%(objecttype)%(if)%(contents:signature)%(then) signed%(end)';
  const [type, signed] = (await ask(repository, 'for-each-ref', format, ref)).split(' ');
  if (type !== 'tag') return `git tag --force ${shellWord(tag)}`;
  const message = `git for-each-ref --format='%(contents:subject)%0a%0a%(contents:body)' ${shellWord(ref)}`;
  const flags = `--force${signed ? ' --sign' : ''} --cleanup=whitespace --file=-`;
  return `${message} | git tag ${flags} ${shellWord(tag)}`;
}

async function ask(repository: Repository, ...args: string[]): Promise<string> {
  return repository.hasGit ? String(await git(repository, args)).trim() : '';
}
