import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import type { BatchReport, HashJob } from './job.ts';

/** Set by the build: the worker's bundle, relative to the bundle that holds this file. */
declare const HASH_WORKER: string | undefined;

const FILE = typeof HASH_WORKER === 'string' ? HASH_WORKER : '../../../../dist/hash-worker.cjs';
// The caller's flags, preloaded modules and output streams are not for these threads.
const OPTIONS = { execArgv: [], env: {}, stdout: true, stderr: true };
// Each costs memory, and past a few the disk is the limit.
const MOST_WORKERS = 3;

/** One thread for each spare core. They only add speed: where none can run, none is used. */
export class Workers {
  /** Once true, a claimed batch may never be reported. */
  hasFailed = false;
  #threads: Worker[] = [];
  #isStarted = false;
  #job: HashJob | undefined;
  #onReport: (report: BatchReport) => void = () => {};
  #wake = () => {};

  /** Offers a job to all workers, also to those that start later. */
  share(job: HashJob, onReport: (report: BatchReport) => void): void {
    this.#job = job;
    this.#onReport = onReport;
    for (const thread of this.#threads) thread.postMessage(job);
  }

  start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    try {
      while (this.#threads.length < Math.min(availableParallelism() - 1, MOST_WORKERS)) {
        const thread = new Worker(new URL(FILE, import.meta.url), OPTIONS);
        this.#threads.push(thread);
        thread.on('message', (report: BatchReport) => this.#receive(report));
        thread.on('error', () => this.#fail());
        if (this.#job) thread.postMessage(this.#job);
      }
    } catch {
      // Such as under Node's permission model.
      this.#fail();
    }
  }

  /** Waits for a report, a failure, or `ms`. */
  async nextEvent(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, ms);
    });
    clearTimeout(timer);
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.terminate()));
  }

  #receive(report: BatchReport): void {
    if (report.job === this.#job?.id) this.#onReport(report);
    this.#wake();
  }

  #fail(): void {
    this.hasFailed = true;
    this.#wake();
  }
}
