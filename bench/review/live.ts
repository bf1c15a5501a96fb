import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { FlightFile } from "#formats/recording/review/flight-file.ts";
import { FlightReader } from "#formats/recording/review/flight-reader.ts";
import { swarmstage } from "#kit/program.ts";
import { startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { atLeast, atMost, type Figure, noted, type Section } from "../report.ts";
import { peakMb, residentMb } from "./sequencer-figures.ts";

const AIRCRAFT = 10_000;
/** Long enough to fill the pre-roll. */
const DISARMED_S = 30;
/** A training fleet arms this long before its start. */
const ARMED_S = 10;
const FLIGHT_S = Number(process.env.BENCH_LIVE_S ?? 20);
const ASK_EVERY_MS = 2000;

/** A training fleet waits, arms and records itself, while a station reviews it. `BENCH_LIVE_S` lengthens the flight. */
export async function* reviewLive(): AsyncGenerator<Section> {
  const stage = await startStage({ bus: "nats" });
  const flags = ["--drones", AIRCRAFT, "--countdown", DISARMED_S + ARMED_S, "--to", `127.0.0.1:${stage.udpPort}`];
  const fleet = swarmstage(["send", "--mavlink", ...flags.map(String)]);
  try {
    await delay(DISARMED_S * 1000);
    const { id } = await until("the recording", async () =>
      (await stage.api.getShows()).shows.find(({ durationS }) => durationS > 0),
    );
    yield {
      title: `Recording ${AIRCRAFT} MAVLink aircraft by itself, reviewed for ${FLIGHT_S} s from arming`,
      figures: await watch(stage, id),
    };
  } finally {
    await fleet.stop();
    await stage.stop();
  }
}

async function watch(stage: TestStage, id: string): Promise<Figure[]> {
  const { api, dataDir } = stage;
  const samplesMb: number[] = [];
  for (const endMs = performance.now() + FLIGHT_S * 1000; performance.now() < endMs; await delay(ASK_EVERY_MS)) {
    const { untilS } = await api.getUnusual({ params: { id } });
    await api.getDroneSeries({ params: { id, droneId: 1 } });
    await api.getEvents({ params: { id } });
    await api.sampleShow(id, untilS, [1]);
    samplesMb.push(await residentMb(stage));
  }
  const mostMb = await peakMb(stage);
  await api.stopRecording(id);
  const { droneCount, durationS } = await api.getShow(id);
  const [before, after] = await framesPerSecond(join(dataDir, "sequencer", "recordings", `${id}.mcap`));
  const half = Math.floor(samplesMb.length / 2);
  const growthMb = Math.max(...samplesMb.slice(half)) - Math.max(...samplesMb.slice(0, half));
  return [
    atLeast("aircraft recorded", droneCount, AIRCRAFT, "", 0),
    noted("length, with the time before arming", durationS, " s", 0),
    noted("frames a second before arming", before, "", 1),
    noted("frames a second since", after, "", 1),
    atMost("sequencer: peak memory", mostMb, 500, " MB", 0),
    noted("growth from the first half to the second", growthMb, " MB", 0),
  ];
}

/** Over ten seconds of the pre-roll, and ten of the flight. */
async function framesPerSecond(path: string): Promise<number[]> {
  const file = await FlightFile.open(path);
  const rates: number[] = [];
  for (const fromS of [DISARMED_S - 15, DISARMED_S + 5]) {
    let frames = 0;
    for await (const _ of new FlightReader(file).frames(fromS, fromS + 10)) frames++;
    rates.push(frames / 10);
  }
  await file.close();
  return rates;
}
