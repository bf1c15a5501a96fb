const originMs = performance.timeOrigin;

/** Milliseconds since 1970 on a clock that never steps: the wall time at start, plus monotonic time since. */
export function nowMs(): number {
  return originMs + performance.now();
}
