import { buffer } from "node:stream/consumers";
import yazl from "yazl";
import type { ImportOptions } from "../../lib/api/import-schemas.ts";
import { CurvePlayer } from "../../lib/curves/curve-player.ts";
import { memoryBundle } from "../../lib/import/memory-bundle.ts";
import { openBundle } from "../../lib/import/open-bundle.ts";
import { type ImportedShow, readAs } from "../../lib/import/reading.ts";
import type { ShowFormat } from "../../lib/import/show-format.ts";

/** Contents by path. */
export type Files = Record<string, Uint8Array | string>;

export interface PlayedImport extends ImportedShow {
  player: CurvePlayer;
  /** One drone, by its place in the file. `rgb` is as it is seen, with the brightness in it. */
  at(index: number, timeS: number): { positionCm: number[]; yawDeg: number; rgb: number[] };
}

/** Reads a path on disk, or files in memory, with one format's reader. */
export async function importWith(
  format: ShowFormat,
  input: string | Files,
  options: ImportOptions = {},
): Promise<PlayedImport> {
  const bundle = await (typeof input === "string" ? openBundle([input]) : memoryBundle(input));
  const imported = await readAs(format, bundle, options).finally(() => bundle.close());
  const player = new CurvePlayer(imported.show);
  const at: PlayedImport["at"] = (index, timeS) => {
    const { positionsCm, attitudesDeg, colors } = player.sample(timeS);
    const [red, green, blue, brightness] = colors.subarray(index * 4, index * 4 + 4);
    return {
      positionCm: [...positionsCm.subarray(index * 3, index * 3 + 3)],
      yawDeg: attitudesDeg[index * 3 + 2] ?? 0,
      rgb: [red, green, blue].map((value) => Math.round((value * brightness) / 255)),
    };
  };
  return { ...imported, player, at };
}

/** A path that ends in a slash is an empty folder. */
export function zipOf(files: Files, { compress = true } = {}): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  const mtime = new Date(2020, 0, 1);
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith("/")) zip.addEmptyDirectory(path, { mtime });
    else zip.addBuffer(Buffer.from(content), path, { compress, mtime });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** The largest difference between two lists, element by element. */
export function farthest(actual: number[], expected: number[]): number {
  return Math.max(...expected.map((value, i) => Math.abs(value - actual[i])));
}
