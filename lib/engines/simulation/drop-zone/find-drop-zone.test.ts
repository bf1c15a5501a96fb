import { expect, test } from "vitest";
import { AIRFRAME_NAMES, STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { WHITE } from "#model/terrain/height-map.ts";
import { AIRFRAMES, dragPerM } from "../airframes.ts";
import { seededShare, Weather } from "../weather.ts";
import { findDropZone } from "./find-drop-zone.ts";

const playerOf = (pathM) => ({
  ...{ ids: Uint16Array.of(7), durationS: 20 },
  sample: (timeS) => ({ positionsCm: Float32Array.from(pathM(timeS), (m) => m * 100) }),
});

/** A turned map, 640 m wide, whose heights are given by pixel from its middle. */
function groundOf(heightM) {
  const levels = new Uint16Array(129 * 129).map(
    (_, at) => ((heightM((at % 129) - 64, Math.floor(at / 129) - 64) + 200) / 400) * WHITE,
  );
  const placement = { centreCm: { x: 500, y: -900 }, widthM: 640, bearingDeg: 30, lowM: -200, highM: 200 };
  return { terrain: new HeightField({ columns: 129, rows: 129, levels }, placement), models: [] };
}
const HILLS = groundOf((right, down) => 12 * Math.sin(right / 3) + 10 * Math.tanh(down / 2) - 10);

test.each([...AIRFRAME_NAMES.map((airframe) => [airframe, "level ground", undefined]), ["outdoor", "hills", HILLS]])(
  "falls of the %s airframe on %s land in the zone, and span much of it",
  async (airframe, _, ground) => {
    const pathM = (timeS) => [15 * Math.cos(timeS / 3), 15 * Math.sin(timeS / 3), 30 + 2 * timeS];
    const conditions = { ...STILL_AIR, airframe, windMps: 6, gustMps: 4, windFromDeg: 200 };
    const { grid } = await findDropZone(playerOf(pathM), { conditions, fences: [], ground });
    const [cells, wind, rows] = [Buffer.from(grid.cells, "base64"), new Float64Array(3), []];
    for (let seed = 0; seed < 100; seed++) {
      const weather = new Weather({ ...conditions, seed });
      let timeS = 20 * seededShare(seed, 0, 0, 0);
      const at = pathM(timeS);
      const velocity = pathM(timeS + 0.001).map((m, axis) => (m - at[axis]) * 1000);
      const heightM = () => at[2] - (ground?.terrain.heightCm(at[0] * 100, at[1] * 100) ?? 0) / 100;
      for (; heightM() > 0; timeS += 0.01) {
        weather.windAt(at[0], at[1], heightM(), timeS, wind);
        const air = velocity.map((mps, axis) => mps - wind[axis]);
        const drag = dragPerM(AIRFRAMES[airframe]) * Math.hypot(...air);
        for (const axis of [0, 1, 2]) {
          velocity[axis] -= (drag * air[axis] + (axis === 2 ? GRAVITY_MPS2 : 0)) * 0.01;
          at[axis] += velocity[axis] * 0.01;
        }
      }
      const [row, column] = ["x", "y"].map((name, axis) =>
        Math.floor((at[axis] * 100 - grid.cornerCm[name]) / grid.cellCm),
      );
      expect(column >= 0 && column < grid.columns && cells[row * grid.columns + column]).toBe(1);
      rows.push(row);
    }
    expect(Math.max(...rows) - Math.min(...rows)).toBeGreaterThan(grid.rows / 2);
  },
);

test("a far peak and a far valley hardly enlarge the zone", async () => {
  const options = { conditions: { ...STILL_AIR, windMps: 8 }, fences: [] };
  const hover = playerOf(() => [0, 0, 50]);
  const ground = groundOf((right) => (Math.abs(right) > 40 ? 200 * Math.sign(right) : 0));
  const level = await findDropZone(hover, options);
  const { areaM2 } = await findDropZone(hover, { ...options, ground });
  expect(areaM2).toBeGreaterThanOrEqual(level.areaM2);
  expect(areaM2).toBeLessThan(1.5 * level.areaM2);
});

test("a west wind carries a drone east, onto a fence thinner than a cell", async () => {
  const pointsCm = [
    [-900, 1001],
    [900, 1001],
    [900, 1002],
    [-900, 1002],
  ].map(([x, y]) => ({ x, y }));
  const fences = [{ name: "Wire", kind: "keepOut", pointsCm, floorM: 80, ceilingM: 90 }];
  const zoneIn = (windFromDeg) =>
    findDropZone(
      playerOf(() => [0, 0, 50]),
      { conditions: { ...STILL_AIR, windMps: 5, gustMps: 4, windFromDeg }, fences },
    );
  expect((await zoneIn(270)).breaches).toMatchObject([{ name: "Wire", droneId: 7, droneCount: 1 }]);
  expect((await zoneIn(90)).passed).toBe(true);
});

test("a zone that reaches past the terrain says so", async () => {
  const options = { conditions: STILL_AIR, fences: [], ground: groundOf(() => 0) };
  const codesAt = async (eastM) =>
    (
      await findDropZone(
        playerOf(() => [0, eastM, 30]),
        options,
      )
    ).notes.map(({ code }) => code);
  expect(await codesAt(0)).toEqual(["dropZoneUnfenced"]);
  expect(await codesAt(500)).toContain("dropZoneBeyondTerrain");
});
