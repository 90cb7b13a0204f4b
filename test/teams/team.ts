// A team: clones of one remote, each with its own HOME and key.
import { execFile } from 'node:child_process';
import { sign } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { shipGateBin } from '../helpers/repository.ts';
import { createProject } from '../helpers/reviews.ts';
import { addSigner, cloneElsewhere } from '../helpers/team.ts';

export const SHARED_REF = 'refs/ship-gate/receipts';

export function succeed({ exitCode, output }) {
  expect(exitCode, output).toBe(0);
  return output;
}

/** A project that shares receipts, and whose remote's `main` lists this user's key. */
export function createSharingProject(config = {}, options = {}) {
  const project = createProject({ ...options, config: { records: 'shared', ...config } });
  addSigner(project);
  project.commit('List a signer');
  project.git('push', '--quiet', '--no-verify', 'origin', 'main');
  return project;
}

/** Commits `files` on a new branch, and returns the commit. */
export function commitOn(clone, branch, files, start = 'origin/main') {
  clone.git('switch', '--quiet', '--no-track', '--create', branch, start);
  clone.write(files);
  return clone.commit();
}

export const review = (clone, ...flags) => clone.shipGate('review', '--commit', 'HEAD', ...flags);

/** The paths on a repository's shared ref. */
export function sharedFiles(repository) {
  const { stdout } = repository.run('git', ['ls-tree', '-r', '--name-only', SHARED_REF]);
  return stdout.split('\n').filter(Boolean);
}

export function receiptsAtHome(clone) {
  return readdirSync(clone.path('.git/ship-gate/records')).filter((name) => name.endsWith('.json'));
}

/** Starts the command, and does not wait for it. */
export function start({ root, env }, ...args) {
  return promisify(execFile)(process.execPath, [shipGateBin, ...args], { cwd: root, env });
}

/** Puts files on the shared ref by hand. `HASH` in a path stands for the file's id. */
export function addToSharedRef(repository, files) {
  const parent = repository.run('git', ['rev-parse', '--verify', '-q', SHARED_REF]).stdout.trim();
  const lines = Object.entries(files).map(([path, input]) => {
    const id = repository.run('git', ['hash-object', '-w', '--stdin'], { input }).stdout.trim();
    return `M 100644 ${id} ${path.replace('HASH', id)}\n`;
  });
  const head = `commit ${SHARED_REF}\ncommitter T <t@example.com> 0 +0000\ndata 0\n`;
  const input = head + (parent && `from ${parent}\n`) + lines.join('');
  succeed(repository.run('git', ['fast-import', '--quiet'], { input }));
}

/** A receipt file with other claims, signed with `privateKey`. */
export function resign(text, claims, privateKey, keyid = undefined) {
  const { payloadType, payload, signatures } = JSON.parse(text);
  const statement = JSON.parse(atob(payload));
  const json = JSON.stringify({ ...statement, predicate: { ...statement.predicate, ...claims } });
  const signed = `DSSEv1 ${payloadType.length} ${payloadType} ${json.length} ${json}`;
  const sig = sign(null, Buffer.from(signed), privateKey).toString('base64');
  const signature = { keyid: keyid ?? signatures[0].keyid, sig };
  return JSON.stringify({ payloadType, payload: btoa(json), signatures: [signature] });
}

/** A project after `init --team`, with that set-up on the remote's `main`. */
export function createTeam(...flags) {
  const project = createProject({ files: { 'price.js': 'one\n', '.gitignore': '' } });
  const setUp = succeed(project.shipGate('init', '--team', ...flags));
  project.commit('Gate the default branch');
  succeed(review(project));
  project.git('push', '--quiet', 'origin', 'main');
  return { ...project, setUp };
}

/** Commits `files` on a new branch, has them reviewed, and pushes the branch. */
export function openPullRequest(clone, branch, files, start = undefined) {
  const commit = commitOn(clone, branch, files, start);
  review(clone);
  clone.git('push', '--quiet', 'origin', branch);
  return commit;
}

/** What the host does: merges or squashes `branch` onto `onto`, with no hook, and sets `ref` to that. */
export function mergeOnHost(remote, branch, { onto = 'main', ref = onto, squash = false } = {}) {
  const tree = remote.git('merge-tree', '--write-tree', onto, branch);
  const parents = ['-p', onto, ...(squash ? [] : ['-p', branch])];
  const commit = remote.git('commit-tree', '-m', `Merge ${branch}`, ...parents, tree);
  remote.git('update-ref', `refs/heads/${ref}`, commit);
  return commit;
}

/** The exit code of a deploy's check of `revision`, on a machine that has no key. */
export function checkRelease(remote, revision = 'origin/main') {
  const machine = cloneElsewhere(remote);
  succeed(machine.shipGate('sync'));
  return machine.shipGate('check', '--commit', revision, '--policy', 'origin/main');
}
