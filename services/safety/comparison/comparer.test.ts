import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { PlanSchema, SwarmFrameSchema } from "#proto";
import { Comparer } from "./comparer.ts";
import { DeviationAlarms } from "./deviation-alarms.ts";

/** The stamps wrap at 2³² two seconds in. */
const START_MS = 400 * 2 ** 32 - 2000;
/** 8 m/s round a circle of 16 m, which is 4 m/s². */
const circleCm = (timeS) => [1600 * Math.cos(timeS / 2), 1600 * Math.sin(timeS / 2), 3000];

/** Plays drones 1 to 3 from `fromMs` to `toMs` of the show; drone 3 is not in it. */
function play(comparer, fromMs, toMs, { aheadMs = 0, cuts = 0 } = {}) {
  for (let ms = fromMs; ms <= toMs; ms += 25) {
    const [now, before] = [circleCm(ms / 1000), circleCm(ms / 1000 - 0.025)];
    const velocity = now.map((cm, axis) => (cm - before[axis]) * 40);
    const plan = create(PlanSchema, {
      ...{
        showId: "a",
        timeS: ms / 1000,
        rate: 1,
        cuts,
        sentAtMs: START_MS + ms + aheadMs,
        ids: bytesOf(Uint16Array.of(1, 2, 3)),
      },
      positionsCm: bytesOf(Float32Array.of(...now, ...now, Number.NaN, Number.NaN, Number.NaN)),
      velocitiesCmPerS: bytesOf(Float32Array.of(...velocity, ...velocity, 0, 0, 0)),
    });
    comparer.takePlan(plan, START_MS + ms);
  }
}

/** Each drone is `[id, when it was sampled, how far above its plan, when it was there]`. */
function see(comparer, atMs, drones, aheadMs = 0) {
  const positionsCm = drones.flatMap(([, ms, aboveCm = 0, flownMs = ms]) =>
    circleCm(flownMs / 1000).with(2, 3000 + aboveCm),
  );
  const frame = create(SwarmFrameSchema, {
    ...{ sentAtMs: START_MS + atMs + aheadMs, colors: new Uint8Array(drones.length * 4) },
    ids: bytesOf(Uint16Array.from(drones, ([id]) => id)),
    positionsCm: bytesOf(Int32Array.from(positionsCm, Math.round)),
    placedAtMs: bytesOf(Uint32Array.from(drones, ([, ms]) => START_MS + ms + aheadMs)),
    heardAtMs: new Uint8Array(4),
  });
  comparer.takeFrame(frame, START_MS + atMs);
  return comparer.measure(START_MS + atMs);
}

test.each([0, 17, 490, 1950])("a position %i ms old is compared with the plan of its own moment", (ageMs) => {
  const comparer = new Comparer(START_MS);
  play(comparer, 0, 3000, { aheadMs: 60_000 });
  const drones = [
    [1, 3020 - ageMs],
    [2, 3020, 150],
  ];
  const { deviationsM } = see(comparer, 3020, drones, -7_000_000);
  expect(deviationsM[0]).toBeLessThan(0.02);
  expect(deviationsM[1]).toBeCloseTo(1.5, 2);
});

test("a position from before a seek is compared with the new path, traced back", () => {
  const comparer = new Comparer(START_MS);
  play(comparer, 3000, 3050, { cuts: 1 });
  expect(see(comparer, 3050, [[1, 2800]]).deviationsM[0]).toBeLessThan(0.2);
});

test("a stale position is missing, and a drone that the show does not have at this time is unplanned", () => {
  const comparer = new Comparer(START_MS);
  play(comparer, 0, 3000);
  const drones = [0, 1, 2, 3, 9].map((id) => [id, id === 2 ? 900 : 3000]);
  const { ids, missingIds, unplannedIds } = see(comparer, 3000, drones);
  expect([[...ids], [...missingIds], [...unplannedIds]]).toEqual([[1], [2], [0, 3, 9]]);
});

test("without a word from state, the swarm is unknown at first and then missing", () => {
  const comparer = new Comparer(START_MS);
  play(comparer, 0, 500);
  expect(comparer.measure(START_MS + 500)).toBeUndefined();
  expect([...comparer.measure(START_MS + 2000).missingIds]).toEqual([1, 2]);
});

test("in a recording, a position that is repeated until the next report is dated by its first frame", () => {
  const comparer = new Comparer(START_MS, true);
  const worstM = [0, 0];
  for (let ms = 0; ms <= 3000; ms += 25) {
    play(comparer, ms, ms);
    // Drone 1 reports twice a second, and drone 2 never moves.
    const drones = [
      [1, ms, 0, ms - (ms % 500)],
      [2, ms, 0, 0],
    ];
    for (const [row, metres] of see(comparer, ms, drones).deviationsM.entries())
      worstM[row] = Math.max(worstM[row], metres);
  }
  expect(worstM[0]).toBeLessThan(0.02);
  expect(worstM[1]).toBeGreaterThan(20);
});

/** Whether drone 7 is a problem at each quarter of a second, against 2 m. */
function verdicts(deviationsM, watch = new DeviationAlarms()) {
  const judge = (metres, i) => watch.judge({ ids: [7], deviationsM: [metres], missingIds: [] }, 2, i * 250);
  return deviationsM.map((metres, i) => judge(metres, i).offPlanIds.length).join("");
}

test("a glitch raises nothing, and a drone that hovers about the threshold does not flicker", () => {
  expect(verdicts([9, 9, 0, 9, 0])).toBe("00000");
  expect(verdicts([3, 3, 3, 1.9, 1.9, 1.9, 1.9, 1.9, 1, 1, 1, 1, 1])).toBe("0011111111110");
});

test("nothing rises just after a seek", () => {
  const watch = new DeviationAlarms();
  watch.noteCut(0);
  expect(verdicts(Array(9).fill(5), watch)).toBe("000000001");
});
