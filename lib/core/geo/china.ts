import type { LatLon } from "./web-mercator.ts";

/** Longitude and latitude, a little outside the border and the coast. Only whether a question is asked depends on it. */
// biome-ignore format: a table
const OUTLINE = [
  [73.3, 39.6], [74.5, 40.9], [79.8, 42.6], [79.7, 45.2], [82.7, 47.5], [86.8, 49.4], [88.3, 49.2], [91.3, 46.8],
  [95.6, 44.6], [96.8, 43], [105, 42.2], [111, 43.9], [111.3, 45.3], [116, 46.3], [115.3, 48.2], [116.6, 50.1],
  [119, 50.5], [120.6, 53.5], [123.6, 53.8], [126.3, 52.9], [128, 50], [131, 49], [131.3, 48], [135.3, 48.6],
  [133.3, 44.9], [131.5, 44.6], [131.4, 42.7], [128.4, 41.2], [126.7, 40.9], [124.5, 39.6], [123, 37], [123.2, 30],
  [119.8, 24.8], [117.5, 22.8], [111.6, 19.3], [109.8, 17.9], [108.3, 18.3], [108, 21.2], [106.5, 21.9], [105.3, 22.9],
  [102.2, 22.2], [101.8, 20.9], [99, 21.9], [97.3, 23.8], [97.9, 27.2], [96, 28.2], [91.8, 27.4], [88.8, 27.1],
  [85.8, 27.7], [81, 29.8], [78.2, 31.3], [77.8, 35.1], [74.3, 36.8],
];

/** Whether maps of the place may be drawn in GCJ-02. The usual rectangle would take in Seoul, Delhi and Hanoi. */
export function isInChina({ latitude, longitude }: LatLon): boolean {
  const crossings = OUTLINE.filter(([x, y], at) => {
    const [nextX, nextY] = OUTLINE[(at + 1) % OUTLINE.length];
    return y > latitude !== nextY > latitude && longitude < x + ((latitude - y) * (nextX - x)) / (nextY - y);
  });
  return crossings.length % 2 === 1;
}
