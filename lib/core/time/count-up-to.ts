/** How many of the items, which are in order of time, are at or before `timeS`. */
export function countUpTo<Item>(items: ArrayLike<Item>, timeS: number, timeOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeOf(items[middle]) <= timeS) low = middle + 1;
    else high = middle;
  }
  return low;
}
