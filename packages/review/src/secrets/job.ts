import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ShipGateError } from '@ship-gate/core';
import { writeAtomically } from '@ship-gate/gate/files';
import type { AgentSpec, Job, Reply } from '../agents/agent.ts';
import { jobFiles } from '../agents/launch.ts';
import { runAgent } from '../agents/run-agent.ts';
import type { Masks } from './masks.ts';

/**
 * `runAgent`, with all that the job says and leaves in its folder masked. A reviewer can come
 * upon a secret in the history or in a file that did not change, and quote it.
 */
export async function runMasked(masks: Masks, spec: AgentSpec, job: Job): Promise<Reply> {
  const onProgress: Job['onProgress'] = (progress) =>
    job.onProgress?.({ ...progress, message: masks.prose(progress.message) });
  try {
    const reply = await runAgent(spec, { ...job, onProgress });
    return { ...reply, answer: masks.prose(reply.answer) };
  } catch (error) {
    if (error instanceof ShipGateError) error.message = masks.prose(error.message);
    throw error;
  } finally {
    await maskFolder(masks, job.folder);
  }
}

async function maskFolder(masks: Masks, folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const file = join(folder, entry.name);
    // The prompt, in `stdin`, was masked when it was made.
    if (!entry.isFile() || file === jobFiles(folder).stdin) continue;
    const text = await readFile(file, 'utf8');
    const masked = masks.prose(text);
    if (masked !== text) await writeAtomically(file, masked);
  }
}
