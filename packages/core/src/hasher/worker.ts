import { parentPort } from 'node:worker_threads';
import { type BatchReport, claimBatches, type HashJob, pathsOf } from './job.ts';
import { createPathReader } from './read-paths.ts';

parentPort?.on('message', async (job: HashJob) => {
  // Nothing else runs on this thread, so it never has to pause.
  const read = createPathReader(job.root, job.format, () => undefined);
  for (const batch of claimBatches(job)) {
    // An error loses its class between threads. The main thread reads that batch again.
    const found = await read(pathsOf(job, batch)).catch(() => undefined);
    parentPort?.postMessage({ job: job.id, batch, found } satisfies BatchReport);
  }
});
