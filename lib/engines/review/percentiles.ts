/** Reorders `order` from `from` to before `to`, so that no key before place `nth` is larger, and none after it smaller. */
export function selectNth(order: Int32Array, keys: Float32Array, from: number, to: number, nth: number): void {
  for (let low = from, high = to - 1; low < high; ) {
    const pivot = keys[order[(low + high) >> 1]];
    let left = low;
    let right = high;
    while (left <= right) {
      while (keys[order[left]] < pivot) left++;
      while (keys[order[right]] > pivot) right--;
      if (left > right) break;
      const swapped = order[left];
      order[left++] = order[right];
      order[right--] = swapped;
    }
    if (nth <= right) high = right;
    else if (nth >= left) low = left;
    else return;
  }
}

/** The places of the values that are not NaN. */
export function knownRows(values: Float32Array): Int32Array {
  const rows = new Int32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) rows[count++] = row;
  return rows.subarray(0, count);
}

/** With fewer, leaving out both ends would leave one value or none. */
const FEWEST_TO_TRIM = 4;

/**
 * Of the known values, by nearest rank, but not the very least or most: in a small fleet that is the outlier itself.
 * `shares` ascend. NaN if there are fewer than `least`.
 */
export function percentiles(values: Float32Array, shares: readonly number[], least = 1): number[] {
  const rows = knownRows(values);
  if (rows.length < least) return shares.map(() => Number.NaN);
  const [last, leftOut] = [rows.length - 1, rows.length >= FEWEST_TO_TRIM ? 1 : 0];
  let from = 0;
  return shares.map((share) => {
    const nth = Math.max(leftOut, Math.min(Math.round(share * last), last - leftOut));
    selectNth(rows, values, from, rows.length, nth);
    from = nth;
    return values[rows[nth]];
  });
}
