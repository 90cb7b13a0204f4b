import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Change,
  captureTree,
  diffSnapshots,
  type Fix,
  git,
  literalPaths,
  makeFix,
  type Repository,
  snapshotCommit,
  splitPaths,
} from '@ship-gate/core';
import type { ReviewRecord } from '../records/record.ts';
import { readCommitViews } from '../records/snapshots.ts';
import {
  commitChanges,
  countFiles,
  describeApproval,
  findLastApproval,
  type LastApproval,
} from './changes.ts';
import { type Decision, toDecision } from './gate-decision.ts';
import { type Grounds, groundsFor } from './grounds.ts';
import type { CommitJudgement, NamedCommit } from './match-commit.ts';
import type { Reason } from './reason.ts';
import { withUnderWay } from './under-way.ts';

// A printed fix never commits a new `.env`, even one in which the scan found no secret.
const DOTENV = /(^|\/)\.env|\.env$/;

/** A judgement on a commit, with the likeliest cause of a block, and a fix that works from here. */
export async function explainCommit(
  grounds: Grounds,
  named: NamedCommit,
  judgement: CommitJudgement,
): Promise<Decision> {
  const { repository, rules } = grounds;
  const { reasons, approval, identity } = judgement;
  if (reasons.length === 0) {
    const { tree = identity.tree, fingerprint: reviewed } = approval?.receipt ?? {};
    const known = identity.fingerprint ?? (tree === identity.tree ? reviewed : undefined);
    const fingerprint = known ?? (await snapshotCommit(repository, named.commit)).fingerprint;
    return toDecision(fingerprint, judgement);
  }
  const { fingerprint, git: entries } = await readCommitViews(repository, named.commit);
  const decision = await withChanges(
    grounds,
    named,
    { ...judgement, entries },
    withUnderWay(repository, named, toDecision(fingerprint, judgement)),
  );
  // Under a policy this is CI, and the fix is for the author's own checkout.
  if (rules.policy) return decision;
  const { proof } = (await groundsFor(grounds, named.commit)).rules.config;
  const needsProve = proof && !(await isOnLocalBranch(repository, named.commit));
  const mended = decision.reasons
    .map((one) => (needsProve ? withProve(one) : one))
    .map((one) => (rules.config.records === 'committed' ? withAttach(one, named.revision) : one));
  return { ...decision, reasons: mended };
}

/** A commit that no branch of the user's holds may be a stranger's, and its proof is its own code. */
export async function isOnLocalBranch(repository: Repository, commit: string): Promise<boolean> {
  if (!repository.hasGit) return true;
  return (
    (await git(repository, ['for-each-ref', '--count=1', '--contains', commit, 'refs/heads']))
      .length > 0
  );
}

function withProve(reason: Reason): Reason {
  const [step = []] = reason.fix.steps;
  if (step[1] !== 'review') return reason;
  return { ...reason, fix: makeFix([[...step, '--prove']], { needsPerson: true }) };
}

/** Under `records: committed`, a commit that is approved stays blocked until it holds the receipt. */
function withAttach(reason: Reason, revision: string): Reason {
  const { fix } = reason;
  if (fix.steps.at(-1)?.[1] === 'attach') return reason;
  return { ...reason, fix: makeFix([...fix.steps, ['ship-gate', 'attach', revision]], fix) };
}

async function withChanges(
  { repository, store }: Grounds,
  { commit, branch, revision }: NamedCommit,
  {
    identity,
    refusal,
    entries,
  }: CommitJudgement & { entries: Parameters<typeof commitChanges>[2] },
  decision: Decision,
): Promise<Decision> {
  const [reason] = decision.reasons;
  if (!reason || (reason.code !== 'not-reviewed' && !refusal)) return decision;
  const records = await store.recent(commit);
  if (!records.some(({ receipt }) => receipt && receipt.outcome !== 'refused')) return decision;
  const onDisk = revision === 'HEAD' ? await readTreeOnDisk(repository) : undefined;
  const last = await findLastApproval(repository, records, { branch, treeOnDisk: onDisk?.id });
  if (!last) return decision;
  const changes = await commitChanges(repository, last, entries);
  if (changes.length === 0 && last.receipt.tree === identity.tree) return decision;

  // The approved change is still on disk if later edits there touch none of its files.
  const edited = onDisk && last.views && diffSnapshots({ entries: last.views.git }, onDisk);
  const editedPaths = new Set(edited?.map(({ path }) => path));
  const isOnDisk =
    onDisk?.id === last.receipt.tree ||
    (edited && last.receipt.head === commit && !changes.some(({ path }) => editedPaths.has(path)));
  const differs = `the commit differs in ${countFiles(changes)} from ${describeApproval(last)}`;
  if (!refusal) {
    const code = isOnDisk ? 'commit-differs' : 'content-changed';
    return {
      ...decision,
      reasons: decision.reasons.with(0, { ...reason, code, message: differs }),
      changes,
    };
  }
  if (!isOnDisk || changes.length === 0) return decision;
  const fix = await commitFix(
    repository,
    changes,
    withheldFrom(last, records),
    onDisk?.id !== last.receipt.tree,
  );
  const message = `review ${refusal.name} refused this commit, and its fix is not committed: ${differs}`;
  const explained: Reason = { code: 'commit-differs', message, fix: fix ?? reason.fix };
  return { ...decision, reasons: decision.reasons.with(0, explained), changes };
}

/** Commits approved files by name. A new one that the reviewer did not read, such as `.env`, stays out. */
async function commitFix(
  repository: Repository,
  changes: readonly Change[],
  withheld: ReadonlySet<string>,
  hasMovedOn: boolean,
): Promise<Fix | undefined> {
  // From the approval to the commit, a file that is new on disk is a deleted one.
  const named = changes
    .filter(({ path, kind }) => !(kind === 'deleted' && (withheld.has(path) || DOTENV.test(path))))
    .map(({ path }) => path);
  // Git commits nothing by name during a merge.
  if (named.length === 0 || existsSync(join(repository.gitDir, 'MERGE_HEAD'))) return undefined;
  const others = await git(repository, ['ls-files', '-z', '--others', '--exclude-standard']);
  const untracked = new Set(splitPaths(others));
  const added = named.filter((path) => untracked.has(path));
  const steps = [
    ...(added.length > 0 ? [['git', 'add', ...literalPaths(added)]] : []),
    ['git', 'commit', '--message', 'Mend what the review found', ...literalPaths(named)],
    ...(hasMovedOn || named.length < changes.length
      ? [['ship-gate', 'review', '--commit', 'HEAD']]
      : []),
  ];
  return makeFix(steps, { folder: repository.root });
}

/** The files that an approval, or a round that it builds on, did not show in full. */
function withheldFrom({ name }: LastApproval, records: readonly ReviewRecord[]): Set<string> {
  const receipts = new Map(
    records.flatMap((record) => (record.receipt ? [[record.name, record.receipt]] : [])),
  );
  const chain = new Set([name]);
  const withheld = new Set<string>();
  for (const link of chain) {
    const { base, named = [] } = receipts.get(link)?.open() ?? {};
    for (const { path, why } of named) if (why !== 'digest') withheld.add(path);
    if (base?.kind === 'review') chain.add(base.name);
  }
  return withheld;
}

// With no git, or a filter that fails, the verdict stands and only the hint is lost.
function readTreeOnDisk(
  repository: Repository,
): Promise<Awaited<ReturnType<typeof captureTree>> | undefined> {
  return captureTree(repository).catch(() => undefined);
}
