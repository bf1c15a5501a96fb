import { setTimeout as delay } from "node:timers/promises";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { startNats } from "#kit/nats.ts";
import { Rig } from "#kit/rig.ts";
import { atLeast, type Benchmark, type Figure, noted } from "./report.ts";
import { type SteadyLoad, startSteadyLoad } from "./steady-load/steady-load.ts";

const SWARMS = [
  // Long enough for NATS to hold over 64 MiB, or to give the connection up.
  { drones: 10_000, pauseS: 12 },
  { drones: 65_536, pauseS: 4 },
];
const SETTLE_MS = 2000;
/** A stall lasts for some seconds, so a mean over the whole pause would hide it. */
const SPAN_S = 2;

/** Frames a second at a station, in the worst span. */
async function lowestRate({ station }: SteadyLoad, forS: number): Promise<number> {
  let frames = 0;
  const stop = station.on("frame", () => frames++);
  let lowest = Infinity;
  for (let span = 0; span < forS / SPAN_S; span++) {
    frames = 0;
    const startMs = performance.now();
    await delay(SPAN_S * 1000);
    lowest = Math.min(lowest, (1000 * frames) / (performance.now() - startMs));
  }
  stop();
  return lowest;
}

async function pauseEach(rig: Rig, load: SteadyLoad, pauseS: number): Promise<Figure[]> {
  const { program: gateway } = await rig.addGateway();
  const signals: Record<string, (signal: NodeJS.Signals) => unknown> = {
    safety: (signal) => rig.signal("safety", signal),
    sequencer: (signal) => rig.signal("sequencer", signal),
    "a second gateway": (signal) => gateway.child.kill(signal),
  };
  await delay(SETTLE_MS);
  const usual = await lowestRate(load, pauseS);
  const figures = [noted("nothing paused: frames a second", usual, "", 1)];
  for (const [name, signal] of Object.entries(signals)) {
    signal("SIGSTOP");
    const rate = await lowestRate(load, pauseS);
    signal("SIGCONT");
    figures.push(
      noted(`${name} paused: frames a second`, rate, "", 1),
      atLeast(`${name} paused: of the usual`, (100 * rate) / usual, 90, "%"),
    );
    await rig.untilWhole();
    await delay(SETTLE_MS);
  }
  return figures;
}

export const pausedSubscriber: Benchmark = async function* () {
  for (const { drones, pauseS } of SWARMS) {
    const nats = await startNats();
    const rig = await Rig.plan(nats.url);
    let load: SteadyLoad | undefined;
    try {
      rig.start(...SERVICE_NAMES);
      await rig.untilWhole();
      load = await startSteadyLoad(rig.url, { port: rig.udpPort, drones });
      await rig.api.startRecording({ name: "Paused" });
      const title = `A station's worst ${SPAN_S} s while a service is paused for ${pauseS} s, under ${drones} drones at 30 Hz`;
      yield { title, figures: await pauseEach(rig, load, pauseS) };
    } finally {
      await Promise.all([load?.stop(), rig.stop()]);
      await nats.stop();
    }
  }
};
