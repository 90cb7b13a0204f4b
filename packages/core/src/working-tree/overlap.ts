/**
 * Calls `work` for each item, `width` at a time. The outcome is that of a plain loop: results in
 * order, or the error of the first item that fails. No call is still running when it ends.
 */
export async function overlap<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const calls: Promise<Result>[] = [];
  let hasFailed = false;

  async function lane(): Promise<void> {
    while (!hasFailed && calls.length < items.length) {
      const call = work(items[calls.length] as Item);
      calls.push(call);
      await call.catch(() => {
        hasFailed = true;
      });
    }
  }

  await Promise.all(Array.from({ length: width }, lane));
  const results: Result[] = [];
  for (const call of calls) results.push(await call);
  return results;
}
