import type { ObjectFormat } from '../formula.ts';
import type { RawPath } from '../path.ts';

const LARGEST_BATCH = 128;
const FEWEST_BATCHES = 64;

/** Paths to read, in batches that threads claim one at a time. */
export interface HashJob {
  id: number;
  root: string;
  format: ObjectFormat;
  /** Each is one string, which is far cheaper to send to a thread than its paths. */
  batches: string[];
  /** The number of the first unclaimed batch, in memory that all threads share. */
  counter: Int32Array;
}

/** A worker's answer. A batch that it could not read has no `found`. */
export interface BatchReport {
  job: number;
  batch: number;
  found?: string;
}

let nextId = 0;

export function createJob(root: string, format: ObjectFormat, paths: readonly RawPath[]): HashJob {
  // A few large files must not all land in one batch.
  const size = Math.min(Math.ceil(paths.length / FEWEST_BATCHES), LARGEST_BATCH);
  const batches: string[] = [];
  for (let at = 0; at < paths.length; at += size) {
    batches.push(paths.slice(at, at + size).join('\0'));
  }
  const counter = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  return { id: nextId++, root, format, batches, counter };
}

/** Claims batches until none is left. */
export function* claimBatches({ batches, counter }: HashJob): Generator<number> {
  for (;;) {
    const batch = Atomics.add(counter, 0, 1);
    if (batch >= batches.length) return;
    yield batch;
  }
}

export function pathsOf({ batches }: HashJob, batch: number): RawPath[] {
  return batches[batch]?.split('\0') ?? [];
}
