// The configs that the target has had, and the commit at which its audit starts.
import { git, type Repository } from '@ship-gate/core';
import { CONFIG_FILE, type Config } from '../config/config.ts';
import { loadReadableConfig } from '../config/load-config.ts';
import { type Rules, rulesOfPolicy } from '../decision/rules.ts';
import type { Graph } from './graph.ts';

/** The first commit on a first-parent line whose config says `audit: true`. */
interface AuditStart {
  commit: string;
  /** Where it is a merge that has this from another parent: that parent's rules, and its start. */
  merged?: { firstParent: string; rules: Rules; start: AuditStart };
}

export interface PastRules {
  findStart(): Promise<AuditStart | undefined>;
  /** The rules at a commit of that line. Undefined where its config cannot be read. */
  at(graph: Graph, commit: string): Promise<Rules | undefined>;
  /** Whether any config of that line lists a key. */
  hasListed(key: string): Promise<boolean>;
}

export function pastRules(repository: Repository, target: string): PastRules {
  let edits: Promise<string[]> | undefined;
  const configs = new Map<string, Config | undefined>();

  /** The commits of the line that change the config, newest first. */
  function listEdits(): Promise<string[]> {
    const args = ['rev-list', '--first-parent', target, '--', `:(top)${CONFIG_FILE}`];
    edits ??= git(repository, args).then((output) => String(output).match(/\w+/g) ?? []);
    return edits;
  }

  // A typo that was mended long ago must not shut the gate for good.
  async function configAt(commit: string): Promise<Config | undefined> {
    if (!configs.has(commit)) configs.set(commit, await loadReadableConfig(repository, commit));
    return configs.get(commit);
  }

  async function mergedInto(merge: string): Promise<AuditStart['merged']> {
    const parents = String(await git(repository, ['rev-parse', `${merge}^@`])).match(/\w+/g);
    const [firstParent = '', ...others] = parents ?? [];
    for (const commit of others) {
      const config = await configAt(commit);
      const start = config?.audit && (await pastRules(repository, commit).findStart());
      if (start)
        return { firstParent, rules: rulesOfPolicy(config, { revision: commit, commit }), start };
    }
    return undefined;
  }

  return {
    async findStart() {
      const oldestFirst = (await listEdits()).toReversed();
      for (const commit of oldestFirst)
        if ((await configAt(commit))?.audit) return { commit, merged: await mergedInto(commit) };
      return undefined;
    },
    async hasListed(key) {
      for (const commit of await listEdits())
        if ((await configAt(commit))?.signers.some((signer) => signer.key === key)) return true;
      return false;
    },
    async at(graph, commit) {
      const depth = graph.depthOf(commit);
      const edit = (await listEdits()).find((other) => graph.depthOf(other) >= depth);
      const config = edit && (await configAt(edit));
      return config ? rulesOfPolicy(config, { revision: commit, commit }) : undefined;
    },
  };
}

/** The commit that turned the audit on, behind any merges that brought it to the line of `tip`. */
export async function findFirstStart(
  repository: Repository,
  tip: string,
): Promise<string | undefined> {
  let start = await pastRules(repository, tip).findStart();
  while (start?.merged) start = start.merged.start;
  return start?.commit;
}
