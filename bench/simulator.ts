import { setTimeout as delay } from "node:timers/promises";
import type { SectionDocument } from "#client/index.ts";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { Fleet } from "#engines/simulation/fleet.ts";
import { metric, startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { atLeast, atMost, type Benchmark, noted } from "./report.ts";

const DRONES = 10_000;
const FLOWN_S = 4;
const WEATHER = { windMps: 6, gustMps: 3, gpsNoiseM: 0.1 };

/** Per cent of a core, for `tick` 25 times a second. */
function loadOf(tick: () => void): number {
  for (let count = 0; count < 10; count++) tick();
  const before = process.cpuUsage();
  for (let count = 0; count < FLOWN_S * 25; count++) tick();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e4 / FLOWN_S;
}

/** The model alone, in gusts and GPS noise. The baseline only moves the same points along their velocities. */
const modelCost: Benchmark = async function* () {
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
  const fleet = new Fleet({ ...STILL_AIR, ...WEATHER });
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

/** A grid, 4 m apart, that sways as one. */
function sectionOf(droneId: number): SectionDocument {
  const sway = (aboutCm: number): NonNullable<SectionDocument["curves"]>["x"] =>
    [0, 1, 2, 3].map((key) => ({ timeS: key * 40, value: aboutCm + (key % 2) * 4000, interpolation: "smooth" }));
  return {
    droneId,
    curves: { x: sway((droneId % 100) * 400), y: sway(Math.floor(droneId / 100) * 400), z: sway(3000) },
  };
}

async function rehearse({ api }: TestStage): Promise<void> {
  const sections = Array.from({ length: DRONES }, (_, droneId) => sectionOf(droneId));
  const { id: showId } = await api.createShow({ name: "Grid", tracks: [{ sections }] });
  await until("the simulator", async () => (await api.getBackends()).backends.some(({ name }) => name === "simulator"));
  await api.startRehearsal({ showId, conditions: WEATHER });
  await until("every drone", async () => (await api.getSimulator()).drones.flying === DRONES);
}

/** On NATS the simulator is a process of its own, so its CPU time is its alone. */
const serviceCost: Benchmark = async function* () {
  const stage = await startStage({ bus: "nats" });
  const read = async (): Promise<{ atS: number; cpuS: number; skips: number }> => {
    const text = await stage.metrics("simulator");
    const cpuS = metric(text, "swarmstage_process_cpu_seconds_total") ?? Number.NaN;
    return {
      atS: performance.now() / 1000,
      cpuS,
      skips: metric(text, "swarmstage_simulator_skips_total") ?? Number.NaN,
    };
  };
  try {
    await rehearse(stage);
    await delay(3000);
    const before = await read();
    await delay(2 * FLOWN_S * 1000);
    const after = await read();
    yield {
      title: "Rehearsing 10,000 drones in the simulator service, on NATS",
      figures: [
        atMost("share of a core", (100 * (after.cpuS - before.cpuS)) / (after.atS - before.atS), 50, "%", 1),
        atMost("frames that skipped time", after.skips - before.skips, 0, "", 0),
      ],
    };
  } finally {
    await stage.stop();
  }
};

const overload: Benchmark = async function* () {
  const stage = await startStage({ bus: "nats", flags: ["--simulator-step", "0.001"] });
  const { api } = stage;
  const secondsUntil = async (isRaised: boolean): Promise<number> => {
    const startMs = performance.now();
    await until(`simulatorBehind to be ${isRaised ? "raised" : "cleared"}`, async () => {
      return (await api.getProblems()).problems.some(({ code }) => code === "simulatorBehind") === isRaised;
    });
    return (performance.now() - startMs) / 1000;
  };
  try {
    await rehearse(stage);
    await api.patchTransport({ rate: 4 });
    const raisedS = await secondsUntil(true);
    await delay(FLOWN_S * 1000);
    const { flying } = (await api.getSimulator()).drones;
    await api.pause();
    yield {
      title: "The same with 40 times the work: steps of 1 ms, at rate 4",
      figures: [
        atMost("until it says that it is behind", raisedS, 5, " s", 1),
        atLeast("drones still flown", flying, DRONES, "", 0),
        atMost("until that clears, after a pause", await secondsUntil(false), 8, " s", 1),
      ],
    };
  } finally {
    await stage.stop();
  }
};

export const simulatorCost: Benchmark = async function* () {
  for (const part of [modelCost, serviceCost, overload]) yield* part();
};
