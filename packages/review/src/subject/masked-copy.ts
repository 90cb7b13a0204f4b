// The working tree as a reviewer would get it, for an agent that reviews no change: the reviewer
// of a plan, a supervisor, or one that is asked a question.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, type Repository, readPaths } from '@ship-gate/core';
import type { AgentSpec, Job, Reply } from '../agents/agent.ts';
import { readFromDisk } from '../diff/blobs.ts';
import { classify } from '../diff/classify.ts';
import { readSession, type Session } from '../round/session.ts';
import { runMasked } from '../secrets/job.ts';
import type { Masks } from '../secrets/masks.ts';
import { maskChange } from '../secrets/screen.ts';
import { type FrozenCopy, withCopy } from './copy.ts';
import { nameSubject, withSubject } from './subject.ts';

export interface MaskedCopy extends FrozenCopy {
  /** Knows the secrets that the copy hides, so it also finds them in prose. */
  masks: Masks;
  /** Runs a read-only job there. Where its answer names the copy, it names the checkout instead. */
  run: (spec: AgentSpec, job: Omit<Job, 'root' | 'checkout' | 'access'>) => Promise<Reply>;
}

interface CopyOptions {
  session?: Session;
  /** Files that the copy gets even if git ignores them. No link may lie on the way to one. */
  alsoCopy?: readonly string[];
}

export async function withMaskedCopy<Value>(
  repository: Repository,
  { session, alsoCopy = [] }: CopyOptions,
  work: (copy: MaskedCopy) => Promise<Value>,
): Promise<Value> {
  const known = session ?? (await readSession(repository));
  const { masks } = known;
  return withSubject(repository, await nameSubject(repository, undefined), async (subject) => {
    const { git, disk } = subject.views;
    const covered = new Set(disk.map(({ path }) => path));
    const paths = alsoCopy.filter((path) => !covered.has(path));
    const ignored = await readPaths(repository, repository.root, paths);
    const masked = new Map([
      ...(await maskChange(known, subject)),
      ...(await maskIgnored(repository, ignored, masks)),
    ]);
    const views = ignored.length > 0 ? { git, disk: [...disk, ...ignored] } : subject.views;
    return withCopy(repository, { ...subject, views }, masked, async (copy) => {
      const { root } = copy;
      const checkout = repository.root;
      const run: MaskedCopy['run'] = async (spec, job) => {
        const reply = await runMasked(masks, spec, { ...job, root, checkout, access: 'read-only' });
        return { ...reply, answer: reply.answer.replaceAll(root, () => checkout) };
      };
      try {
        return await work({ ...copy, masks, run });
      } finally {
        // The copy is kept, and results can run to gigabytes.
        for (const { path } of ignored) rmSync(join(root, path), { force: true, recursive: true });
      }
    });
  });
}

async function maskIgnored(
  repository: Repository,
  entries: readonly Entry[],
  masks: Masks,
): Promise<Map<string, Buffer>> {
  const masked = new Map<string, Buffer>();
  const asNew = { view: 'disk', before: undefined, isFiltered: false, isLink: false } as const;
  for (const entry of entries) {
    const { path } = entry;
    const showing = classify({ ...asNew, path, after: await readFromDisk(repository, entry) });
    if (!('after' in showing)) continue;
    const bytes = masks.file(showing.after, { path });
    if (bytes !== showing.after) masked.set(path, bytes);
  }
  return masked;
}
