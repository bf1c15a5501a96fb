import { countUpTo } from "#core/time/count-up-to.ts";
import { POSITION_GAP_MS } from "#formats/onboard-logs/log/onboard-log.ts";

/** Between its neighbours. NaN outside the series, and in a gap. */
export function interpolated(timesMs: Float64Array, values: ArrayLike<number>, timeMs: number): number {
  const after = countUpTo(timesMs, timeMs, (each) => each);
  if (timesMs[after - 1] === timeMs) return values[after - 1];
  const stepMs = timesMs[after] - timesMs[after - 1];
  if (!(stepMs <= POSITION_GAP_MS)) return Number.NaN;
  return values[after - 1] + ((values[after] - values[after - 1]) * (timeMs - timesMs[after - 1])) / stepMs;
}

/** The last value, unless it is too old. */
export function latest(timesMs: Float64Array, values: ArrayLike<number>, timeMs: number): number | undefined {
  const row = countUpTo(timesMs, timeMs, (each) => each) - 1;
  return timeMs - timesMs[row] <= POSITION_GAP_MS ? values[row] : undefined;
}
