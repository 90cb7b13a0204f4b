import type { Repository } from './repository.ts';

/**
 * The same repository for one short reading, in which each ref and folder is asked for once.
 * That saves starting git, and all parts of the reading agree on where HEAD is.
 */
export function remembering(repository: Repository): Repository {
  const { reader, currentBranch, resolveCommit } = repository;
  return {
    ...repository,
    currentBranch: once(currentBranch),
    resolveCommit: once(resolveCommit),
    reader: { ...reader, listFolder: once(reader.listFolder) },
  };
}

function once<Args extends string[], Value>(
  ask: (...args: Args) => Value,
): (...args: Args) => Value {
  const answers = new Map<string, Value>();
  return (...args) => {
    const key = args.join('\0');
    const answer = answers.get(key) ?? ask(...args);
    answers.set(key, answer);
    return answer;
  };
}
