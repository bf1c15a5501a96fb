import { STILL_AIR } from "../lib/simulation/conditions.ts";
import { fallsWorld } from "../lib/simulation/falls-world.ts";
import { Fleet } from "../lib/simulation/fleet.ts";
import { atMost, type Benchmark, noted } from "./report.ts";

const DRONES = 10_000;
const FLOWN_S = 4;

/** Per cent of a core, for `tick` 25 times a second. */
function loadOf(tick: () => void): number {
  for (let count = 0; count < 10; count++) tick();
  const before = process.cpuUsage();
  for (let count = 0; count < FLOWN_S * 25; count++) tick();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e4 / FLOWN_S;
}

/** The model alone, in gusts and GPS noise. The baseline only moves the same points along their velocities. */
export const simulatorCost: Benchmark = async function* () {
  const ids = Uint16Array.from({ length: DRONES }, (_, id) => id);
  const positionsCm = Float32Array.from({ length: DRONES * 3 }, (_, at) => 6000 + 5000 * Math.sin(at));
  const velocitiesCmPerS = positionsCm.map((_, at) => 150 * Math.cos(at));
  const targets = { ids, positionsCm, velocitiesCmPerS };
  const glide = (): void => {
    for (let step = 0; step < 4; step++) {
      for (let at = 0; at < positionsCm.length; at++) positionsCm[at] += velocitiesCmPerS[at] / 100;
    }
  };
  const baseline = loadOf(glide);
  const fleet = new Fleet({ ...STILL_AIR, windMps: 6, gustMps: 3, gpsNoiseM: 0.1 }, fallsWorld());
  fleet.add(targets);
  const load = loadOf(() => {
    fleet.aim(targets);
    fleet.step(4);
    fleet.poses();
    glide();
  });
  yield {
    title: "Flying 10,000 drones at 100 steps a second",
    figures: [atMost("share of a core", load, 50, "%", 1), noted("against the baseline", load / baseline, "×", 1)],
  };
};
