import { footprintOf } from "#engines/permit/footprint.ts";
import { volumesOf } from "#engines/permit/volumes.ts";
import { LINEAR, SMOOTH } from "#model/curves/segment.ts";
import { stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import { fromTransferable, toTransferable } from "../services/sequencer/curve-store/transferable-show.ts";
import { keyedShow } from "./check.ts";
import { atMost, noted, type Section } from "./report.ts";

const DRONES = 5000;
const TARGET_S = 5;
const SITE = {
  ...{ anchor: { latitude: 46.5, longitude: 7.5, altitudeM: 600 }, motion: stageFromShow(UNPLACED) },
  ...{ given: {}, audienceAreas: [], dropZone: undefined, terrain: undefined },
};

/** Seconds of processor time, with the copy of the keys that the thread is handed. */
async function sizingS(drones: number, periodS: number, interpolation: number): Promise<number> {
  const show = keyedShow(drones, periodS, interpolation);
  const before = process.cpuUsage();
  const footprint = footprintOf(fromTransferable(await toTransferable(show)));
  if (!footprint) throw new Error("The benchmark show has no drones.");
  volumesOf({ ...SITE, footprint });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function sizing(keys: string, periodS: number, interpolation: number): Promise<Section> {
  const quarterS = await sizingS(DRONES / 4, periodS, interpolation);
  const tookS = await sizingS(DRONES, periodS, interpolation);
  return {
    title: `The volumes of ${DRONES.toLocaleString("en")} drones and 10 minutes, with ${keys}`,
    figures: [
      atMost("time", tookS, TARGET_S, " s", 1),
      noted("a drone's cost, against a quarter of the swarm", tookS / quarterS / 4, "×"),
    ],
  };
}

export async function* volumesSpeed(): AsyncGenerator<Section> {
  yield await sizing("smooth keys every 2 s", 2, SMOOTH);
  yield await sizing("linear keys at 4 Hz", 0.25, LINEAR);
}
