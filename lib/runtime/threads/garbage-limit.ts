import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const MOST_GARBAGE_BYTES = 16 * 2 ** 20;

let collect: (() => void) | undefined;
/** Since the last collection, which frees typed arrays only a moment after it ends. */
let leastBytes = Number.POSITIVE_INFINITY;

/**
 * Collects this thread's garbage if it has piled up. V8 waits for 64 MB of dead typed arrays in each thread, and the
 * allocator then keeps that room. It pauses the thread for 5 to 50 ms, by the number of its objects.
 */
export function limitGarbage(): void {
  const old = getHeapSpaceStatistics().find((space) => space.space_name === "old_space");
  const bytes = (old?.space_used_size ?? 0) + getHeapStatistics().external_memory;
  leastBytes = Math.min(leastBytes, bytes);
  if (bytes - leastBytes < MOST_GARBAGE_BYTES) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  collect();
  leastBytes = bytes;
}
