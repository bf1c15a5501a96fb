import type { ImportOptions } from "#contract/api/import-schemas.ts";

import { UserError } from "#core/errors/user-error.ts";
import type { Player } from "#model/swarm/player.ts";
import { type Link, openUdpLink } from "#runtime/network/udp-link.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { stopSignal } from "../process/exit-signal.ts";
import { warningLine } from "../terminal/failure.ts";
import { counted, plain } from "../terminal/text.ts";
import { sendLog } from "./send-log.ts";
import { sendPlayer } from "./send-player.ts";
import { type Sendable, withSendable } from "./sendable-file.ts";

interface FileRun {
  path: string;
  target: Target;
  flags: SendFlags;
  options: ImportOptions;
  /** Throws if a flag was given that does not apply. */
  checkFlags(kind: Sendable["kind"]): void;
}

export function sendFile(run: FileRun): Promise<void> {
  return withSendable(run.path, run.options, async (sendable) => {
    run.checkFlags(sendable.kind);
    const link = await openUdpLink(run.target);
    try {
      // Not earlier: reading a large show blocks the thread, and Ctrl-C must still end that at once.
      const signal = stopSignal();
      if (sendable.kind === "log") return await replay(sendable.pieces, link, run, signal);
      for (const warning of sendable.warnings) console.error(warningLine(warning));
      await play(sendable.player, link, run, signal);
    } finally {
      await link.close();
    }
  });
}

async function play(player: Player, link: Link, { path, target, flags }: FileRun, signal: AbortSignal): Promise<void> {
  const { rate, speed, start, duration, loop } = flags;
  const lengthS = player.durationS.toFixed(1);
  if (player.ids.length === 0) throw new UserError(`${path} has no drones. Send another show.`);
  if (start > player.durationS) throw startsTooLate("show", player.durationS, start);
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
  if (timeS < start && !signal.aborted) throw startsTooLate("log", timeS, start);
  console.log(`Sent ${counted(messagesSent, "message")}, up to ${timeS.toFixed(1)} s into the log.`);
  if (badRecords > 0) console.error(`Left out ${counted(badRecords, "damaged record")}.`);
  if (skippedBytes > 0) console.error(`Left out ${counted(skippedBytes, "byte")} outside any whole record.`);
  if (clockJumps > 0) console.error(`Did not wait for ${counted(clockJumps, "jump")} of the log's clock.`);
}

function startsTooLate(noun: string, endS: number, startS: number): UserError {
  return new UserError(`The ${noun} ends at ${endS.toFixed(1)} s, before --start ${startS}. Give an earlier --start.`);
}

export interface SendFlags {
  to: string;
  drones: number;
  rate: number;
  speed: number;
  duration?: number;
  start: number;
  loop?: boolean;
}
