import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { mainEntry } from "#formats/files/entry-names.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { recognise } from "#formats/import/detect-format.ts";
import { readShow } from "#formats/import/read-show.ts";
import { unusableMcap } from "#formats/recording/import/import-mcap.ts";
import { importRecording } from "#formats/recording/import/import-recording.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { movedPlayer, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import { type Link, openUdpLink } from "#runtime/network/udp-link.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { withScratchFolder } from "../files/user-files.ts";
import { stopSignal } from "../process/exit-signal.ts";
import { warningLine } from "../terminal/failure.ts";
import { counted, plain } from "../terminal/text.ts";
import { checkStart, type SendFlags } from "./send-flags.ts";
import { sendFleet } from "./send-fleet.ts";
import { sendLog } from "./send-log.ts";
import { sendPlayer } from "./send-player.ts";

type Kind = "show" | "recording" | "log";

interface FileRun {
  path: string;
  target: Target;
  flags: SendFlags;
  options: ImportOptions;
  /** Throws if a flag was given that does not apply. */
  checkFlags(kind: Kind): void;
}

/** Sends a file, ZIP or folder of any format. What is broken fails before anything is sent. */
export async function sendFile(run: FileRun): Promise<void> {
  const fileSet = await openFileSet([run.path], undefined, run.options.encoding);
  const format = await recognise(fileSet);
  const entry = mainEntry(fileSet);

  async function send(kind: Kind, over: (link: Link, signal: AbortSignal) => Promise<void>): Promise<void> {
    run.checkFlags(kind);
    const link = await openUdpLink(run.target);
    // `stopSignal` no earlier: reading a large show blocks the thread, and Ctrl-C must still end that at once.
    await over(link, stopSignal()).finally(() => link.close());
  }

  if (format === "tlog") return send("log", (link, signal) => replay(entry.stream(), link, run, signal));
  if (format === "mcap") {
    return withRecording(entry, (player) => send("recording", (link, signal) => play(player, link, run, signal)));
  }
  if (format === "onboard") {
    return withLogs(fileSet, run, (player) => send("recording", (link, signal) => play(player, link, run, signal)));
  }
  const { show, header, warnings } = await readShow(fileSet, run.options);
  const placement = show.placement ?? { ...UNPLACED, bearingDeg: header.bearingDeg ?? 0 };
  const player = movedPlayer(new CurvePlayer(show), stageFromShow({ ...placement, origin: null }));
  if (run.flags.mavlink) {
    run.checkFlags("show");
    checkDrones(player, run.path);
    for (const warning of warnings) console.error(warningLine(warning));
    const { location } = header;
    const origin = placement.origin ?? (location && { ...location, altitudeM: location.altitudeM ?? 0 });
    const groundM = placement.offsetCm.z / CM_PER_M;
    return sendFleet({ title: `"${run.path}"`, player, origin, groundM }, run.target, run.flags);
  }
  if (placement.origin) warnings.push(checkMessages.gpsOriginNotSent());
  await send("show", (link, signal) => {
    for (const warning of warnings) console.error(warningLine(warning));
    return play(player, link, run, signal);
  });
}

async function play(player: Player, link: Link, { path, target, flags }: FileRun, signal: AbortSignal): Promise<void> {
  const { rate, speed, start, duration, loop } = flags;
  const lengthS = player.durationS.toFixed(1);
  checkDrones(player, path);
  checkStart("show", player.durationS, start);
  const pace = `${counted(player.ids.length, "drone")} and ${lengthS} s, at ${rate} Hz and ${speed}× speed`;
  console.log(plain(`Sending "${path}", ${pace}, as LDLink to ${formatTarget(target)}${loop ? " in a loop" : ""}.`));
  const options = { rateHz: rate, speed, startS: start, durationS: duration, loop, signal };
  const { framesSent, framesSkipped } = await sendPlayer(player, link, options);
  console.log(`Sent ${counted(framesSent, "frame")}.`);
  if (framesSkipped === 0) return;
  console.error(`Skipped ${counted(framesSkipped, "frame")} to keep time. A lower --rate avoids that.`);
}

async function replay(log: AsyncIterable<Uint8Array>, link: Link, run: FileRun, signal: AbortSignal): Promise<void> {
  const { speed, start, duration } = run.flags;
  console.log(plain(`Sending "${run.path}" at ${speed}× speed, as MAVLink to ${formatTarget(run.target)}.`));
  const totals = await sendLog(log, link, { speed, startS: start, durationS: duration, signal });
  const { messagesSent, timeS, badRecords, skippedBytes, clockJumps } = totals;
  if (!signal.aborted) checkStart("log", timeS, start);
  console.log(`Sent ${counted(messagesSent, "message")}, up to ${timeS.toFixed(1)} s into the log.`);
  if (badRecords > 0) console.error(`Left out ${counted(badRecords, "damaged record")}.`);
  if (skippedBytes > 0) console.error(`Left out ${counted(skippedBytes, "byte")} outside any whole record.`);
  if (clockJumps > 0) console.error(`Did not wait for ${counted(clockJumps, "jump")} of the log's clock.`);
}

function checkDrones({ ids }: Player, path: string): void {
  if (ids.length === 0) throw new UserError(`${path} has no drones. Send another show.`);
}

/** Onboard logs are played as the recording that importing them makes. */
function withLogs(fileSet: FileSet, { options }: FileRun, use: (player: Player) => Promise<void>): Promise<void> {
  return withScratchFolder(async (folder) => {
    const outPath = join(folder, "recording.mcap");
    const task = { outPath, name: fileSet.name, createdAtMs: 0, firstId: options.firstId, progress() {} };
    await importRecording(fileSet, "onboard", task);
    for (const warning of (await indexAt(outPath)).contents.warnings) console.error(warningLine(warning));
    const player = await openRecording(outPath);
    await use(player).finally(() => player.close());
  });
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
