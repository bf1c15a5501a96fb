import type { LimitedStretch, PreviewPath } from "#contract/api/flight-path-schemas.ts";
import type { Span } from "#core/charts/chart-geometry.ts";

/** Of all the values, widened about its middle to at least `leastSize`. */
export function spanOf(lists: number[][], leastSize: number): Span {
  const values = lists.flat();
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const spare = Math.max(0, leastSize - (most - least)) / 2;
  return [least - spare, most + spare];
}

export function lengthText(lengthM: number): string {
  const [value, unit] = Math.abs(lengthM) >= 1000 ? [lengthM / 1000, "km"] : [lengthM, "m"];
  return `${Number(value.toFixed(2))} ${unit}`.replace("-", "−");
}

/** The part of a timed path that a stretch covers, cut at its very ends. */
export function partOf(path: PreviewPath, { startS, endS }: Pick<LimitedStretch, "startS" | "endS">): PreviewPath {
  const timesS = path.timesS ?? [];
  const at = (values: number[], timeS: number): number => {
    const next = timesS.findIndex((each) => each >= timeS);
    if (next <= 0) return values[next === 0 ? 0 : values.length - 1];
    const share = (timeS - timesS[next - 1]) / (timesS[next] - timesS[next - 1]);
    return values[next - 1] + (values[next] - values[next - 1]) * share;
  };
  const cut = (values: number[]): number[] => [
    at(values, startS),
    ...values.filter((_, index) => timesS[index] > startS && timesS[index] < endS),
    at(values, endS),
  ];
  const { northM, eastM, upM, alongM } = path;
  return { northM: cut(northM), eastM: cut(eastM), upM: cut(upM), alongM: cut(alongM), timesS: cut(timesS) };
}
