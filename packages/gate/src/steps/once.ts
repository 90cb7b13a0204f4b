/** `find`, which runs once for each commit. */
export function once<Value>(find: (commit: string) => Value): (commit: string) => Value {
  const known = new Map<string, Value>();
  return (commit) => {
    const value = known.get(commit) ?? find(commit);
    known.set(commit, value);
    return value;
  };
}
