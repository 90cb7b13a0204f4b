export { requireCommit } from '@ship-gate/core';
export { quote as shellWord } from 'shlex';
export { type CheckOptions, checkGate } from './check-gate.ts';
export {
  checkPush,
  type PushDecision,
  type PushOptions,
} from './check-push.ts';
export {
  CONFIG_FILE,
  type Config,
  ConfigSchema,
  Count,
  findName,
  SEVERITIES,
  type Severity,
  Text,
  VENDORS,
} from './config/config.ts';
export { Duration } from './config/duration.ts';
export { loadConfig, parseConfig } from './config/load-config.ts';
export type { GateChange } from './decision/changes.ts';
export { decide } from './decision/decision.ts';
export { loadReview } from './decision/evidence.ts';
export type { Approval, Decision } from './decision/gate-decision.ts';
export { workingTreeCase } from './decision/judge-working-tree.ts';
export { breaches, exemptions } from './decision/policy.ts';
export { startsOutsidePolicy } from './decision/policy-history.ts';
export { REASON_CODES, type Reason, type ReasonCode } from './decision/reason.ts';
export {
  blocks,
  type Case,
  completedAt,
  matches,
  type Review,
  verdictOf,
} from './decision/review.ts';
export { isTrusted, loadRules, type Rules } from './decision/rules.ts';
export { findInCommit } from './files/commit.ts';
export { sha256OfFile } from './files/digest.ts';
export { parseJson } from './files/json.ts';
export { decodeText, fileError, MEGABYTE, readBytes, readText } from './files/text.ts';
export { writeAtomically } from './files/write.ts';
export { parseYaml } from './files/yaml.ts';
export { canonical } from './files/yaml-values.ts';
export { proveJob } from './jobs/job.ts';
export { claudeHome } from './jobs/plugin-job.ts';
export {
  codexHome,
  readCodexThread,
  readRollout,
  rolloutFiles,
  THREAD_ID,
} from './jobs/rollout.ts';
export type { CodexTurn } from './jobs/turns.ts';
export type { Exemption, RefDecision } from './push/judge-refs.ts';
export { defaultBranch } from './push/remote.ts';
export { type SealedReceipt, sealReceipt } from './records/envelope.ts';
export { ensureSigningKey, findSigningKey } from './records/key.ts';
export { quote } from './records/markdown.ts';
export { type Outcome, outcomeOf } from './records/outcome.ts';
export {
  type Base,
  type Finding,
  type Named,
  openFindings,
  type Receipt,
  type Reliance,
  type Reviewer,
  type Ruling,
  type Trace,
} from './records/receipt.ts';
export { loadRecords, type ReviewRecord } from './records/records.ts';
export type {
  Answer,
  Fields,
} from './records/request.ts';
export { appendix, renderAnswer, renderFields } from './records/request-text.ts';
export { resultSha256 } from './records/result.ts';
export { loadResult } from './records/result-file.ts';
export { isBlocking, worstFirst } from './records/severity.ts';
export { checkFolder, MAX_RECORD, RECORDS_FOLDER } from './records/source.ts';
export { readVerdict } from './records/verdict.ts';
export {
  hasViews,
  type Identities,
  loadViews,
  privateFolder,
  snapshotFolder,
  type Views,
  writeViews,
} from './snapshot-store.ts';
