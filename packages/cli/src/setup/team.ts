// What `init --team` adds to a set-up: settings, and the check for the team's CI.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Repository, ShipGateError } from '@ship-gate/core';
import { CONFIG_FILE, type Config, defaultBranch, findRemote } from '@ship-gate/gate/config';
import { ensureSigningKey } from '@ship-gate/gate/records';
import type { FileEdit } from './edit.ts';
import { askGit, gitSetting } from './project.ts';
import { type Host, planWorkflow } from './workflow.ts';
import type { Path } from './yaml-edit.ts';

export interface TeamOptions {
  /** Default: GitLab where the project has a `.gitlab-ci.yml` or its remote says so, else GitHub. */
  ci?: Host;
  reviewInCi?: boolean;
}

export type TeamSetting = [path: Path, value: unknown];

export interface TeamPlan {
  /** What the check needs. */
  required: TeamSetting[];
  /** What a team wants, unless it has chosen otherwise. */
  usual: TeamSetting[];
  /** The only signer, where CI is to review. */
  ciSigner?: Config['signers'][number];
  edits: FileEdit[];
  advice: string[];
}

const CI_SIGNER = 'ship-gate review in CI';

/** Whether CI reviews each pull request. No person's key is listed then, or they could sign for themselves. */
export function reviewsInCi({ signers }: Config): boolean {
  return signers.some(({ name }) => name === CI_SIGNER);
}

export async function planTeam(
  repository: Repository,
  config: Config,
  options: TeamOptions,
): Promise<TeamPlan> {
  const host = options.ci ?? (await findHost(repository));
  const reviews = options.reviewInCi === true || reviewsInCi(config);
  if (reviews) checkCanReview(host, config);
  // `committed` stays: a team chooses that where its host refuses the shared ref.
  const required: TeamSetting[] = config.records === 'local' ? [[['records'], 'shared']] : [];
  const usual: TeamSetting[] = [
    [['audit'], true],
    [['review', 'carryOverRebase'], true],
    [
      ['push', 'refs'],
      [`refs/heads/${await mainBranch(repository)}`, 'refs/tags/**'],
    ],
    [['push', 'workingTree'], 'ignore'],
  ];
  const { edits, advice } = planWorkflow(repository, host, reviews);
  if (!reviews || reviewsInCi(config)) return { required, usual, edits, advice };

  const key = await ensureSigningKey(`ci-key-${projectId(repository)}.pem`);
  advice.push(
    'Under Settings, Environments, add "ship-gate", and limit it to the default branch.',
    `Give it the secret SHIP_GATE_KEY, with the content of ${key.file}. Then delete that file.`,
    'Give it the secret CODEX_API_KEY, or ANTHROPIC_API_KEY where review.reviewer is claude.',
    'In a public repository, an admin must allow pull_request_target under Settings, Actions, Policies.',
    'Make your tests a required check of their own.',
  );
  return { required, usual, ciSigner: { name: CI_SIGNER, key: key.publicKey }, edits, advice };
}

function checkCanReview(host: Host, { proof, records }: Config): void {
  const obstacle = [
    host === 'gitlab' &&
      "On GitLab a merge request's own branch says what its pipeline runs, so no job there can keep a key from the author.",
    proof !== undefined &&
      `A job that holds the signing key must run none of a pull request's code. Take "proof" out of ${CONFIG_FILE}, and make the tests a required check of their own.`,
    records === 'committed' &&
      `CI cannot commit to a pull request. Set "records: shared" in ${CONFIG_FILE}.`,
  ].find(Boolean);
  if (obstacle) throw new ShipGateError('bad-usage', `Cannot review in CI. ${obstacle}`);
}

async function findHost(repository: Repository): Promise<Host> {
  if (existsSync(join(repository.root, '.gitlab-ci.yml'))) return 'gitlab';
  const remote = await findRemote(repository, undefined);
  const url = remote && (await gitSetting(repository, `remote.${remote}.url`));
  return /^(\w+:\/\/)?([^/]*@)?gitlab\./.test(url ?? '') ? 'gitlab' : 'github';
}

/** Two projects must not share a key, or each could sign for the other. */
function projectId({ commonDir }: Repository): string {
  return hash('sha256', commonDir).slice(0, 12);
}

/** The remote's default branch or, before the first fetch, the likeliest local one. */
async function mainBranch(repository: Repository): Promise<string> {
  const remote = await defaultBranch(repository);
  if (remote) return remote.name;
  for (const name of ['main', 'master']) {
    if (await askGit(repository, 'rev-parse', '--verify', '-q', `refs/heads/${name}`)) return name;
  }
  return (await askGit(repository, 'branch', '--show-current')) || 'main';
}
