import type { Repository } from '@ship-gate/core';
import type { Rules } from '../decision/rules.ts';
import { findInCommit, readEntries } from '../files/commit.ts';
import { decodeText, MEGABYTE } from '../files/text.ts';
import { Contents } from './contents.ts';
import type { Graph } from './graph.ts';
import { Merges } from './merges.ts';
import type { Receipts } from './receipts.ts';

/** Everything that the rules on steps may look at. They read nothing else. */
export interface Evidence {
  graph: Graph;
  contents: Contents;
  merges: Merges;
  readBlobs: Repository['readBlobs'];
  /** The text of a commit's file, if it has that. */
  readFile: (commit: string, path: string) => Promise<string | undefined>;
  receipts: Receipts;
  /** The rules of today. */
  rules: Rules;
  /** In an audit, the rules that the target had at a commit of its line. */
  rulesAt?: (commit: string) => Promise<Rules | undefined>;
  /** Under a policy, the command agents whose program the subject changes. */
  editedAgents?: readonly string[];
}

export async function withEvidence<Value>(
  repository: Repository,
  given: Omit<Evidence, 'contents' | 'merges' | 'readBlobs' | 'readFile'>,
  use: (evidence: Evidence) => Promise<Value>,
): Promise<Value> {
  const contents = new Contents(repository, given.graph);
  const merges = new Merges(repository, contents.madeTrees);
  const readFile: Evidence['readFile'] = async (commit, path) => {
    const entry = await findInCommit(repository, commit, path);
    const [bytes] = entry ? await readEntries(repository, [entry], 100 * MEGABYTE) : [];
    return bytes && decodeText(bytes);
  };
  try {
    await given.receipts.expect(await contents.trees());
    return await use({ ...given, contents, merges, readBlobs: repository.readBlobs, readFile });
  } finally {
    await merges.close();
  }
}
