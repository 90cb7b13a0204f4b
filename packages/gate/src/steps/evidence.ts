import type { Repository } from '@ship-gate/core';
import type { Rules } from '../decision/rules.ts';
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
  given: Omit<Evidence, 'contents' | 'merges' | 'readBlobs'>,
  use: (evidence: Evidence) => Promise<Value>,
): Promise<Value> {
  const contents = new Contents(repository, given.graph);
  const merges = new Merges(repository, contents.madeTrees);
  try {
    await given.receipts.expect(await contents.trees());
    return await use({ ...given, contents, merges, readBlobs: repository.readBlobs });
  } finally {
    await merges.close();
  }
}
