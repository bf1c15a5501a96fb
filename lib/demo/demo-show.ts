import type { ShowSource } from "../sending/show-source.ts";

const DURATION_S = 120;

/** A turning globe with bands of colour. */
export function createDemoShow(drones: number): ShowSource {
  const radiusM = 1.3 * Math.sqrt(drones);
  return {
    ids: Uint16Array.from({ length: drones }, (_, id) => id),
    durationS: DURATION_S,
    sample(timeS, positionsM, colors) {
      const turn = (2 * Math.PI * timeS) / DURATION_S;
      for (let i = 0; i < drones; i++) {
        const up = 1 - (2 * i + 1) / drones;
        const ringM = radiusM * Math.sqrt(1 - up * up);
        positionsM[i * 3] = ringM * Math.cos(i * 2.399963 + turn);
        positionsM[i * 3 + 1] = ringM * Math.sin(i * 2.399963 + turn);
        positionsM[i * 3 + 2] = 10 + radiusM * (1 + up);
        for (let part = 0; part < 3; part++) colors[i * 4 + part] = 128 + 127 * Math.sin(3 * up + 20 * turn + 2 * part);
        colors[i * 4 + 3] = 255;
      }
    },
  };
}
