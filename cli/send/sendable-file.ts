import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { checkMessages } from "#contract/messages/check.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { mainEntry } from "#formats/files/entry-names.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { recognise } from "#formats/import/detect-format.ts";
import { readShow } from "#formats/import/read-show.ts";
import { unusableMcap } from "#formats/recording/import/import-mcap.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { movedPlayer, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import { withScratchFolder } from "../files/user-files.ts";

export type Sendable =
  | { kind: "log"; pieces: AsyncIterable<Uint8Array> }
  | { kind: "show" | "recording"; player: Player; warnings: CodedMessage[] };

/** Opens a file, ZIP or folder of any format for as long as `use` takes. What is broken fails before `use` is called. */
export async function withSendable(
  path: string,
  options: ImportOptions,
  use: (sendable: Sendable) => Promise<void>,
): Promise<void> {
  const fileSet = await openFileSet([path], undefined, options.encoding);
  const format = await recognise(fileSet);
  const entry = mainEntry(fileSet);
  if (format === "tlog") return use({ kind: "log", pieces: entry.stream() });
  if (format === "mcap") return withRecording(entry, (player) => use({ kind: "recording", player, warnings: [] }));
  const { show, header, warnings } = await readShow(fileSet, options);
  const placement = show.placement ?? { ...UNPLACED, bearingDeg: header.bearingDeg ?? 0 };
  if (placement.origin) warnings.push(checkMessages.gpsOriginNotSent());
  const player = movedPlayer(new CurvePlayer(show), stageFromShow({ ...placement, origin: null }));
  await use({ kind: "show", player, warnings });
}

/** A recording is played by seeking in it, so one in a ZIP is extracted first. */
async function withRecording(entry: Entry, use: (player: Player) => Promise<void>): Promise<void> {
  async function playFrom(path: string): Promise<void> {
    const player = await openRecording(path).catch((error: unknown) => {
      throw error instanceof RequestFailure ? unusableMcap(entry, error.cause) : error;
    });
    await use(player).finally(() => player.close());
  }

  if (entry.path) return playFrom(entry.path);
  await withScratchFolder(async (folder) => {
    const path = join(folder, "recording.mcap");
    await writeFile(path, entry.stream());
    await playFrom(path);
  });
}
