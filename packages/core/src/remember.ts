import type { Repository } from './repository.ts';

/**
 * The same repository for one short reading, in which each question is put to git once. That saves
 * time, and all parts of the reading agree on where a ref is. It does not see later writes.
 */
export function remembering(repository: Repository): Repository {
  const { reader } = repository;
  const answers = new Map<string, Promise<unknown>>();

  function recall<T>(question: string, ask: () => Promise<T>): Promise<T> {
    const answer = answers.get(question) ?? ask();
    answers.set(question, answer);
    return answer as Promise<T>;
  }

  return {
    ...repository,
    recall,
    currentBranch: () => recall('branch', reader.currentBranch),
    resolveCommit: (revision) => recall(`commit ${revision}`, () => reader.resolveCommit(revision)),
  };
}
