import { isAbsolute, posix, relative } from 'node:path';
import type { Repository } from '@ship-gate/core';
import type { Request } from './request.ts';
import { readInside, type Source } from './source.ts';

export type Result = { text: string } | { problem: string };

interface Naming {
  /** The request's path in the repository. */
  file: string;
  request?: Request;
}

/** The answer that a request names in `Codex-Result`, or why it is no evidence. */
export async function loadResult(
  repository: Repository,
  source: Source,
  record: Naming,
): Promise<Result> {
  const named = record.request?.result;
  if (!named) return { problem: 'has no Codex-Result line' };
  for (const path of resultPaths(record, repository.root)) {
    const text = await readInside(repository, source, path);
    if (text?.trim()) return { text };
    if (text !== undefined) return { problem: `names the result ${named}, which is blank` };
  }
  return { problem: `names the result ${named}, which is not a regular file in this repository` };
}

/** What `Codex-Result` may mean, likelier first: a path from the root, or from the request's folder. */
export function resultPaths({ file, request }: Naming, root: string): string[] {
  const named = request?.result ?? '';
  const path = (isAbsolute(named) ? relative(root, named) : named).replaceAll('\\', '/');
  if (/^\/|^[a-z]:|\0/i.test(path) || path.split('/').includes('..')) return [];
  const fromRoot = posix.normalize(path);
  const beside = posix.join(posix.dirname(file), path);
  if (isAbsolute(named)) return [fromRoot];
  return fromRoot.includes('/') ? [fromRoot, beside] : [beside, fromRoot];
}
