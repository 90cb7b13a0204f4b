import { throwIfAborted } from '../failure.ts';
import type { Options } from '../options.ts';
import type { RawPath } from '../path.ts';
import type { Location } from '../reader.ts';
import { claimBatches, createJob, pathsOf } from './job.ts';
import { createPathReader } from './read-paths.ts';
import { Reading } from './reading.ts';
import { Workers } from './workers.ts';

/** How long the caller's event loop waits for its turn. */
const SLICE_MS = 10;
// A worker takes some 25 ms to start, and slows this thread meanwhile. Shorter work is done sooner without.
const WORKERS_FROM_MS = 100;

export interface Hasher {
  /** Calls take turns. */
  read(location: Location, paths: readonly RawPath[]): Promise<Reading>;
  close(): Promise<void>;
}

/**
 * Reads with synchronous calls, which are several times cheaper than their asynchronous twins:
 * on workers, and on this thread in short slices.
 */
export function createHasher({ signal, onProgress }: Options): Hasher {
  const workers = new Workers();
  const progress = { message: 'Reading files', done: 0, total: 0 };
  let slices = 0;
  let sliceEnd = 0;
  let queue: Promise<unknown> = Promise.resolve();

  function beginSlice(): void {
    throwIfAborted(signal);
    onProgress?.({ ...progress });
    sliceEnd = Date.now() + SLICE_MS;
  }

  async function endSlice(): Promise<void> {
    // The first slice is not counted, since most of it goes on compiling this code.
    const expectedMs = (slices++ * SLICE_MS * progress.total) / progress.done;
    if (expectedMs > WORKERS_FROM_MS) workers.start();
    await new Promise((resolve) => setImmediate(resolve));
    beginSlice();
  }

  const pause = () => (Date.now() < sliceEnd ? undefined : endSlice());

  async function read(location: Location, paths: readonly RawPath[]): Promise<Reading> {
    if (paths.length === 0) return new Reading(paths);
    const turn = queue.then(() => readNow(location, paths));
    queue = turn.catch(() => {});
    return turn;
  }

  async function readNow({ root, objectFormat }: Location, paths: readonly RawPath[]) {
    const reading = new Reading(paths);
    const job = createJob(root, objectFormat, paths);
    const readHere = createPathReader(root, objectFormat, pause);
    const reports = new Map<number, string | undefined>();
    let next = 0;

    /** Takes up batches in order as they come, so that little is left to do at the end. */
    function record(batch: number, found: string | undefined): void {
      reports.set(batch, found);
      for (let lines = reports.get(next); lines; lines = reports.get(++next)) {
        progress.done += reading.add(lines);
      }
    }

    async function readBatch(batch: number): Promise<void> {
      record(batch, await readHere(pathsOf(job, batch)));
      await pause();
    }

    progress.total += paths.length;
    workers.share(job, ({ batch, found }) => record(batch, found));
    beginSlice();
    for (const batch of claimBatches(job)) await readBatch(batch);
    while (next < job.batches.length) {
      // What a worker could not read is read here, where the error can be thrown.
      if (reports.has(next) || workers.hasFailed) await readBatch(next);
      else await workers.nextEvent(SLICE_MS);
      beginSlice();
    }
    onProgress?.({ ...progress });
    return reading;
  }

  return { read, close: () => workers.close() };
}
