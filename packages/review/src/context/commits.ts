import { git, type Repository } from '@ship-gate/core';

export interface CommitOnTheWay {
  id: string;
  parents: string[];
  message: string;
}

/** The commits after `from` up to `tip`, parents first. `limits` are further words for `git rev-list`. */
export async function listCommits(
  repository: Repository,
  from: string | undefined,
  tip: string | undefined,
  limits: readonly string[],
): Promise<CommitOnTheWay[]> {
  if (!tip || tip === from) return [];
  const range = [tip, ...(from ? [`^${from}`] : []), ...limits];
  const format = ['--topo-order', '--reverse', '--encoding=UTF-8', '--format=%H %P%n%B%x00'];
  const output = await git(repository, ['rev-list', ...format, ...range, '--']);
  return output
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((record) => {
      // The first line is git's own, and repeats the id.
      const [, ids = '', ...message] = record.trimStart().split('\n');
      const [id = '', ...parents] = ids.trim().split(' ');
      return { id, parents, message: message.join('\n').trim() };
    });
}
