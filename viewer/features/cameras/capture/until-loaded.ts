import { CaptureError } from "./capture-error.ts";

/** A tileset gives up sooner by itself. This is for a file whose download hangs. */
const LOADED_WITHIN_MS = 90_000;

/** Waits for scenery, but not past a cancellation, and not for ever. */
export async function untilLoaded<Value>(loading: Promise<Value>, signal: AbortSignal): Promise<Value> {
  signal.throwIfAborted();
  const over = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const givenUp = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
    timer = setTimeout(() => reject(new CaptureError("scenery")), LOADED_WITHIN_MS);
  });
  try {
    return await Promise.race([loading, givenUp]);
  } finally {
    over.abort();
    clearTimeout(timer);
  }
}
