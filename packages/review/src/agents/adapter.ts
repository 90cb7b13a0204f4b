import type { Job, Reply, Turn, VendorSpec } from './agent.ts';

/** All that we know of one vendor's CLI. Its program has the vendor's name. */
export interface Adapter {
  /** Its npm package. */
  package: string;
  /** The oldest version with which a job is known to be isolated. */
  oldest: string;
  /** The command with which a person logs in. */
  login: string[];
  run(spec: VendorSpec, job: Job): Promise<Reply>;
  /** Undefined where only a call to a model would tell. */
  isLoggedIn(spec: VendorSpec, place: Place): Promise<boolean | undefined>;
  /**
   * The turns of one thread, or of all that changed since a time. Undefined if that thread has no
   * record. A CLI without this keeps no threads, and so it only reads.
   */
  readTurns?(scope: { thread: string } | { since: Date }): Turn[] | undefined;
  /** The sandbox in which it runs its own agent's commands, ours among them. */
  sandbox?: {
    /** Whether this process is in it, as far as that and the failure tell. */
    holdsUs(failure: Error): Promise<boolean>;
    /** What it prevents, and how to let a command of ours, such as `review`, out of it. */
    explain(command: string): string;
  };
}

/** Where a job would run. */
export type Place = Pick<Job, 'root' | 'checkout' | 'readBeforeChange' | 'access' | 'signal'>;
