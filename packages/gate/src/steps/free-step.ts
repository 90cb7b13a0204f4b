// The steps that need no approval: those that change nothing, only `review.skipPaths`, or only the
// project's own version number.
import { findMergeBase } from '@ship-gate/core';
import { exemptions } from '../decision/policy.ts';
import type { Rules } from '../decision/rules.ts';
import { MEGABYTE } from '../files/text.ts';
import type { Changes } from './contents.ts';
import { type Evidence, isAllowed, isRefusedAt, standingOn } from './evidence.ts';
import type { Ends, FoundStep } from './step.ts';
import { bumpedPackages, isManifest, type Package } from './version-bump.ts';

/** The step, if its change needs no approval, and it is no way round a refusal. */
export async function freeStep(evidence: Evidence, ends: Ends): Promise<FoundStep | undefined> {
  const { repository, graph, contents } = evidence;
  const { from, to } = ends;
  const changes = await contents.changes(from, to);
  const step = await freeChange(evidence, ends, changes);
  if (!step || step.cover === 'unchanged') return step;
  const inside = graph.between(from, to);
  for (const commit of inside) {
    if (!(await isRefusedAt(evidence, commit)) || (await isAnswered(evidence, commit, inside)))
      continue;
    // The branch may have merged the target since, so the refused change starts where it forked.
    const fork = (await findMergeBase(repository, from, commit)) ?? from;
    const refused = await contents.changes(fork, commit);
    const isKept = [...changes].some(([path, { after }]) => refused.get(path)?.after === after);
    // Where 1.0.1 was refused, a bump to 1.0.2 on top of it mends nothing that the reviewer found.
    if (isKept || (await freeChange(evidence, ends, refused))) return undefined;
  }
  return step;
}

/** Whether one of `commits` was approved that builds on a refused commit. */
async function isAnswered(
  evidence: Evidence,
  refused: string,
  commits: string[],
): Promise<boolean> {
  for (const later of commits.filter((commit) => evidence.graph.isAncestor(refused, commit))) {
    if ((await standingOn(evidence, later)).length > 0) return true;
  }
  return false;
}

async function freeChange(
  evidence: Evidence,
  ends: Ends,
  changes: Changes,
): Promise<FoundStep | undefined> {
  if (changes.size === 0) return { ...ends, cover: 'unchanged' };
  let isBump = false;
  const isFree = async ({ config: { review } }: Rules): Promise<boolean> => {
    const isSkipped = exemptions(review.skipPaths);
    const rest: Changes = new Map([...changes].filter(([path]) => !isSkipped(path)));
    isBump = rest.size > 0;
    return !isBump || (review.skipVersionBumps && (await onlyBumps(evidence, ends.from, rest)));
  };
  if (!(await isAllowed(evidence, ends, isFree))) return undefined;
  return { ...ends, cover: isBump ? 'version-bump' : 'skipped', skipped: [...changes.keys()] };
}

async function onlyBumps({ repository }: Evidence, from: string, changes: Changes) {
  if (![...changes.keys()].every(isManifest)) return false;
  const bumped: Package[] = [];
  for (const [path, { before, after }] of changes) {
    const [oldMode = '', oldId = ''] = before.split(' ');
    const [newMode, newId = ''] = after.split(' ');
    if (oldMode !== newMode || !oldMode.startsWith('100')) return false;
    const blobs = await repository.readBlobs([oldId, newId], 100 * MEGABYTE);
    const [oldText = '', newText = ''] = blobs.map((bytes) => bytes.toString('latin1'));
    const packages = bumpedPackages(path, oldText, newText);
    if (!packages) return false;
    bumped.push(...packages);
  }
  const others = bumped.filter((one) => !('folder' in one) || one.folder !== '.');
  // Most bumps are of the root alone, and load no parser of TOML.
  if (others.length === 0) return true;
  return (await import('./workspaces.ts')).areOwnPackages(repository, from, others);
}
