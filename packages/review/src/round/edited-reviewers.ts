// Under a policy or an audit, a command agent cannot approve an edit to its own program.
import { isAncestor, ShipGateError } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { agentsAmong, type Grounds, underAudit } from '@ship-gate/gate/decision';
import { commitViews } from '@ship-gate/gate/records';
import type { Subject } from '../subject/subject.ts';
import { changedPaths } from './change.ts';
import { independentOf, type Roles, type RoundOccasion, roundBy } from './reviewer.ts';
import { readCase } from './standing.ts';

/** The agents whose approval of the change from `base` the gate would not take. */
export async function editedReviewers(
  grounds: Grounds,
  subject: Subject,
  base: string | undefined,
): Promise<string[]> {
  const { repository } = grounds;
  const ruled = await underAudit(grounds, { commit: subject.head ?? 'HEAD', purpose: 'change' });
  const { config, policy } = ruled.rules;
  if (!policy || !Object.values(config.agents).some(({ command }) => command)) return [];
  const paths =
    base && (await repository.resolveCommit(base))
      ? changedPaths({ views: await commitViews(repository, base) }, subject)
      : [];
  // A step that has landed answers for its own edits, and not for those that came after it.
  const hasLanded = subject.commit && (await isAncestor(repository, subject.commit, policy.commit));
  const { editedAgents = [] } = hasLanded ? {} : await readCase(ruled, subject);
  return [...agentsAmong(config, paths), ...editedAgents];
}

/** @throws {ShipGateError} where that leaves no reviewer. Its fix names another. */
export function withoutEdited(
  config: Config,
  { candidates, author }: Roles,
  edited: readonly string[],
  occasion: RoundOccasion,
): Roles {
  const [first, ...rest] = candidates.filter(({ name }) => !edited.includes(name));
  if (first) return { candidates: [first, ...rest], author };
  const { name } = candidates[0];
  const others = independentOf(config, author).filter((other) => !edited.includes(other));
  const other = others.find((one) => Object.hasOwn(config.agents, one)) ?? others[0];
  throw new ShipGateError(
    'reviewer-edited',
    `The program of ${name} is not the target's here, so its approval would not count.\nThese can review: ${others.join(', ')}.`,
    { fix: other ? roundBy(other, { ...occasion, author }) : undefined },
  );
}
