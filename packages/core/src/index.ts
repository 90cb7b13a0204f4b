export { aiCodeDigest, readAiCode } from './ai-code.ts';
export { type Change, diffSnapshots } from './diff.ts';
export { type Entry, isAiCode, isRegularFile, type Mode, type Snapshot } from './entry.ts';
export { type ErrorCode, hasCode, ShipGateError } from './error.ts';
export { throwIfAborted } from './failure.ts';
export {
  asFlags,
  type Fix,
  forPerson,
  literalPaths,
  makeFix,
  setAsideFix,
  shipGateFix,
} from './fix.ts';
export { blobId, type ObjectFormat } from './formula.ts';
export { alternates, missingObject, objectSizes, quoteFolder, readObjects } from './git/blobs.ts';
export { childEnvironment } from './git/environment.ts';
export { type GitOptions, git } from './git/run.ts';
export { type Ancestor, findMergeBase, isAncestor, listAncestors } from './history.ts';
export type { Options, Progress } from './options.ts';
export { displayPath, joinPaths, pathBytes, pathFromBytes, splitPaths } from './path.ts';
export { printable } from './printable.ts';
export { remembering } from './remember.ts';
export { openObjectStore, openRepository, type Repository, requireCommit } from './repository.ts';
export {
  fingerprint,
  listCommitFiles,
  listCommitFolder,
  type SnapshotOptions,
  snapshot,
  snapshotCommit,
  snapshotWorkingTree,
} from './snapshot.ts';
export { captureTree, identifyCommit, tree } from './tree.ts';
export { treeObjectId, withoutRecords } from './tree-object.ts';
export { ignoreWorktreeFix } from './working-tree/nested-worktree.ts';
export { readPaths } from './working-tree/read.ts';
