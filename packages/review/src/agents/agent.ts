import type { Progress } from '@ship-gate/core';
import type { Vendor } from '@ship-gate/gate/config';

/** The effort of a read-only job, unless the user has chosen one. Codex's own default is `low`. */
export const READER_EFFORT = 'high';

/** Which program an agent is, as the config names it. */
export type AgentSpec =
  | { kind: Vendor; name: string; model?: string; effort?: string; profile?: string }
  | { kind: 'command'; name: string; command: readonly string[] };

export type VendorSpec = Extract<AgentSpec, { kind: Vendor }>;
export type CommandSpec = Extract<AgentSpec, { kind: 'command' }>;

/** One prompt for an agent. */
export interface Job {
  prompt: string;
  /** The root of the working tree that the agent looks at. For a review, the frozen copy. */
  root: string;
  /** Reads a file of the project as it was where the change under review starts. */
  readBeforeChange?: (path: string) => Promise<string | undefined>;
  /** The user's own working tree, where a command agent's files come from. Default: `root`. */
  checkout?: string;
  access: 'read-only' | 'workspace-write';
  /** Command lines that a job that writes may run, exactly as they stand, beside its usual ones. */
  allow?: readonly string[];
  /** A JSON Schema for the answer. The caller validates; not every agent does. */
  schema?: object;
  /** The thread to resume. An agent that answers in another thread has failed. */
  thread?: string;
  /** The deadline, from now. Past it the agent's whole process tree is ended. */
  timeoutMs: number;
  /** An existing folder that keeps the command line, the prompt and the raw output. */
  folder: string;
  /** What a command agent finds in the file that `$SHIP_GATE_REQUEST` names. */
  request?: object;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called with the agent's process id once it runs. */
  onStart?: (pid: number) => void;
  /** Called as soon as the job's thread is known, which a job that fails later also has. */
  onThread?: (thread: string) => void;
}

/** A completed job. A job that does not complete throws instead. */
export interface Reply {
  /** The final message, verbatim and never blank. */
  answer: string;
  /** The job id, which is also the thread that a later job can resume. */
  thread: string;
  /** The model that answered. */
  model: string | undefined;
  /** The effort that it answered at, where the agent tells. */
  effort?: string;
  /** Set where that model stood in for the one that was asked for. */
  isSubstitute?: true;
  /** The tool calls that the agent was refused, where it tells. */
  denials?: string[];
  /** For this job alone, cached input included. */
  tokens: { input: number; output: number } | undefined;
}

/** One prompt in an agent's own record of a thread. */
export interface Turn {
  thread: string;
  prompt: string;
  /** Set only if the turn completed. */
  answer?: string;
  model?: string;
  effort?: string;
}
