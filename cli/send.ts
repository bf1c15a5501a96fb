import type { Command } from "commander";
import { MAX_DRONES } from "../lib/columns/columns.ts";
import { DEFAULT_SEND_RATE_HZ, SEND_RATE_RANGE_HZ } from "../lib/sending/defaults.ts";
import { formatTarget, parseTarget } from "../lib/sending/target.ts";
import { DEFAULTS } from "../lib/service/options.ts";
import { UserError } from "../lib/service/user-error.ts";
import { exitSignal } from "./exit-signal.ts";
import { flag, integerIn, numberIn } from "./flags.ts";

const WEEK_S = 7 * 24 * 3600;

interface SendFlags {
  to: string;
  drones: number;
  rate: number;
  duration?: number;
  start: number;
}

export function addSendCommand(program: Command): void {
  program
    .command("send")
    .description("send the demo show as LDLink over UDP")
    .argument("[file]", "a show file (this version sends only the demo show)")
    .addOption(
      flag("--to <host:port>", "where to send; IPv6 goes in brackets").default(`127.0.0.1:${DEFAULTS.udpPort}`),
    )
    .addOption(
      flag("--drones <n>", "drones in the demo show").argParser(integerIn(1, MAX_DRONES)).default(DEFAULTS.demoDrones),
    )
    .addOption(
      flag("--rate <hz>", "frames a second")
        .argParser(numberIn(SEND_RATE_RANGE_HZ.min, SEND_RATE_RANGE_HZ.max))
        .default(DEFAULT_SEND_RATE_HZ),
    )
    .addOption(
      flag("--duration <seconds>", "stop after this long (default: loop until Ctrl-C)").argParser(numberIn(0, WEEK_S)),
    )
    .addOption(flag("--start <seconds>", "begin this far into the show").argParser(numberIn(0, WEEK_S)).default(0))
    .action(send);
}

async function send(file: string | undefined, { to, drones, rate, duration, start }: SendFlags): Promise<void> {
  if (file !== undefined) {
    throw new UserError(
      `Cannot send ${JSON.stringify(file)}: this version sends only the demo show. Leave the file out.`,
    );
  }
  const target = parseTarget(to);
  const stopping = new AbortController();
  void exitSignal().then(() => stopping.abort());

  // Loaded here, so that the other commands do not wait for them.
  const [{ createDemoShow }, { sendShow }, { openUdpLink }] = await Promise.all([
    import("../lib/demo/demo-show.ts"),
    import("../lib/sending/send-show.ts"),
    import("../lib/sending/udp-link.ts"),
  ]);
  const link = await openUdpLink(target);
  try {
    const show = createDemoShow(drones);
    const fleet = `${drones.toLocaleString("en")} ${drones === 1 ? "drone" : "drones"}`;
    const until = duration === undefined ? "until Ctrl-C" : `for ${duration} s`;
    console.log(`Sending the demo show, ${fleet} at ${rate} Hz, as LDLink to ${formatTarget(target)} ${until}.`);
    const { framesSent, framesSkipped } = await sendShow(show, link, {
      rateHz: rate,
      startS: start,
      durationS: duration,
      signal: stopping.signal,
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
