export type { AgentSpec, Job, Reply } from './agents/agent.ts';
export { codexReaderCommand } from './agents/codex-sandbox.ts';
export { explainHostSandbox } from './agents/host-sandbox.ts';
export { jobFiles } from './agents/launch.ts';
export { readTail } from './agents/output.ts';
export { isLoggedIn, loginFix, probeAgent } from './agents/probe.ts';
export { runShell, type ShellResult } from './agents/process.ts';
export { endTree } from './agents/process-tree.ts';
export { requireWorker, runAgent } from './agents/run-agent.ts';
export { findInTranscript, readTurns } from './agents/transcript.ts';
export { type Answered, answer } from './answer.ts';
export { type Attached, attach } from './attach.ts';
export { type Consumed, type ConsumeOptions, consume } from './by-hand/consume.ts';
export { type Requested, type RequestOptions, request } from './by-hand/request.ts';
export { type ExecOptions, type ExecResult, exec } from './exec.ts';
export type { Halted } from './history/limits.ts';
export type { Dispute } from './history/lineage.ts';
export { type LogEntry, log } from './log.ts';
export { type OverrideOptions, override } from './override.ts';
export {
  checkPlan,
  type PlanOptions,
  type PlanResult,
  type PlanStatus,
  reviewPlan,
} from './plan/plan.ts';
export { planNotApproved } from './plan/plan-file.ts';
export type { ChangeDiff, FileDiff, PlacedThread } from './report/code.ts';
export type { DiffLine, Hunk } from './report/hunks.ts';
export {
  type Report,
  type ReportOptions,
  type RoundDetails,
  report,
  roundDetails,
} from './report/report.ts';
export type { Remark } from './report/threads.ts';
export {
  type DryRun,
  type ReviewOptions,
  type ReviewResult,
  review,
  reviewFor,
} from './review.ts';
export {
  FindingFormat,
  faultInRulings,
  RulingFormat,
  readAnswer,
  strictJsonSchema,
} from './round/answer-format.ts';
export type { AlreadyApproved } from './round/approved.ts';
export { sumTokens } from './round/call.ts';
export type { Unproven } from './round/conclude.ts';
export { handOver } from './round/handover.ts';
export { type Confirmation, type Unconfirmed, whoConfirms } from './round/person.ts';
export { EVIDENCE_RULE, evidence } from './round/prompt.ts';
export type { Recorded } from './round/record.ts';
export {
  chooseReviewer,
  findAgent,
  type ModelChoice,
  otherVendor,
  usualReviewer,
} from './round/reviewer.ts';
export type { Leak } from './secrets/leaks.ts';
export type { Leaking } from './secrets/screen.ts';
export { type Advice, type Status, status } from './status.ts';
export { newFolder } from './store/folders.ts';
export { lockHolders, withLock } from './store/lock.ts';
export { type MaskedCopy, withMaskedCopy } from './subject/masked-copy.ts';
export {
  type CheckResult,
  type Moved,
  type ProofFailed,
  runCheck,
  runChecks,
} from './subject/proof.ts';
export { type Synced, type SyncOptions, sync, type Unpublished } from './sync.ts';
