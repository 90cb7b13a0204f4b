export { type Change, diffSnapshots } from './diff.ts';
export type { Entry, Mode, Snapshot } from './entry.ts';
export { type Fix, ShipGateError } from './error.ts';
export type { Options, Progress } from './options.ts';
export { displayPath, pathBytes, pathFromBytes } from './path.ts';
export { printable } from './printable.ts';
export * from './snapshot.ts';
