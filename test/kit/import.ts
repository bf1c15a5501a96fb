import fc from "fast-check";
import { zipSync } from "fflate";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { memoryFileSet, openFileSet } from "#formats/files/open-file-set.ts";
import { type ImportedShow, readAs } from "#formats/import/read-show.ts";
import type { ShowFormat } from "#formats/import/show-builder/show-format.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";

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
  const fileSet = await (typeof input === "string" ? openFileSet([input]) : memoryFileSet(input));
  const imported = await readAs(format, fileSet, options);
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

/** Made by a library, independently of our writer. A path that ends in a slash is an empty folder. */
export async function zipOf(files: Files, { compress = true } = {}): Promise<Buffer> {
  const contents = Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
  return Buffer.from(zipSync(contents, { level: compress ? 6 : 0, mtime: new Date(2020, 0, 1) }));
}

/** Warnings as the API words them. */
export function detailsOf(warnings: CodedMessage[]): string[] {
  return warnings.map(({ detail }) => detail);
}

/** The largest difference between two lists, element by element. */
export function farthest(actual: number[], expected: number[]): number {
  return Math.max(...expected.map((value, i) => Math.abs(value - actual[i])));
}

/** The same bytes with a few of them changed, and perhaps cut short. */
export function damaged(bytes: Uint8Array): fc.Arbitrary<Uint8Array> {
  const changes = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 4 });
  return fc.tuple(changes, fc.option(fc.nat(bytes.length), { freq: 2 })).map(([list, length]) => {
    const copy = Uint8Array.from(bytes);
    for (const [at, byte] of list) copy[at] = byte;
    return copy.subarray(0, length ?? bytes.length);
  });
}
