import { type HeightMap, WHITE } from "./height-map.ts";

/** A square grid of heights as a height map, with the heights of black and white. NaN is a gap. Unset if all is one. */
export function quantiseHeights(heightsM: Float32Array): { map: HeightMap; lowM: number; highM: number } | undefined {
  const side = Math.sqrt(heightsM.length);
  const gaps = Uint8Array.from(heightsM, (heightM) => Number(!Number.isFinite(heightM)));
  const knownM = heightsM.filter(Number.isFinite);
  if (knownM.length === 0) return undefined;
  const lowM = Math.floor(knownM.reduce((a, b) => Math.min(a, b)));
  const highM = Math.floor(knownM.reduce((a, b) => Math.max(a, b))) + 1;
  const levels = Uint16Array.from(heightsM, (heightM) => Math.round((WHITE * (heightM - lowM)) / (highM - lowM)));
  const map = { columns: side, rows: side, levels, ...(gaps.includes(1) && { gaps }) };
  fillGaps(map);
  return { map, lowM, highM };
}

/** Gives each gap the level of the nearest known pixel, breadth first, so that no cliff is drawn or flown at its rim. */
function fillGaps({ columns, levels, gaps }: HeightMap): void {
  if (!gaps) return;
  const isEmpty = gaps.slice();
  const queue = [...levels.keys()].filter((at) => gaps[at] === 0);
  for (const from of queue) {
    const column = from % columns;
    for (const to of [
      from - columns,
      from + columns,
      column > 0 ? from - 1 : -1,
      column < columns - 1 ? from + 1 : -1,
    ]) {
      if (to < 0 || isEmpty[to] !== 1) continue;
      isEmpty[to] = 0;
      levels[to] = levels[from];
      queue.push(to);
    }
  }
}
