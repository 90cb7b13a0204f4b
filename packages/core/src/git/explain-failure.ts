import { join } from 'node:path';
import { ShipGateError } from '../error.ts';
import { makeFix } from '../fix.ts';
import { displayRawPath } from '../path.ts';
import type { Location } from '../reader.ts';
import { parseIndex } from './output.ts';
import { git, type Where } from './run.ts';
import type { TemporaryIndex } from './temporary-index.ts';

const NOT_FETCHED = /could not fetch ([0-9a-f]+) from promisor remote/;
const LACKS_OBJECT = /promisor remote|unable to read|could not read|gave no answer/i;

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

/** We fetch nothing by ourselves, so in a partial clone git fails on the first old file that it lacks. */
export async function explainPartialClone(
  cause: ShipGateError,
  where: Where,
): Promise<ShipGateError> {
  if (cause.code === 'git-failed' && !LACKS_OBJECT.test(cause.message)) return cause;
  const query = ['config', '--bool', '--get-regexp', '^remote\\..*\\.promisor$'];
  const settings = String(await git(where, query, { okExitCodes: [1] }));
  const remote = /^remote\.(\S+)\.promisor true$/m.exec(settings)?.[1];
  if (!remote) return cause;
  const fix = makeFix([['git', 'fetch', '--refetch', '--no-filter', '--', remote]]);
  const message = 'This partial clone lacks old files that are needed here. Fetch them.';
  return new ShipGateError('missing-object', message, { fix, cause });
}
