import { writeZip, type ZipFile } from "../files/zip-writer.ts";
import { zlibCodec } from "../files/zlib-codec.ts";
import { idHeadingOf } from "./drone-id-marks.ts";
import { type ExportableShow, inChunks, litChannel, type Samples, sampleTimesS } from "./samples.ts";

const HEADER = "Time [msec],x [m],y [m],z [m],Red,Green,Blue";
/** With a number and an extension, that many characters of four bytes still fit a file system's 255. */
const LONGEST_NAME = 60;
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Bidi_Control}/\\:*?"<>|]/gu;
/** Hidden files, what a shell or a spreadsheet would act on, and Windows's devices. */
const BAD_START = /^[.=+@~-]|^(?=(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$))/i;
const natural = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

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

function* rows(header: string, timesS: Float64Array, { positionsCm, colors }: Samples): Generator<string> {
  const metres = (cm: number) => Math.round(cm * 10) / 1000;
  yield `${header}\r\n`;
  for (let i = 0; i < timesS.length; i++) {
    const position = `${metres(positionsCm[i * 3])},${metres(-positionsCm[i * 3 + 1])},${metres(positionsCm[i * 3 + 2])}`;
    const color = `${litChannel(colors, i, 0)},${litChannel(colors, i, 1)},${litChannel(colors, i, 2)}`;
    yield `${Math.round(timesS[i] * 1000)},${position},${color}\r\n`;
  }
}

/**
 * A file name for each drone that is safe to unpack anywhere. Readers order drones by these names, so unless they
 * already ascend, all are numbered; that also makes them unique.
 */
export function droneFileNames(drones: ExportableShow["drones"], extension: string): string[] {
  const stems = drones.map(({ id, name }) => safeStem(name ?? "") || `Drone ${id}`);
  const names = stems.map((stem) => `${stem}.${extension}`);
  const ascend = (texts: string[]) => texts.every((text, i) => i === 0 || natural.compare(texts[i - 1], text) < 0);
  if (ascend(stems) && ascend(names)) return names;
  const digits = String(drones.at(-1)?.id).length;
  return names.map((name, i) => `${String(drones[i].id).padStart(digits, "0")} ${name}`);
}

function safeStem(name: string): string {
  const short = [...name.replace(FORBIDDEN, "_").trim()].slice(0, LONGEST_NAME).join("");
  return short
    .replace(/\.(?=\.|$)/g, "_")
    .replace(BAD_START, "_")
    .trim();
}
