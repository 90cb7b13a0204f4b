export { type SealedReceipt, sealReceipt } from './envelope.ts';
export { findJson } from './find-json.ts';
export { RECORDS_FOLDER } from './folder.ts';
export { withProse } from './join.ts';
export { ensureSigningKey, findSigningKey, keyFolder } from './key.ts';
export { quote } from './markdown.ts';
export { nameEnding, nameFilter, nameFits } from './name.ts';
export { type Outcome, outcomeOf, ruleOn } from './outcome.ts';
export {
  type Base,
  type Finding,
  type Named,
  openFindings,
  type PassedOver,
  type Receipt,
  type Reliance,
  type Reviewer,
  type Ruling,
} from './receipt.ts';
export type { ReviewRecord } from './record.ts';
export type { Answer, Fields } from './request.ts';
export { renderAnswer, renderFields } from './request-text.ts';
export { resultSha256 } from './result.ts';
export { loadResult } from './result-file.ts';
export { isBlocking, worstFirst } from './severity.ts';
export { listShared, SHARED_REF, sharedPath, withoutStrangers } from './shared-ref.ts';
export {
  commitViews,
  loadViews,
  snapshotFolder,
  type Views,
  withAiCode,
  writeViews,
} from './snapshots.ts';
export { openStore, type RecordStore } from './store.ts';
export { readVerdict } from './verdict.ts';
