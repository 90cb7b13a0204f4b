import { type Options, openRepository, ShipGateError } from '@ship-gate/core';
import { loadConfig } from '@ship-gate/gate/config';
import {
  findAgent,
  type ModelChoice,
  newFolder,
  type Reply,
  runAgent,
  withMaskedCopy,
} from '@ship-gate/review';

const DEFAULT_TIMEOUT_MS = 30 * 60_000;

export interface AskOptions extends Options, ModelChoice {
  /** A vendor, such as `codex`, or a name under `agents`. */
  agent: string;
  brief: string;
  /** Let the agent write in the repository. Default: it reads a masked copy, as a reviewer does. */
  write?: boolean;
  /** In milliseconds. Default: 30 minutes. */
  timeout?: number;
}

/** One handoff: one turn of one agent. A failure throws, and nothing else is tried. */
export async function ask(options: AskOptions): Promise<Reply> {
  const { brief, write, signal, onProgress } = options;
  if (!brief.trim()) throw new ShipGateError('bad-usage', 'The brief is empty.');
  const repository = await openRepository(options);
  const spec = findAgent(loadConfig(repository), options.agent, options);
  const job = {
    prompt: brief,
    timeoutMs: options.timeout ?? DEFAULT_TIMEOUT_MS,
    folder: await newFolder(repository, 'jobs'),
    signal,
    onProgress,
  };
  if (write) return runAgent(spec, { ...job, root: repository.root, access: 'workspace-write' });
  return withMaskedCopy(repository, {}, (copy) => copy.run(spec, job));
}
