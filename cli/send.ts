import type { Command } from "commander";
import { MAX_DRONES } from "../lib/columns/columns.ts";
import { DEFAULT_SEND_RATE_HZ, REPLAY_SPEED_RANGE, SEND_RATE_RANGE_HZ } from "../lib/sending/defaults.ts";
import { formatTarget, parseTarget, type Target } from "../lib/sending/target.ts";
import { DEFAULTS } from "../lib/service/options.ts";
import { UserError } from "../lib/service/user-error.ts";
import { exitSignal } from "./exit-signal.ts";
import { flag, integerIn, numberIn } from "./flags.ts";

const WEEK_S = 7 * 24 * 3600;

interface SendFlags {
  to: string;
  drones: number;
  rate: number;
  speed: number;
  duration?: number;
  start: number;
}

export function addSendCommand(program: Command): void {
  program
    .command("send")
    .description("replay a MAVLink log, or send the demo show as LDLink, over UDP")
    .argument("[file]", "a MAVLink telemetry log (.tlog); without it, the demo show")
    .addOption(
      flag("--to <host:port>", "where to send; IPv6 goes in brackets").default(`127.0.0.1:${DEFAULTS.udpPort}`),
    )
    .addOption(
      flag("--drones <n>", "drones in the demo show").argParser(integerIn(1, MAX_DRONES)).default(DEFAULTS.demoDrones),
    )
    .addOption(
      flag("--rate <hz>", "frames a second of the demo show")
        .argParser(numberIn(SEND_RATE_RANGE_HZ.min, SEND_RATE_RANGE_HZ.max))
        .default(DEFAULT_SEND_RATE_HZ),
    )
    .addOption(
      flag("--speed <factor>", "how many times faster to replay a log")
        .argParser(numberIn(REPLAY_SPEED_RANGE.min, REPLAY_SPEED_RANGE.max))
        .default(1),
    )
    .addOption(
      flag("--duration <seconds>", "stop after this long (default: the log's end, or Ctrl-C)").argParser(
        numberIn(0, WEEK_S),
      ),
    )
    .addOption(
      flag("--start <seconds>", "begin this far into the show or log").argParser(numberIn(0, WEEK_S)).default(0),
    )
    .action(send);
}

async function send(file: string | undefined, flags: SendFlags, command: Command): Promise<void> {
  const foreignFlags = file === undefined ? ["speed"] : ["drones", "rate"];
  const misplaced = foreignFlags.find((name) => command.getOptionValueSource(name) === "cli");
  if (misplaced) {
    throw new UserError(
      `--${misplaced} does not apply to ${file === undefined ? "the demo show" : "a log"}. Leave it out.`,
    );
  }
  const target = parseTarget(flags.to);
  const stopping = new AbortController();
  void exitSignal().then(() => stopping.abort());
  if (file === undefined) await sendDemo(target, flags, stopping.signal);
  else await sendFile(file, target, flags, stopping.signal);
}

async function sendFile(file: string, target: Target, flags: SendFlags, signal: AbortSignal): Promise<void> {
  const { speed, start, duration } = flags;
  const [{ openLogFile }, { sendLog }, { openUdpLink }] = await Promise.all([
    import("../lib/sending/log-file.ts"),
    import("../lib/sending/send-log.ts"),
    import("../lib/sending/udp-link.ts"),
  ]);
  const log = await openLogFile(file);
  const link = await openUdpLink(target);
  try {
    console.log(`Sending ${JSON.stringify(file)} at ${speed}× speed, as MAVLink to ${formatTarget(target)}.`);
    const totals = await sendLog(log, link, { speed, startS: start, durationS: duration, signal });
    const { messagesSent, timeS, badRecords, skippedBytes, clockJumps } = totals;
    if (timeS < start && !signal.aborted) {
      throw new UserError(`The log ends at ${timeS.toFixed(1)} s, before --start ${start}. Give an earlier --start.`);
    }
    console.log(`Sent ${counted(messagesSent, "message")}, up to ${timeS.toFixed(1)} s into the log.`);
    if (badRecords > 0) console.error(`Left out ${counted(badRecords, "damaged record")}.`);
    if (skippedBytes > 0) console.error(`Left out ${counted(skippedBytes, "byte")} outside any whole record.`);
    if (clockJumps > 0) console.error(`Did not wait for ${counted(clockJumps, "jump")} of the log's clock.`);
  } finally {
    await link.close();
  }
}

async function sendDemo(target: Target, flags: SendFlags, signal: AbortSignal): Promise<void> {
  const { drones, rate, duration, start } = flags;
  // Loaded here, so that the other commands do not wait for them.
  const [{ createDemoShow }, { sendShow }, { openUdpLink }] = await Promise.all([
    import("../lib/demo/demo-show.ts"),
    import("../lib/sending/send-show.ts"),
    import("../lib/sending/udp-link.ts"),
  ]);
  const link = await openUdpLink(target);
  try {
    const show = createDemoShow(drones);
    const fleet = counted(drones, "drone");
    const until = duration === undefined ? "until Ctrl-C" : `for ${duration} s`;
    console.log(`Sending the demo show, ${fleet} at ${rate} Hz, as LDLink to ${formatTarget(target)} ${until}.`);
    const { framesSent, framesSkipped } = await sendShow(show, link, {
      rateHz: rate,
      startS: start,
      durationS: duration,
      signal,
    });
    if (framesSkipped > 0) {
      const frames = framesSent + framesSkipped;
      console.error(
        `Skipped ${framesSkipped} of ${frames} frames to keep time. A lower --rate or --drones avoids that.`,
      );
    }
  } finally {
    await link.close();
  }
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
