import { Readable } from "node:stream";
import { bakeRequest } from "#contract/api/show-schemas.ts";
import { CURVES } from "#contract/limits/show-limits.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { readShowDocument, writeShowDocument } from "#formats/show-document/show-document.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { FIRST_LED, SMOOTH } from "#model/curves/segment.ts";
import { bake } from "../services/sequencer/baking/fit-curves.ts";
import { atMost, noted, percentile, type Section } from "./report.ts";

const FRAMES = 300;
const KEYS_PER_CURVE = 12;

/** Every curve of every drone moves smoothly, with a key about every second. */
function restlessShow(drones: number): CurveShow {
  const random = seededRandom(1);
  const packer = new SectionPacker();
  for (let droneId = 0; droneId < drones; droneId++) {
    const builder = packer.beginSection(droneId);
    for (let curve = 0; curve < CURVES.length; curve++) {
      for (let key = 0; key < KEYS_PER_CURVE; key++) {
        const value = Math.round(random() * (curve < FIRST_LED ? 360 : 255));
        builder.addKey(curve, key + Math.floor(random() * 1000) / 1000, value, SMOOTH);
      }
    }
  }
  return { name: "Restless", cues: [], tracks: [{ name: "All", sections: packer.finish() }] };
}

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[number, Result]> {
  const startMs = performance.now();
  const result = await work();
  return [performance.now() - startMs, result];
}

async function playing(drones: number, frameTargetMs: number): Promise<Section> {
  const show = restlessShow(drones);
  const player = new CurvePlayer(show);
  const framesMs: number[] = [];
  for (let frame = 0; frame < FRAMES; frame++)
    framesMs.push((await timed(() => player.sample(frame / PLAYBACK_RATE_HZ)))[0]);
  const [seekMs] = await timed(() => player.sample(3));
  const [editMs] = await timed(() => new CurvePlayer(show).sample(3));
  return {
    title: `Curves: ${drones} drones × ${CURVES.length} moving curves`,
    figures: [
      atMost("A frame, median", percentile(framesMs, 50), frameTargetMs, " ms"),
      noted("A frame, 95th percentile", percentile(framesMs, 95), " ms"),
      noted("A seek", seekMs, " ms"),
      noted("A new player and its first frame, as after an edit", editMs, " ms"),
    ],
  };
}

async function converting(drones: number): Promise<Section> {
  const show = restlessShow(drones);
  const [writeMs, chunks] = await timed(() => [...writeShowDocument(show)]);
  const [readMs] = await timed(() => readShowDocument(Readable.from(chunks)));
  const megabytes = chunks.reduce((sum, { length }) => sum + length, 0) / 1e6;
  const player = new CurvePlayer(show);
  const [bakeMs] = await timed(() => bake(player, bakeRequest.parse({})));
  return {
    title: `Curves: a document of ${megabytes.toFixed(0)} MB, and a bake, of ${drones} drones`,
    figures: [
      noted("Writing the document", (megabytes * 1000) / writeMs, " MB/s", 0),
      noted("Reading it", (megabytes * 1000) / readMs, " MB/s", 0),
      noted("Baking, as a multiple of real time", (player.durationS * 1000) / bakeMs, "×", 1),
    ],
  };
}

export async function* curveSpeed(): AsyncGenerator<Section> {
  yield await playing(10_000, 3);
  yield await playing(65_536, Math.floor(1000 / PLAYBACK_RATE_HZ));
  yield await converting(10_000);
}
