import { describe, expect, test } from "vitest";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { readShow } from "#formats/import/read-show.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { box, check, drone, line, sampled } from "#kit/curve-checks.ts";
import { showOf } from "#kit/curves.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { SMOOTH } from "#model/curves/segment.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { WHITE } from "#model/terrain/height-map.ts";

/** 100 m square, from one height in the west to another in the east. */
const slope = (lowM, highM) =>
  new HeightField(
    { columns: 2, rows: 2, levels: Uint16Array.of(0, WHITE, 0, WHITE) },
    { centreCm: { x: 0, y: 0 }, widthM: 100, bearingDeg: 0, lowM, highM },
  );

function swarm(count, timesS, valueAt, interpolation = 0) {
  const packer = new SectionPacker();
  for (let id = 0; id < count; id++) {
    const builder = packer.beginSection(id);
    for (let axis = 0; axis < 3; axis++) {
      for (const [key, timeS] of timesS.entries()) builder.addKey(axis, timeS, valueAt(id, axis, key), interpolation);
    }
  }
  return { name: "Swarm", cues: [], tracks: [{ name: "All", sections: packer.finish() }] };
}

describe("distance", () => {
  test("two drones that cross 0.8 m apart between 4 Hz samples are caught", () => {
    const east = sampled(4, 4, (timeS) => 1000 * (timeS - 2.125));
    const west = sampled(4, 4, (timeS) => -1000 * (timeS - 2.125));
    const { findings } = check(showOf([drone(7, 0, east, 1000), drone(3, 80, west, 1000)]), { minDistanceM: 1 });
    expect(findings).toMatchObject([{ kind: "distance", droneIds: [3, 7], timeS: 2.125, value: 0.8, limit: 1 }]);
    expect(findings[0].positionCm).toEqual({ x: 40, y: 0, z: 1000 });
    expect(findings[0].startS).toBeCloseTo(2.095, 3);
    expect(findings[0].endS).toBeCloseTo(2.155, 3);
  });

  test("a parked 1 m grid is quiet, and an airborne pair at 1.8 m is one finding from start to end", () => {
    const grid = Array.from({ length: 400 }, (_, id) => drone(id, (id % 20) * 100, Math.floor(id / 20) * 100, 0));
    const result = check(showOf([...grid, drone(500, 0, 0, line(900, 900, 60)), drone(501, 180, 0, 900)]));
    expect(result.findings).toMatchObject([{ droneIds: [500, 501], value: 1.8, startS: 0, endS: 60 }]);
    expect(new Set(result.charts.distance)).toEqual(new Set([1.8]));
  });

  test.each([100, 0, -2000])("two drones that meet head-on at a height of %i cm are found", (upCm) => {
    const { findings } = check(showOf([drone(0, line(-900, 900), 0, upCm), drone(1, line(900, -900), 100, upCm)]));
    expect(findings).toMatchObject([{ kind: "distance", timeS: 5, value: 1 }]);
  });

  test("a vertical take-off beside a drone is exempt until both have left the ground", () => {
    const rising = drone(1, 100, 0, line(0, 1000));
    expect(check(showOf([drone(0, 0, 0, 100), rising])).verdict).toBe("passed");
    const { findings } = check(showOf([drone(0, 0, 0, line(0, 500)), rising]));
    expect(findings).toMatchObject([{ startS: 5, timeS: 5, value: 2.6926 }]);
  });

  test("a landing on a parked drone is found, unless the limit allows the gap", () => {
    const show = showOf([drone(0, 0, 0, 0), drone(1, 30, 0, line(1000, 0))]);
    expect(check(show).findings).toMatchObject([{ kind: "distance", value: 0.3 }]);
    expect(check(show, { minDistanceM: 0.25 }).verdict).toBe("passed");
  });

  test("the ground is the terrain where there is one", () => {
    const gridAt = (upCm) => showOf([drone(0, 0, 0, upCm), drone(1, 100, 0, upCm)]);
    expect(check(gridAt(1200)).counts.distance).toBe(1);
    expect(check(gridAt(1200), {}, { terrain: slope(12, 12) }).verdict).toBe("passed");
    expect(check(gridAt(0), {}, { terrain: slope(-12, -12) }).counts.distance).toBe(1);
  });

  test("the closest pair is true far above the limit, in a day-long show", () => {
    const result = check(showOf([drone(0, line(-1e6, 1e6, 86_400), 0, 900), drone(1, 0, 50_000, 900)]));
    expect(result.passed).toBe(true);
    expect(result.extremes.distance).toEqual({ value: 500, timeS: 43_200, droneIds: [0, 1] });
    expect(result.charts.distance).toHaveLength(480);
  });

  test("15,000 drones on one point are one finding", () => {
    const result = check(swarm(15_000, [0, 600], () => 1000));
    expect(result.findings).toMatchObject([{ droneCount: 15_000, value: 0, startS: 0, endS: 600 }]);
    expect(result.findings[0].droneIds).toHaveLength(1000);
    expect(result.warnings).toEqual([expect.stringContaining("crowd")]);
  });

  test("a pair away from a cluster is still reported", () => {
    const result = check(swarm(102, [0, 1], (id, axis) => 1000 + (axis === 0 && id >= 100 ? id * 100 : 0)));
    expect(result.findings).toMatchObject([{ droneCount: 100 }, { droneIds: [100, 101], value: 1 }]);
  });
});

describe("a drone by itself", () => {
  test("a step is a speed finding, and passes through nothing on its way", () => {
    const show = showOf([
      drone(
        0,
        [
          [0, -1000, "step"],
          [5, 1000],
        ],
        0,
        900,
      ),
      drone(1, 0, 0, 900),
    ]);
    const { counts, findings } = check(show, { fences: [box("keepOut", 400, 500, -500, 500)] });
    expect(counts).toMatchObject({ speed: 1, distance: 0, fence: 0 });
    expect(findings[0]).toMatchObject({ kind: "speed", timeS: 5, value: 610 });
  });

  test("a fence a centimetre thick is found between two keys", () => {
    const show = showOf([
      drone(
        0,
        [
          [0, -2000, "smooth"],
          [20, 2000],
        ],
        line(0, 900, 20),
        900,
      ),
    ]);
    const { findings } = check(show, {
      fences: [box("keepIn", -9e3, 9e3, -9e3, 9e3), box("keepOut", 0, 1, -5e3, 5e3)],
    });
    expect(findings).toMatchObject([{ kind: "fence", fence: 1, startS: 10 }]);
  });

  test("values exactly at their limits pass, also once the show is turned", () => {
    const show = showOf([0, 1].map((id) => drone(id, line(0, 10_000), id * 300, line(13_000, 15_000))));
    expect(check(show, {}, { motion: { turnDeg: 33, shiftCm: [7, 9, 0] } })).toMatchObject({
      passed: true,
      warnings: [],
    });
  });

  test("samples rounded to a centimetre pass at the limit, and fail 1% over it", () => {
    const climbAt = (cmPerS) =>
      showOf([
        drone(
          0,
          0,
          0,
          sampled(30, 10, (timeS) => Math.round(timeS * cmPerS)),
        ),
      ]);
    expect(check(climbAt(200))).toMatchObject({ passed: true, warnings: [expect.stringContaining("rounding")] });
    expect(check(climbAt(202)).counts.climb).toBe(1);
  });

  test("the floor is 1 m under the ground or the lowest take-off point, unless it is set", () => {
    const sinking = drone(0, 0, 0, line(0, -2000, 20));
    expect(check(showOf([sinking])).findings).toMatchObject([
      { kind: "floor", value: -20, limit: -1, startS: expect.closeTo(1, 2) },
    ]);
    expect(check(showOf([sinking]), { minAltitudeM: -25 }).verdict).toBe("passed");
    expect(check(showOf([sinking, drone(1, 900, 0, -1950)]))).toMatchObject({ verdict: "passed", floorM: -20.5 });
  });

  test("a level flight into a hill is too low", () => {
    const show = showOf([drone(0, 0, line(-2500, 2500), 1000)]);
    const { findings } = check(show, {}, { terrain: slope(0, 20) });
    expect(findings).toMatchObject([{ kind: "floor", value: -10, startS: expect.closeTo(5.5, 1) }]);
  });

  test("past the terrain's edge, the floor is measured from the edge's height", () => {
    const leaving = (upCm: number) => showOf([drone(0, 0, line(4000, 9000), upCm)]);
    expect(check(leaving(-1000), {}, { terrain: slope(-30, -30) }).counts.floor).toBe(0);
    expect(check(leaving(3500), { minAltitudeM: 10 }, { terrain: slope(30, 30) }).findings).toMatchObject([
      { kind: "floor", value: 5, endS: expect.closeTo(10, 1) },
    ]);
  });

  test("a flight past the terrain's edge, or over a gap in it, is incomplete", () => {
    const flight = (toCm) => showOf([drone(0, 0, 0, 900), drone(1, 1000, line(-4000, toCm), 900)]);
    const beyond = { verdict: "incomplete", unchecked: [{ code: "beyondTerrain", droneIds: [1] }] };
    expect(check(flight(4900), {}, { terrain: slope(0, 0) }).verdict).toBe("passed");
    expect(check(flight(5100), {}, { terrain: slope(0, 0) })).toMatchObject(beyond);
    const map = { columns: 100, rows: 100, levels: new Uint16Array(10_000), gaps: new Uint8Array(10_000) };
    // 10 m north and 20 m east.
    map.gaps[40 * 100 + 70] = 1;
    const terrain = new HeightField(map, slope(0, 0).terrain);
    expect(check(flight(1800), {}, { terrain }).verdict).toBe("passed");
    expect(check(flight(4900), {}, { terrain })).toMatchObject(beyond);
  });

  test("an anchor's altitude that buries the show under true terrain does not let it pass", () => {
    const groundAt = (heightM) => ({
      terrain: new HeightField(slope(0, 0).map, { ...slope(heightM, heightM).terrain, hasTrueHeights: true }),
    });
    const show = showOf([drone(0, 0, 0, line(0, 900))]);
    expect(check(show, {}, groundAt(1))).toMatchObject({ verdict: "passed", notes: [] });
    expect(check(show, {}, groundAt(30)).unchecked).toMatchObject([{ code: "startsUnderTerrain" }]);
    expect(check(show, {}, groundAt(-30)).notes).toMatchObject([{ code: "anchorDisagreesWithTerrain" }]);
  });

  test("what an import left out makes a clean show incomplete, and a drop zone's breach fails it", () => {
    const show = showOf([drone(0, 0, 0, 900)]);
    const omissions = [{ code: "terrainUnavailable", params: {} }];
    expect(check(show, {}, { omissions })).toMatchObject({ verdict: "incomplete", passed: false, findings: [] });
    const breach = { droneId: 0, timeS: 0, depthM: 4, positionCm: { x: 0, y: 0, z: 0 }, fence: 0, name: "Cluster" };
    expect(check(show, {}, { omissions, dropZone: { breaches: [breach], notes: [] } })).toMatchObject({
      verdict: "failed",
      findings: [{ kind: "dropZone", value: 4, fenceName: "Cluster" }],
    });
  });

  test("shows with no time or no drones are checked", () => {
    expect(check(showOf([]))).toMatchObject({ verdict: "incomplete", unchecked: [{ code: "noDrones" }] });
    const instant = check(showOf([drone(0, 0, 0, 20_000), drone(1, 100, 0, 20_000)]));
    expect(instant.counts).toMatchObject({ distance: 1, altitude: 2 });
    expect(instant.extremes.acceleration).toBeNull();
  });

  test("the cap keeps the worst of every kind, and the total is stated", () => {
    const fast = Array.from({ length: 30 }, (_, id) => drone(id, line(0, 20_000 + id * 1000), id * 1000, 900));
    const result = check(showOf([...fast, drone(99, 0, 0, 15_100)]), {}, { maxFindings: 3 });
    expect(result.findings.map(({ kind, droneIds }) => `${kind} ${droneIds}`)).toEqual([
      "speed 29",
      "speed 28",
      "altitude 99",
    ]);
    expect(result.totalFindings).toBe(31);
  });
});

test("the default demo show passes the outdoor limits", () => {
  const demo = createDemoShow(DEFAULTS.demoDrones);
  const colors = new Uint8Array(demo.ids.length * 4);
  // It flies home along the paths by which it flew out.
  const timesS = Array.from({ length: Math.ceil(demo.durationS) + 2 }, (_, key) => key / 2);
  const frames = timesS.map((timeS) => {
    const positionsM = new Float32Array(demo.ids.length * 3);
    demo.sample(timeS, positionsM, colors);
    return positionsM;
  });
  const result = check(swarm(demo.ids.length, timesS, (id, axis, key) => frames[key][id * 3 + axis] * 100));
  expect(result).toMatchObject({ passed: true, findings: [], warnings: [] });
  expect(result.extremes.distance.value).toBeLessThan(4.3);
}, 120_000);

test("drones that all fly through one point are one cluster", () => {
  const around = (id, axis) => 4000 * Math.sin(id * (axis + 1.3) + axis);
  const result = check(swarm(200, [0, 60], (id, axis, key) => 7000 + around(id, axis) * (key ? -1 : 1), SMOOTH));
  expect(result.findings[0]).toMatchObject({ kind: "distance", droneCount: 200, value: 0 });
  expect(result.findings[0].timeS).toBeCloseTo(30, 1);
}, 60_000);

describeWithCorpus("checking real Skybrush shows", () => {
  test.each(["test-show", "live-demo-20", "live-demo-40-missing-audio"])(
    "%s comes as close and as high as its player shows",
    async (name) => {
      const fileSet = await openFileSet([corpusPath(`skyc/${name}.skyc`)]);
      const { show } = await readShow(fileSet);
      const player = new CurvePlayer(show);
      let [closestCm, topCm] = [Infinity, 0];
      for (let timeS = 0; timeS <= player.durationS; timeS += 0.05) {
        const p = player.sample(timeS).positionsCm;
        for (let i = 0; i < p.length; i += 3) {
          topCm = Math.max(topCm, p[i + 2]);
          for (let j = 0; j < i; j += 3) {
            closestCm = Math.min(closestCm, Math.hypot(p[i] - p[j], p[i + 1] - p[j + 1], p[i + 2] - p[j + 2]));
          }
        }
      }
      const { extremes } = check(show, { minNavAltitudeM: -1 });
      expect(extremes.distance.value).toBeCloseTo(closestCm / 100, 1);
      expect(extremes.altitude.value).toBeCloseTo(topCm / 100, 1);
    },
    60_000,
  );
});
