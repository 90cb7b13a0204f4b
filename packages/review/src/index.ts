export type { AgentSpec, Job, Reply } from './agents/agent.ts';
export { codexReaderCommand } from './agents/codex-sandbox.ts';
export { jobFiles } from './agents/launch.ts';
export { runShell, type ShellResult } from './agents/process.ts';
export { probeAgent } from './agents/program.ts';
export { runAgent } from './agents/run-agent.ts';
export { findInTranscript, readTurns } from './agents/transcript.ts';
export { type Answered, answer } from './answer.ts';
export type { AlreadyApproved } from './code/approved.ts';
export { type Consumed, type ConsumeOptions, consume } from './code/consume.ts';
export { type OverrideOptions, override } from './code/override.ts';
export type { Moved, ProofFailed } from './code/proof.ts';
export { type Requested, type RequestOptions, request } from './code/request.ts';
export { type DryRun, type ReviewOptions, type ReviewResult, review } from './code/review.ts';
export { type LogEntry, log } from './log.ts';
export {
  checkPlan,
  type PlanOptions,
  type PlanResult,
  type PlanStatus,
  reviewPlan,
} from './plan/plan.ts';
export { planNotApproved } from './plan/plan-file.ts';
export { FindingFormat, RulingFormat, strictJsonSchema } from './round/answer-format.ts';
export { sumTokens } from './round/call.ts';
export type { Halted } from './round/limits.ts';
export type { Dispute } from './round/lineage.ts';
export type { Confirmation, Unconfirmed } from './round/person.ts';
export { EVIDENCE_RULE, evidence } from './round/prompt.ts';
export type { Recorded } from './round/record.ts';
export {
  chooseReviewer,
  findAgent,
  type ModelChoice,
  otherVendor,
} from './round/reviewer.ts';
export { newFolder } from './store/folders.ts';
export { lockHolders, withLock } from './store/lock.ts';
