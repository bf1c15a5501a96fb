/** The most drones whose attitudes one station may watch. */
export const MOST_WATCHED_ATTITUDES = 256;

/** An id's place among the first `count` of ascending ids, or −1. */
export function rowOf(id: number, ids: Uint16Array, count = ids.length): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low < count && ids[low] === id ? low : -1;
}
