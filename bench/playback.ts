import { setTimeout as delay } from "node:timers/promises";
import { connect, type SectionDocument } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import { BUSES, startStage } from "#kit/stage.ts";
import { atLeast, type Benchmark, noted } from "./report.ts";

const WARM_UP_S = 3;
const MEASURED_S = 10;

/** Position and colour move smoothly all the time, as in a light show. */
function sectionOf(droneId: number): SectionDocument {
  const curve = (phase: number, size: number): NonNullable<SectionDocument["curves"]>["x"] =>
    [0, 1, 2, 3].map((key) => ({
      timeS: key * 6 + (droneId % 100) / 100,
      value: Math.round(size * (1 + Math.sin(droneId + phase + key))),
      interpolation: "smooth",
    }));
  const [x, y, z] = [0, 1, 2].map((phase) => curve(phase, 3000));
  const [r, g, b] = [3, 4, 5].map((phase) => curve(phase, 127));
  return { droneId, curves: { x, y, z, r, g, b } };
}

/** From the sequencer through state and the gateway to a station that decodes. */
export const largestPlayback: Benchmark = async function* () {
  const sections = Array.from({ length: MAX_DRONES }, (_, droneId) => sectionOf(droneId));
  for (const bus of BUSES) {
    const stage = await startStage({ bus });
    try {
      const { id } = await stage.api.createShow({ name: "Largest", tracks: [{ sections }] });
      const station = await connect(stage.url);
      await station.loadShow(id);
      await station.play();
      await delay(WARM_UP_S * 1000);
      const atMs: number[] = [];
      station.on("frame", ({ count }) => count === MAX_DRONES && atMs.push(performance.now()));
      await delay(MEASURED_S * 1000);
      station.close();
      yield {
        title: `Playing 65,536 drones, on the ${bus} bus`,
        figures: [
          atLeast("frames at a station", atMs.length / MEASURED_S, PLAYBACK_RATE_HZ - 1, "/s", 1),
          noted("longest gap", Math.max(...atMs.slice(1).map((ms, i) => ms - atMs[i])), " ms", 0),
        ],
      };
    } finally {
      await stage.stop();
    }
  }
};
