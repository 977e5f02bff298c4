/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** How often each value occurs. */
export function countEach<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The distinct values that make up at least `share` of all, the most frequent first. */
export function commonest<T>(values: readonly T[], share = 0): T[] {
  return [...countEach(values)]
    .filter(([, count]) => count >= share * values.length)
    .sort(([, a], [, b]) => b - a)
    .map(([value]) => value);
}

/** The first item with each key. */
export function distinctBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].flatMap((group) => group.slice(0, 1));
}

/** The last item with each key, in the place of the first. */
export function lastOfEach<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** The items that are left when each of `others` has cancelled one with the same key. */
export function surplus<T>(items: readonly T[], others: readonly T[], keyOf: (item: T) => unknown): T[] {
  const spare = countEach(others.map(keyOf));
  return items.filter((item) => {
    const key = keyOf(item);
    const count = spare.get(key) ?? 0;
    spare.set(key, count - 1);
    return count <= 0;
  });
}

/** As many as fit in the room, in their order. Later ones have first call on it, and one too large is passed over. */
export function lastThatFit<T>(items: readonly T[], room: number, sizeOf: (item: T) => number): T[] {
  let left = room;
  const fitting = items.toReversed().filter((item) => {
    const size = sizeOf(item);
    if (size > left) return false;
    left -= size;
    return true;
  });
  return fitting.reverse();
}
