// Under a policy or an audit, a command agent cannot approve an edit to its own program.
import { isAncestor, makeFix, ShipGateError } from '@ship-gate/core';
import type { Config } from '@ship-gate/gate/config';
import { agentsAmong, type Grounds, underAudit } from '@ship-gate/gate/decision';
import { commitViews } from '@ship-gate/gate/records';
import type { Subject } from '../subject/subject.ts';
import { changedPaths } from './change.ts';
import { independentOf, type Roles, type RoundOccasion, roundBy } from './reviewer.ts';
import { readCase } from './standing.ts';

interface Edited {
  names: string[];
  /** The target's tip, where the change itself edits no program, and only lacks the target's edits. */
  behind?: string;
}

/** The agents whose approval of the change from `base` the gate would not take. */
export async function editedReviewers(
  grounds: Grounds,
  subject: Subject,
  base: string | undefined,
): Promise<Edited> {
  const { repository } = grounds;
  const ruled = await underAudit(grounds, { commit: subject.head ?? 'HEAD', purpose: 'change' });
  const { config, policy } = ruled.rules;
  if (!policy || !Object.values(config.agents).some(({ command }) => command)) return { names: [] };
  const paths =
    base && (await repository.resolveCommit(base))
      ? changedPaths({ views: await commitViews(repository, base) }, subject)
      : [];
  // A step that has landed answers for its own edits, and not for those that came after it.
  const hasLanded = subject.commit && (await isAncestor(repository, subject.commit, policy.commit));
  const { editedAgents = [] } = hasLanded ? {} : await readCase(ruled, subject);
  const own = agentsAmong(config, paths);
  return { names: [...own, ...editedAgents], behind: own.length === 0 ? policy.commit : undefined };
}

/** @throws {ShipGateError} where that leaves no reviewer. Its fix names another. */
export function withoutEdited(
  config: Config,
  { candidates, author }: Roles,
  { names: edited, behind }: Edited,
  occasion: RoundOccasion,
): Roles {
  const [first, ...rest] = candidates.filter(({ name }) => !edited.includes(name));
  if (first) return { candidates: [first, ...rest], author };
  const { name } = candidates[0];
  if (behind) {
    const message = `The target has another version of the program of ${name}, so its approval would not count here. Merge the target first.`;
    const fix = makeFix([['git', 'merge', behind.slice(0, 12)]], { needsPerson: true });
    throw new ShipGateError('reviewer-edited', message, { fix });
  }
  const others = independentOf(config, author).filter((other) => !edited.includes(other));
  const other = others.find((one) => Object.hasOwn(config.agents, one)) ?? others[0];
  throw new ShipGateError(
    'reviewer-edited',
    `The program of ${name} is not the target's here, so its approval would not count.\nAnother reviewer has to read it: ${others.join(', ')}.`,
    { fix: other ? roundBy(other, { ...occasion, author }) : undefined },
  );
}
