import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { RecordingWriter } from "#formats/recording/recording-writer.ts";
import { copyAttachment, keysAttachment } from "#formats/recording/setup/plan-attachments.ts";
import { SetupLog } from "#formats/recording/setup/setup-log.ts";
import { blocksOf } from "#model/curves/pack-block.ts";
import { GapCause } from "#proto";

/**
 * Writes a recording. For each id from 0, `swarmAt` gives north, east and up in metres and, if the sample is older than
 * the frame, its time; or nothing for a drone that is absent. `limitsAt` are pairs of a time and the limits from then on.
 */
export async function writeFlight(path, durationS, swarmAt, options = {}) {
  const { rateHz = 30, lateS = (_frame) => 0, cutAtS = -1, gapS = [0, 0], limitsAt = [[0, {}]], plan } = options;
  const writer = await RecordingWriter.create(path, { name: "Test", createdAtMs: 0 });
  const context = new SetupLog();
  writer.setup = context;
  context.setTerrain(null);
  if (plan) await addPlan(writer, context, plan);
  for (let frame = 0; frame <= durationS * rateHz; frame++) {
    const timeS = frame / rateHz;
    for (const [fromS, limits] of limitsAt) if (fromS === timeS) context.setLimits({ ...DEFAULT_LIMITS, ...limits });
    if (timeS > gapS[0] && timeS < gapS[1]) continue;
    if (frame > 0 && timeS === gapS[1]) writer.markGap({ cause: GapCause.LOST_ON_BUS, frames: 9 });
    const there = [...swarmAt(timeS).entries()].filter(([, at]) => at);
    await writer.addFrame({
      atMs: 1e12 + 1000 * (timeS + lateS(frame)),
      isCut: timeS === cutAtS,
      ids: Uint16Array.from(there, ([id]) => id),
      positionsCm: Int32Array.from(there.flatMap(([, at]) => at.slice(0, 3).map((metres) => Math.round(metres * 100)))),
      agesMs: there.map(([, at]) => 1000 * (timeS - (at[3] ?? timeS))),
      colors: new Uint8Array(there.length * 4),
    });
  }
  await writer.finish();
}

async function addPlan(writer, context, { show, motion, slots, marks, maxDeviationM }) {
  const tracks = [[]];
  for (const block of blocksOf(show.tracks[0].sections))
    tracks[0].push(await writer.attach(await keysAttachment(block)));
  const copy = await writer.attach(copyAttachment({ motion, slots, tracks }));
  for (const mark of marks)
    context.addMark({ ...mark, plan: { showId: "plan", name: show.name, copy, maxDeviationM } });
}
