/** Splits `items`, in order, into groups that each weigh at most `limit`, or hold one item. */
export function pack<Item>(
  items: readonly Item[],
  weigh: (item: Item) => number,
  limit: number,
): Item[][] {
  const groups: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const weight = weigh(item);
    if (weight > room || groups.length === 0) {
      groups.push([]);
      room = limit;
    }
    groups.at(-1)?.push(item);
    room -= weight;
  }
  return groups;
}
