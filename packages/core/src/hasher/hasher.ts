import { throwIfAborted } from '../failure.ts';
import type { Options } from '../options.ts';
import type { RawPath } from '../path.ts';
import type { Location } from '../reader.ts';
import { claimBatches, createJob, pathsOf, type Report } from './job.ts';
import { createPathReader, type Found } from './read-paths.ts';
import { Workers } from './workers.ts';

/** How long the caller's event loop waits for its turn. */
const SLICE_MS = 10;
// A worker takes some 30 ms to start. That pays for many files, or once a few have proved large.
const WORKERS_FROM_FILES = 2000;
const WORKERS_FROM_SLICES = 5;

export interface Hasher {
  /** What is at each path, in the same order. One call at a time. */
  read(location: Location, paths: readonly RawPath[]): Promise<Found[]>;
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

  function beginSlice(): void {
    throwIfAborted(signal);
    onProgress?.({ ...progress });
    sliceEnd = Date.now() + SLICE_MS;
  }

  async function endSlice(): Promise<void> {
    if (++slices === WORKERS_FROM_SLICES) await workers.start();
    await new Promise((resolve) => setImmediate(resolve));
    beginSlice();
  }

  const pause = () => (Date.now() < sliceEnd ? undefined : endSlice());

  async function read({ root, objectFormat }: Location, paths: readonly RawPath[]) {
    if (paths.length === 0) return [];
    const job = createJob(root, objectFormat, paths);
    const readHere = createPathReader(root, objectFormat, pause);
    const reports = new Map<number, Found[] | undefined>();

    function record({ batch, found }: Omit<Report, 'job'>): void {
      if (!reports.get(batch)) progress.done += found?.length ?? 0;
      reports.set(batch, found);
    }

    async function readBatch(batch: number): Promise<Found[]> {
      const found = await readHere(pathsOf(job, batch));
      record({ batch, found });
      await pause();
      return found;
    }

    progress.total += paths.length;
    workers.share(job, record);
    if (progress.total >= WORKERS_FROM_FILES) await workers.start();
    beginSlice();
    for (const batch of claimBatches(job)) await readBatch(batch);
    while (reports.size < job.batches.length && !workers.hasFailed) {
      await workers.nextEvent(SLICE_MS);
      beginSlice();
    }

    const found: Found[] = [];
    for (const batch of job.batches.keys()) {
      found.push(...(reports.get(batch) ?? (await readBatch(batch))));
    }
    onProgress?.({ ...progress });
    return found;
  }

  return { read, close: () => workers.close() };
}
