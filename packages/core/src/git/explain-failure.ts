import { join } from 'node:path';
import { ShipGateError } from '../error.ts';
import { makeFix } from '../fix.ts';
import { displayRawPath } from '../path.ts';
import type { Location } from '../reader.ts';
import { parseIndex } from './output.ts';
import type { TemporaryIndex } from './temporary-index.ts';

const NOT_FETCHED = /could not fetch ([0-9a-f]+) from promisor remote/;

/** What git said about a temporary index, in terms of the user's own files. */
export async function explainFailure(
  cause: ShipGateError,
  { root, gitDir }: Location,
  { run, scratch }: TemporaryIndex,
): Promise<ShipGateError> {
  const id = NOT_FETCHED.exec(cause.message)?.[1];
  if (id) {
    // Git reads the ignore and attribute files that a sparse checkout leaves out from its objects.
    const entries = parseIndex((await run(['ls-files', '-z', '--stage'])).stdout);
    const name = displayRawPath(entries.find((entry) => entry.id === id)?.path ?? id);
    const fix = makeFix([['git', 'cat-file', '-t', id]], { folder: root });
    const message = `Git needs ${name}, which this partial clone has not fetched. Fetch it.`;
    return new ShipGateError(cause.code, message, { fix, cause });
  }
  const index = join(gitDir, 'index');
  const message = cause.message
    .replaceAll(join(scratch, 'index'), () => index)
    .replace('index file corrupt', (said) => `${index}: ${said}`);
  return new ShipGateError(cause.code, message, { cause });
}
