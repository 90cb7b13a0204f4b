// Under `records: committed`, a receipt has to travel with the commit that it approves.
import { join } from 'node:path';
import { git, type Options, type Repository, ShipGateError, shipGateFix } from '@ship-gate/core';
import { decide } from '@ship-gate/gate/decision';
import { writeAtomically } from '@ship-gate/gate/files';
import { withDir } from 'tmp-promise';
import { withSession } from './round/session.ts';
import { readCase } from './round/standing.ts';
import { withSubject } from './subject/subject.ts';

export interface Attached {
  /** The review whose receipt the commit holds. */
  name: string;
  commit: string;
  /** The branch or tag that names it now. Undefined where a bare commit was given. */
  ref: string | undefined;
}

/**
 * Adds one commit that holds only the approving receipt, and moves the branch or tag there.
 * Nothing is checked out, and what the user has staged or edited stays as it is.
 */
export function attach(options: Options & { commit: string }): Promise<Attached> {
  return withSession(options, (session, name) =>
    withSubject(session.repository, name, async (subject) => {
      const { repository, store, rounds } = session;
      const { commit: parent = '', branch } = name;
      const { reasons, approval } = decide(await readCase(session, subject));
      const round = rounds.find(({ receipt }) => receipt.open() === approval?.receipt);
      if (!round || reasons.length > 0) {
        const fix = shipGateFix('review', '--commit', options.commit);
        throw new ShipGateError('bad-usage', `No receipt approves ${options.commit}.`, { fix });
      }
      const named = await ask(repository, ['rev-parse', '--symbolic-full-name', options.commit]);
      const ref = /^(HEAD|refs\/(heads|tags)\/.*)$/s.test(named)
        ? named
        : branch && `refs/heads/${branch}`;
      if (round.isCommitted) return { name: round.name, commit: parent, ref };

      const path = `${store.folder}/${round.name}-receipt.json`;
      const blob = await ask(repository, ['hash-object', '-w', '--stdin'], {
        input: round.receipt.text,
      });
      const stage = ['update-index', '--add', '--cacheinfo', `100644,${blob},${path}`];
      const message = `Add the receipt of review ${round.name}`;
      const commit = await commitOnTop(repository, parent, stage, message);
      // Where the branch is checked out, its index and its files follow.
      const root =
        ref === 'HEAD'
          ? repository.root
          : ref && (await ask(repository, ['for-each-ref', '--format=%(worktreepath)', ref]));
      if (root) {
        await writeAtomically(join(root, path), round.receipt.text);
        await git({ root, signal: repository.signal }, stage);
      }
      if (ref?.startsWith('refs/tags/')) await moveTag(repository, ref, commit);
      else if (ref)
        await git(repository, ['update-ref', '-m', 'ship-gate attach', ref, commit, parent]);
      // Git will not check out or merge that commit over an untracked copy, unless it ignores it.
      await store.keepOut(round.name);
      return { name: round.name, commit, ref };
    }),
  );
}

async function commitOnTop(
  repository: Repository,
  parent: string,
  stage: string[],
  message: string,
): Promise<string> {
  const tree = await withDir(
    async ({ path }) => {
      const env = { GIT_INDEX_FILE: join(path, 'index') };
      for (const args of [['read-tree', parent], stage]) await git(repository, args, { env });
      return ask(repository, ['write-tree', '--missing-ok'], { env });
    },
    { prefix: 'ship-gate', unsafeCleanup: true },
  );
  // A branch and its release tag are attached one after the other, and must stay on one commit.
  const format = '--format=%(parent) %(tree) %(objectname)%0a%(*parent) %(*tree) %(*objectname)';
  const tips = await ask(repository, ['for-each-ref', format, 'refs/heads', 'refs/tags']);
  const twin = tips.split('\n').find((line) => line.startsWith(`${parent} ${tree} `));
  if (twin) return twin.slice(twin.lastIndexOf(' ') + 1);

  const signs = await ask(repository, ['config', '--bool', 'commit.gpgSign'], { okExitCodes: [1] });
  const signing = signs === 'true' ? ['-S'] : [];
  return ask(repository, ['commit-tree', ...signing, '-p', parent, '-m', message, tree]);
}

/** An annotated tag keeps its message, and a signed one is signed again. */
async function moveTag(repository: Repository, ref: string, commit: string): Promise<void> {
  const format = '--format=%(objecttype)%00%(contents:signature)%00%(contents)';
  const [type, signature = '', contents = ''] = String(
    await git(repository, ['for-each-ref', format, ref]),
  ).split('\0');
  const annotation = [signature ? '--sign' : '--annotate', '--cleanup=whitespace', '--file=-'];
  const flags = type === 'tag' ? annotation : ['--no-sign'];
  const args = ['tag', '--force', ...flags, ref.slice('refs/tags/'.length), commit];
  await git(repository, args, { input: contents.replace(signature, '') });
}

async function ask(...args: Parameters<typeof git>): Promise<string> {
  return String(await git(...args)).trim();
}
