import {
  type Fix,
  forPerson,
  git,
  type Options,
  openRepository,
  type Repository,
  remembering,
  ShipGateError,
  shipGateFix,
  splitPaths,
} from '@ship-gate/core';
import type { Decision, UnderWay } from '@ship-gate/gate';
import { checkWith, findUnderWay, type Grounds, loadGrounds } from '@ship-gate/gate/decision';
import { worstFirst } from '@ship-gate/gate/records';
import { type History, owedOverrides } from './history/history.ts';
import { type Dispute, hasNewAnswer, type Lineage } from './history/lineage.ts';
import { followedBy, newestFirst } from './history/rounds.ts';
import { codeReader } from './report/code.ts';
import { readNearRounds } from './report/near-rounds.ts';
import { readLineage, readPosition } from './report/position.ts';
import { threadsOf } from './report/threads.ts';
import { sessionOn } from './round/session.ts';
import { Masks } from './secrets/masks.ts';

/** Where a branch stands. */
export interface Status {
  /** The folder that paths start from. */
  root: string;
  branch: string | undefined;
  /** Undefined before the first commit. */
  head: { commit: string; decision: Decision; isPushed: boolean } | undefined;
  workingTree: { decision: Decision; isCommitted: boolean };
  underWay: UnderWay | undefined;
  /** The open findings, worst first. */
  findings: Dispute[];
  /** Refusals in a row, and how many more rounds there are before a person decides. */
  rounds: { refusals: number; left: number };
  /** The overrides that no review has made up for. */
  owed: { name: string; by: string | undefined; reason: string }[];
  next: Advice;
}

/** The one next step. A step that publishes, or that only the author can word, has no `fix`. */
export interface Advice {
  kind: 'wait' | 'decide' | 'answer' | 'review' | 'commit' | 'push' | 'none';
  fix?: Fix;
}

/** Says where the checked-out branch stands. It writes nothing and calls nobody. */
export async function status(options: Options = {}): Promise<Status> {
  const repository = remembering(await openRepository(options));
  if (!repository.hasGit)
    throw new ShipGateError('git-missing', 'status needs the git program on PATH.');
  return repository.withOneGit(() => readStatus(repository));
}

async function readStatus(repository: Repository): Promise<Status> {
  const [grounds, commit, uncommitted] = await Promise.all([
    loadGrounds(repository),
    repository.resolveCommit('HEAD'),
    listUncommitted(repository),
  ]);
  const [{ branch, history: commits }, onDisk, ofHead, isPushed] = await Promise.all([
    readPosition({ ...grounds, rounds: [], lastFinding: 0, skipsMerged: true }),
    checkWith(grounds),
    commit === undefined ? undefined : checkWith(grounds, { commit: 'HEAD' }),
    commit !== undefined && isOnRemote(repository, commit),
  ]);
  const identities = [...commits.identities, { fingerprint: onDisk.fingerprint, aiCode: '' }];
  const rounds = await readNearRounds(grounds, { ...commits, identities });
  const known = rounds
    ? {
        ...commits,
        rounds,
        lastFinding: rounds.reduce((most, { receipt }) => Math.max(most, receipt.lastFinding), 0),
      }
    : (await readPosition(await sessionOn(grounds))).history;
  const history = { ...known, identities };
  const lineage = await readLineage(repository, history, uncommitted);
  const { refusals } = lineage;
  const facts = {
    root: repository.root,
    branch,
    head: commit && ofHead ? { commit, decision: ofHead, isPushed } : undefined,
    workingTree: { decision: onDisk, isCommitted: uncommitted.length === 0 },
    underWay: findUnderWay(repository, { branch, commit }),
    findings: (await atLastLines(grounds, history, lineage)).toSorted(worstFirst),
    rounds: { refusals, left: Math.max(0, grounds.rules.config.review.maxRounds - refusals) },
    owed: owedOverrides(history).map(({ name, receipt }) => {
      const { confirmed, summary } = receipt.open();
      return { name, by: confirmed?.by, reason: summary };
    }),
  };
  return { ...facts, next: advise(facts, hasNewAnswer(lineage)) };
}

/** The open findings, at the lines that they have in their last round, as `log` has them. */
async function atLastLines(
  grounds: Grounds,
  history: History,
  { earlier, follows }: Lineage,
): Promise<Dispute[]> {
  if (earlier.length === 0) return [];
  const chain = followedBy(follows, history.rounds);
  const rounds = history.rounds.filter((round) => chain.has(round.name) || follows.includes(round));
  const older = threadsOf(newestFirst(rounds).toReversed()).filter(
    ({ status, raisedIn, lastIn }) => status === 'open' && raisedIn !== lastIn,
  );
  const placed = await codeReader({ ...grounds, rounds, masks: new Masks() }, history).place(older);
  return earlier.map((finding) => {
    const thread = placed.find(
      ({ id, evidence }) => id === finding.id && evidence === finding.evidence,
    );
    return thread ? { ...finding, line: thread.line } : finding;
  });
}

function advise(facts: Omit<Status, 'next'>, isAnswered: boolean): Advice {
  const { head, workingTree, underWay, findings, rounds, owed } = facts;
  if (underWay) return { kind: 'wait' };
  const ofCommit = workingTree.isCommitted && head;
  const { open, reasons } = ofCommit ? ofCommit.decision : workingTree.decision;
  // A commit that was approved by itself may go, whatever has been typed since.
  const mayGo = ofCommit ? open : head?.decision.openedBy?.subject === 'commit';
  if (mayGo && !head?.isPushed) return { kind: 'push' };
  if (open && !ofCommit) return { kind: 'commit' };

  const subject = ofCommit ? ['--commit', 'HEAD'] : [];
  if (open && owed.length === 0) return { kind: 'none' };
  if (rounds.left === 0)
    return { kind: 'decide', fix: forPerson(shipGateFix('review', ...subject, '--another-round')) };
  const [reason] = reasons;
  if (reason?.code === 'not-approved' && findings[0] && !isAnswered) return { kind: 'answer' };
  return { kind: 'review', fix: reason?.fix ?? shipGateFix('review', ...subject) };
}

async function listUncommitted(repository: Repository): Promise<string[]> {
  const args = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '-uall',
    '--',
    ':(exclude).ai/codex',
  ];
  const lines = splitPaths(await git(repository, args));
  // A note in `.ai/` needs no commit.
  return lines.filter((line) => line && !/^\?\? \.ai\//.test(line)).map((line) => line.slice(3));
}

/** A branch with an upstream is pushed once that has the commit, or a remote's branch of its name. */
async function isOnRemote(repository: Repository, commit: string): Promise<boolean> {
  const branch = await repository.currentBranch();
  const ask = ['rev-parse', '--verify', '--quiet', '--symbolic-full-name', '@{upstream}'];
  const upstream = String(await git(repository, ask, { okExitCodes: [1, 128] })).trim();
  const places = upstream.startsWith('refs/remotes/')
    ? [upstream, `--remotes=*/${branch}`]
    : ['--remotes'];
  const args = ['rev-list', '--max-count=1', commit, '--not', ...places, '--'];
  return (await git(repository, args)).length === 0;
}
