import { writeZip, type ZipFile } from "../files/zip-writer.ts";
import { zlibCodec } from "../files/zlib-codec.ts";
import { idHeadingOf } from "./drone-id-marks.ts";
import { droneFileNames } from "./file-names.ts";
import type { ExportableShow } from "./samples.ts";
import { inChunks, litChannel, sampleTimesS } from "./samples.ts";

const HEADER = "Time [msec],x [m],y [m],z [m],Red,Green,Blue";

/** A ZIP with a CSV a drone, whose cells are all numbers. One drone's samples are in memory at a time. */
export async function* writeSkybrushCsv(
  show: ExportableShow,
  rateHz: number,
  signal?: AbortSignal,
): AsyncIterable<Uint8Array> {
  // The format has whole milliseconds, so those are the times that are sampled.
  const timesS = sampleTimesS(show.durationS, rateHz)
    .map((timeS) => Math.round(timeS * 1000) / 1000)
    .filter((timeS, i, all) => timeS !== all[i - 1]);
  async function* files(): AsyncGenerator<ZipFile> {
    for (const [index, name] of droneFileNames(show.drones, "csv").entries()) {
      signal?.throwIfAborted();
      const { id } = show.drones[index];
      // Readers number drones from 0, so the id is written only where it differs.
      const header = id === index ? HEADER : `${HEADER},${idHeadingOf(id)}`;
      const content = Buffer.concat([...inChunks(rows(header, timesS, await show.sample(index, timesS)))]);
      yield { name, content };
    }
  }
  yield* writeZip(files(), zlibCodec);
}

function* rows(
  header: string,
  timesS: Float64Array,
  { positionsCm, colors }: Awaited<ReturnType<ExportableShow["sample"]>>,
): Generator<string> {
  const metres = (cm: number) => Math.round(cm * 10) / 1000;
  yield `${header}\r\n`;
  for (let i = 0; i < timesS.length; i++) {
    const position = `${metres(positionsCm[i * 3])},${metres(-positionsCm[i * 3 + 1])},${metres(positionsCm[i * 3 + 2])}`;
    const color = `${litChannel(colors, i, 0)},${litChannel(colors, i, 1)},${litChannel(colors, i, 2)}`;
    yield `${Math.round(timesS[i] * 1000)},${position},${color}\r\n`;
  }
}
