export { type Fix, ShipGateError } from './error.ts';
export type { Options, Progress } from './options.ts';
