import { expect, test } from "vitest";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import { createDemoShow } from "../demo/demo-show.ts";
import { AIRFRAMES, dragPerM } from "./airframes.ts";
import { Fleet } from "./fleet.ts";
import { targetsOf } from "./targets.ts";

function hovering(conditions = {}, heightCm = 1000) {
  const fleet = new Fleet({ ...STILL_AIR, ...conditions });
  fleet.add({ ids: [7], positionsCm: [0, 0, heightCm] });
  return fleet;
}

test("a hover leans into a rising wind by the angle that balances the drag", () => {
  const fleet = hovering();
  fleet.conditions = { ...STILL_AIR, windMps: 8, windFromDeg: 270 };
  fleet.step(1500);
  const { attitudesDeg, positionsCm } = fleet.poses();
  expect(attitudesDeg[0]).toBeCloseTo(
    (-Math.atan((dragPerM(AIRFRAMES.outdoor) * 64) / GRAVITY_MPS2) * 180) / Math.PI,
    2,
  );
  expect(positionsCm[1]).toBeCloseTo(0, 0);
});

test("wind does not slide a parked drone", () => {
  const fleet = hovering({ windMps: 20, gustMps: 5, gpsNoiseM: 1 }, 0);
  fleet.step(500);
  expect([...fleet.poses().positionsCm]).toEqual([0, 0, 0]);
});

test.each(["land", "fly-away"] as const)("%s ends on the ground", (failure) => {
  const fleet = hovering({ windMps: 5 });
  fleet.fail([7], failure);
  fleet.step(9000);
  const [north, east, up] = fleet.poses().positionsCm;
  expect([fleet.counts().down, up, Math.hypot(north, east) > 100]).toEqual([1, 0, failure === "fly-away"]);
});

test("the seed decides the flight, however steps are batched", () => {
  const flown = (seed: number, batches: number[]) => {
    const fleet = hovering({ windMps: 6, gustMps: 4, gpsNoiseM: 0.3, seed });
    for (const steps of batches) fleet.step(steps);
    return fleet.poses();
  };
  expect(flown(1, [3, 190, 107])).toEqual(flown(1, [300]));
  expect(flown(2, [300])).not.toEqual(flown(1, [300]));
});

test("in still air the demo show is followed within half a metre", () => {
  const show = createDemoShow(30);
  const [positionsM, colors] = [new Float32Array(90), new Uint8Array(120)];
  const sample = (timeS: number) => {
    show.sample(timeS, positionsM, colors);
    return { positionsCm: positionsM.map((m) => m * 100), colors };
  };
  const fleet = new Fleet(STILL_AIR);
  let worstCm = 0;
  for (const targets of targetsOf({ ...show, sample }, 0.1)) {
    if (fleet.timeS > show.durationS) break;
    if (fleet.timeS === 0) fleet.add(targets);
    const offCm = fleet.poses().positionsCm.map((cm, at) => cm - targets.positionsCm[at]);
    for (let at = 0; at < 90; at += 3) worstCm = Math.max(worstCm, Math.hypot(offCm[at], offCm[at + 1], offCm[at + 2]));
    fleet.aim(targets);
    fleet.step(10);
  }
  expect(worstCm).toBeLessThan(50);
});
