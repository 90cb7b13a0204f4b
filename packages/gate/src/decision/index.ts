export { checkWith } from '../check-gate.ts';
export {
  blocks,
  type Case,
  completedAt,
  type Identity,
  matches,
  type Review,
  verdictOf,
} from './case.ts';
export { disagreement } from './conditions.ts';
export { decide } from './decision.ts';
export { agentsAmong } from './edited-agents.ts';
export { gatherCase } from './evidence.ts';
export { isOnLocalBranch } from './explain-commit.ts';
export { isAuthorUnknown } from './gate-decision.ts';
export { type Grounds, groundsFor, loadGrounds } from './grounds.ts';
export { judgeCommit } from './judge-commit.ts';
export type { CommitJudgement } from './match-commit.ts';
export { breaches, exemptions } from './policy.ts';
export { startsOutsidePolicy } from './policy-history.ts';
export { isTrusted, type Rules } from './rules.ts';
export { underAudit } from './target-rules.ts';
export { findUnderWay } from './under-way.ts';
