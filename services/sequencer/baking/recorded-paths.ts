import { withoutBacklog } from "#engines/safety/recording/bursts.ts";
import { Repeats } from "#engines/safety/recording/repeats.ts";
import { type RowFrame, rowFrames } from "#engines/safety/recording/row-frames.ts";
import { silenceFiller } from "#engines/safety/recording/silence-filler.ts";
import type { Silence } from "#engines/safety/recording/silences.ts";
import { durationSOf, type RecordingIndex } from "#formats/recording/format.ts";
import { isWithinReach } from "#model/curves/limits.ts";
import { threadMemoryMib } from "#runtime/threads/memory-limit.ts";
import { type Path, PathBuilder } from "./path.ts";

/** Memory per sample, including array growth and keys. A recording that does not fit is read in batches of drones. */
const SAMPLE_BYTES = 80;
const USUAL_RATE_HZ = 30;

/**
 * The paths of the drones in `rows`, filtered as in the recording's check: each sample at its own time, without
 * repeated or queued ones. Dropouts become straight lines.
 */
export async function* recordedPaths(
  file: { path: string; index: RecordingIndex; silences: readonly Silence[] },
  rows: readonly number[],
  onProgress: (share: number) => void,
): AsyncGenerator<[row: number, path: Path]> {
  const { index } = file;
  const durationS = durationSOf(index);
  const mostSamples = (Math.min(threadMemoryMib(), 2048) * 2 ** 20) / SAMPLE_BYTES;
  const batchSize = Math.max(1, Math.floor(mostSamples / (durationS * USUAL_RATE_HZ + 1)));
  for (let first = 0; first < rows.length; first += batchSize) {
    const batch = rows.slice(first, first + batchSize);
    const placeOf = new Map(batch.map((row, place) => [row, place]));
    const silences = file.silences.flatMap((silence) => {
      const row = placeOf.get(silence.row);
      return row === undefined || silence.place === "last" ? [] : [{ ...silence, row }];
    });
    const ids = Uint16Array.from(batch, (row) => index.contents.ids[row]);
    const builders = batch.map(() => new PathBuilder());
    const take = ({ timeS, isCut, positionsCm, sampledAtS }: RowFrame): void => {
      for (let row = 0; row < builders.length; row++) {
        if (!isWithinReach(positionsCm, row * 3)) continue;
        const at = row * 3;
        builders[row].add(sampledAtS[row], positionsCm[at], positionsCm[at + 1], positionsCm[at + 2]);
        // A change of anchor moves a drone without a new sample.
        if (isCut) builders[row].addIfMoved(timeS, positionsCm[at], positionsCm[at + 1], positionsCm[at + 2]);
      }
    };
    const [fill, repeats] = [silenceFiller(silences), new Repeats(batch.length)];
    const frames = rowFrames(file.path, { ...index, contents: { ...index.contents, ids } });
    for await (const frame of withoutBacklog(frames, batch.length)) {
      for (const filled of fill(frame)) repeats.add(filled).forEach(take);
      onProgress((first + (batch.length * frame.timeS) / (durationS || 1)) / rows.length);
    }
    repeats.flush().forEach(take);
    for (const [place, row] of batch.entries()) yield [row, builders[place].build()];
  }
}
