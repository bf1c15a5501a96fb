import { describe, expect, test } from "vitest";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { readShowDocument, writeShowDocument } from "#formats/show-document/show-document.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { shortTurn } from "#model/curves/segment.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { makeFlightPath } from "./make-flight-path.ts";

const HOME = { latitude: 47, longitude: 8, altitudeM: 400 };

function placeOf([northM, eastM, upM], home = HOME) {
  const stage = new StageProjection(home);
  const longitude = home.longitude + eastM / stage.eastM(home.longitude + 1);
  const latitude = home.latitude + northM / stage.northM(home.latitude + 1);
  return { latitude, longitude: shortTurn(longitude), altitudeM: home.altitudeM + upM };
}

function trackOf(points, timesS, home = HOME) {
  const column = (name) => Float64Array.from(points, (point) => placeOf(point, home)[name]);
  return {
    ...{ name: "Test", altitudeBase: "seaLevel", pointsInFile: points.length, waypoints: [], warnings: [] },
    ...{ latitudes: column("latitude"), longitudes: column("longitude"), altitudesM: column("altitudeM") },
    timesS: timesS && Float64Array.from(timesS),
  };
}

function logOf(durationS, rateHz, at) {
  const timesS = Array.from({ length: Math.round(durationS * rateHz) + 1 }, (_, index) => index / rateHz);
  return trackOf(timesS.map(at), timesS);
}

function fly(track, options, ground) {
  const route = makeFlightPath(track, options, ground);
  const player = new CurvePlayer(route.show);
  const at = (timeS) => Array.from(player.sample(timeS).positionsCm, (cm) => cm / 100);
  const attitudeAt = (timeS) => Array.from(player.sample(timeS).attitudesDeg);
  const velocityAt = (timeS) => at(timeS + 0.01).map((metres, axis) => (metres - at(timeS - 0.01)[axis]) / 0.02);
  const moments = Array.from({ length: 1000 }, (_, index) => 0.02 + (index / 999) * (player.durationS - 0.04));
  return { ...route, at, attitudeAt, velocityAt, moments };
}

const apart = (p, q) => Math.hypot(...p.map((metres, axis) => metres - q[axis]));
const most = (values, measure) => Math.max(...values.map(measure));
/** Sets off north at 10 m/s, and turns right for a `side` of 1. */
const circle = (side) => (t) => [50 * Math.sin(t / 5), side * 50 * (1 - Math.cos(t / 5)), 0];
const jitter = (t, axis) => (Math.abs(Math.sin(t * 129.898 + axis * 78.233) * 43_758.5453) % 2) - 1;
// biome-ignore format: a list of points
const MISSION = [[0, 0, 0], [0, 0, 20], [100, 0, 20], [104, 8, 22], [100, 120, 60], [-30, 60, 20], [0, 0, 20], [0, 0, 0]];

describe("timing", () => {
  test("a constant speed holds within 1% as it is played, however uneven the points", () => {
    const { moments, velocityAt, summary } = fly(trackOf(MISSION), { speedMps: 7 });
    expect(most(moments, (t) => Math.abs(Math.hypot(...velocityAt(t)) / 7 - 1))).toBeLessThan(0.01);
    expect(summary.lengthM / summary.durationS).toBeCloseTo(7, 1);
  });

  test("the log's timing keeps a hover and a change of speed on a straight line", () => {
    const north = (t) => (t < 10 ? t * 2 : t < 30 ? 20 : 20 + (t - 30) * 8);
    const { moments, at, summary } = fly(logOf(40, 10, (t) => [north(t), 0, 0]));
    expect(most(moments, (t) => Math.abs(at(t)[0] - north(t)))).toBeLessThan(0.55);
    expect(summary.pointsAfter).toBeLessThan(20);
    expect(summary.durationS).toBeCloseTo(40, 6);
  });

  test("a path that doubles back, or repeats a point, is flown to its tip", () => {
    for (const toleranceM of [0, 0.5]) {
      const track = trackOf([0, 50, 50, 0].map((northM) => [northM, 0, 0]));
      const { at, summary } = fly(track, { speedMps: 5, toleranceM });
      expect(summary.durationS).toBeCloseTo(20, 1);
      expect(at(10)[0]).toBeCloseTo(50, 1);
    }
  });
});

describe("attitude", () => {
  test.each([
    [1, 1, {}],
    [-1, 10, {}],
    [1, 2.3, { speedMps: 15 }],
  ])("a level circle banks by atan(v²/gr): side %d, %d Hz, %j", (side, rateHz, options) => {
    const { moments, attitudeAt, velocityAt } = fly(logOf(60, rateHz, circle(side)), options);
    const bankDeg = (side * Math.atan((options.speedMps ?? 10) ** 2 / (9.80665 * 50)) * 180) / Math.PI;
    const middle = moments.slice(50, -50);
    expect(most(middle, (t) => Math.abs(attitudeAt(t)[0] - bankDeg))).toBeLessThan(0.6);
    expect(most(middle, (t) => Math.abs(attitudeAt(t)[1]))).toBeLessThan(0.01);
    const courseAt = (t) => (Math.atan2(velocityAt(t)[1], velocityAt(t)[0]) * 180) / Math.PI;
    expect(most(middle, (t) => Math.abs(shortTurn(attitudeAt(t)[2] - courseAt(t))))).toBeLessThan(2);
  });

  test("the nose rises in a climb, and a jittering hover is level and holds its heading", () => {
    const at = (t) => (t < 10 ? [0, t * 5, t] : [0, 50, 10].map((metres, axis) => metres + jitter(t, axis) * 0.2));
    const { moments, attitudeAt } = fly(logOf(40, 10, at));
    expect(attitudeAt(4)[1]).toBeCloseTo(11.3, 0);
    const hover = moments.filter((t) => t > 12);
    expect(most(hover, (t) => apart(attitudeAt(t), [0, 0, attitudeAt(12)[2]]))).toBeLessThan(0.3);
  });
});

test.each(["average", "kalman"])(
  "denoising by %s lessens jitter, and neither lags nor pulls the ends in",
  (denoise) => {
    const errorOf = (noiseM, options) => {
      const track = logOf(30, 10, (t) => [t * 10, 0, 0].map((metres, axis) => metres + jitter(t, axis) * noiseM));
      const { moments, at } = fly(track, { ...options, toleranceM: 0, anchor: "47,8,400" });
      return Math.hypot(...moments.map((t) => apart(at(t), [t * 10, 0, 0]))) / Math.sqrt(moments.length);
    };
    expect(errorOf(1, { denoise })).toBeLessThan(errorOf(1, {}) * 0.6);
    expect(errorOf(0, { denoise })).toBeLessThan(0.001);
  },
);

describe("limits", () => {
  test("a climb is slowed only where it is too steep, and that is reported", () => {
    const track = logOf(60, 5, (t) => [t * 5, 0, Math.min(Math.max(t - 20, 0), 10) * 4]);
    const { moments, velocityAt, summary } = fly(track, { maxClimbMps: 2 });
    expect(most(moments, (t) => velocityAt(t)[2])).toBeLessThan(2.02);
    expect(velocityAt(5)[0]).toBeCloseTo(5, 0);
    expect(summary.limited).toHaveLength(1);
    expect(summary.limited[0].startS).toBeCloseTo(20.5, -0.5);
    expect(summary.limited[0].endS).toBeCloseTo(41, -0.5);
    expect(fly(track, { maxClimbMps: 6 }).summary.limited).toEqual([]);
  });

  test.each([true, false])("the course and the nose keep to a turn rate, with spline %s", (spline) => {
    const track = trackOf(MISSION.slice(1, -1));
    const { moments, velocityAt, attitudeAt, summary } = fly(track, { speedMps: 10, maxTurnDegPerS: 15, spline });
    const courseAt = (t) => (Math.atan2(velocityAt(t)[1], velocityAt(t)[0]) * 180) / Math.PI;
    const moving = moments.filter((t) => [t, t + 0.2].every((atS) => Math.hypot(...velocityAt(atS)) > 0.3));
    expect(most(moving, (t) => Math.abs(shortTurn(courseAt(t + 0.2) - courseAt(t))) / 0.2)).toBeLessThan(15.5);
    expect(most(moments, (t) => Math.abs(shortTurn(attitudeAt(t + 1)[2] - attitudeAt(t)[2])))).toBeLessThan(15.5);
    expect(summary.limitedCount).toBeGreaterThan(1);
  });
});

test("the largest departure is that of the played path, and a dense track keeps to the tolerance", () => {
  const { moments, at, summary } = fly(logOf(31.4, 20, circle(1)), { spline: false, toleranceM: 2 });
  const insideM = most(moments, (t) => 50 - apart(at(t), [0, 50, 0]));
  expect(insideM).toBeGreaterThan(0.5);
  expect(summary.largestDepartureM).toBeCloseTo(insideM, 1);
  const corner = logOf(40, 10, (t) => [Math.min(t, 20) * 10, Math.max(t - 20, 0) * 10, 0]);
  for (const options of [{}, { speedMps: 5 }])
    expect(fly(corner, options).summary.largestDepartureM).toBeLessThan(0.51);
});

test("it holds a height over a hill that lies between two points", () => {
  const levels = Uint16Array.from({ length: 81 }, (_, index) => (index === 40 ? 0xffff : 0));
  const sheet = { centreCm: { x: 5000, y: 0 }, widthM: 180, bearingDeg: 0, lowM: 0, highM: 30 };
  const hill = new HeightField({ columns: 9, rows: 9, levels }, sheet);
  const track = trackOf([0, 100].map((northM) => [northM, 0, 0]));
  const { moments, at, summary } = fly(track, { speedMps: 5, aboveTerrainM: 10, toleranceM: 0.2 }, hill);
  expect(most(moments, (t) => Math.abs(at(t)[2] - 10 - hill.heightCm(at(t)[0] * 100, 0) / 100))).toBeLessThan(1);
  expect(most(moments, (t) => at(t)[2])).toBeGreaterThan(39);
  expect(summary.warnings).toEqual([]);
});

test("waypoints become cues where they are passed, and the document reads back", async () => {
  const waypoints = MISSION.map((point, index) => ({ name: index === 4 ? "Tower" : "", ...placeOf(point) }));
  const { show, at } = fly({ ...trackOf(MISSION), waypoints }, { speedMps: 7 });
  expect(show.cues.slice(3, 5).map(({ name }) => name)).toEqual(["Waypoint 4", "Tower"]);
  expect(most(show.cues, ({ timeS }, index) => apart(at(timeS), MISSION[index]))).toBeLessThan(0.05);
  expect((await readShowDocument(writeShowDocument(show))).cues).toEqual(show.cues);
});

test("the origin is the first fix or the anchor, also across the antimeridian", () => {
  const home = { latitude: -17, longitude: 179.9995, altitudeM: 30 };
  const track = trackOf(
    [0, 200].map((eastM) => [0, eastM, 0]),
    [0, 20],
    home,
  );
  expect(fly(track).show.location).toEqual(home);
  expect(apart(fly(track).at(15), [0, 150, 0])).toBeLessThan(0.01);
  expect(apart(fly(track, { anchor: "-17,179.9995,10" }).at(0), [0, 0, 20])).toBeLessThan(0.01);
});

test("a standing log is a hover, and a gap is reported", () => {
  const { summary } = fly(trackOf(Array(5).fill([0, 0, 0]), [0, 1, 2, 60, 61]), { maxTurnDegPerS: 10 });
  expect(summary).toMatchObject({ lengthM: 0, pointsAfter: 2, warnings: [expect.stringMatching(/gap of 58.0 s/)] });
});

test.each([
  [[0, 10], undefined, {}, /no times.*speedMps/],
  [[0], [0], {}, /fewer than two/],
  [[0, 0], undefined, { speedMps: 5 }, /one place/],
  [[0, 150_000], [0, 9], {}, /Fix 2 is 150 km/],
  [[0, 10], [0, 90_000], {}, /25.0 hours/],
])("a track that cannot be flown is refused: %j at %j", (norths, timesS, options, message) => {
  const points = norths.map((northM) => [northM, 0, 0]);
  expect(() => makeFlightPath(trackOf(points, timesS), options)).toThrow(message);
});

test("a name that is cut short is warned of", () => {
  const { summary } = makeFlightPath({ ...logOf(10, 1, (timeS) => [timeS, 0, 0]), name: "n".repeat(400) }, {});
  expect([summary.name.length, summary.notes.map(({ code }) => code)]).toEqual([200, ["nameCut"]]);
});
