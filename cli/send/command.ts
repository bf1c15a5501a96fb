import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { UserError } from "#core/errors/user-error.ts";
import { DEFAULT_SEND_RATE_HZ, REPLAY_SPEED_RANGE, SEND_RATE_RANGE_HZ } from "#engines/sending/defaults.ts";
import { LONGEST_COUNTDOWN_S, PROFILES } from "#engines/training/defaults.ts";
import { type FaultOrder, parseFaultOrder } from "#engines/training/fault-orders.ts";
import { formatTarget, parseTarget, type Target } from "#runtime/network/udp-target.ts";
import { addImportFlags, IMPORT_FLAG_NAMES, importOptionsOf } from "../flags/option-flags.ts";
import { flag, integerIn, numberIn } from "../flags/parsers.ts";
import { parsePlace } from "../flags/place.ts";
import { stopSignal } from "../process/exit-signal.ts";
import { counted, plain } from "../terminal/text.ts";
import type { SendFlags } from "./send-flags.ts";
import { trainerHelp } from "./trainer-commands.ts";

const WEEK_S = 7 * 24 * 3600;

const SUBJECTS = {
  demo: { noun: "the demo show", foreignFlags: ["speed", "loop", ...IMPORT_FLAG_NAMES] },
  show: { noun: "a show from a file", foreignFlags: ["drones"] },
  recording: { noun: "a recording", foreignFlags: ["drones", "mavlink", ...IMPORT_FLAG_NAMES] },
  log: { noun: "a log", foreignFlags: ["drones", "rate", "loop", "mavlink", ...IMPORT_FLAG_NAMES] },
};
const LDLINK_FLAGS = ["rate", "speed", "loop"];
const FLEET_FLAGS = ["profile", "origin", "countdown", "fault"];

export function addSendCommand(program: Command): void {
  const command = program
    .command("send")
    .description("send a show as LDLink or as a MAVLink training fleet, or replay a MAVLink log, over UDP")
    .argument("[file]", "a file or folder in any format that can be imported; without it, the demo show");
  const rate = numberIn(SEND_RATE_RANGE_HZ.min, SEND_RATE_RANGE_HZ.max);
  const speed = numberIn(REPLAY_SPEED_RANGE.min, REPLAY_SPEED_RANGE.max);
  const flags = [
    flag("--to <host:port>", "where to send; IPv6 goes in brackets").default(`127.0.0.1:${DEFAULTS.udpPort}`),
    flag("--drones <n>", "drones in the demo show", integerIn(1, MAX_DRONES), DEFAULTS.demoDrones),
    flag("--rate <hz>", "LDLink frames a second", rate, DEFAULT_SEND_RATE_HZ),
    flag("--speed <factor>", "how many times faster to play the file", speed, 1),
    flag("--duration <seconds>", "stop after this long (default: the file's end, or Ctrl-C)", numberIn(0, WEEK_S)),
    flag("--start <seconds>", "begin this far into the show or log", numberIn(0, WEEK_S), 0),
  ];
  for (const option of flags) command.addOption(option);
  command.option("--loop", "start the file again at its end");
  addFleetFlags(command);
  addImportFlags(command).action(send);
}

function addFleetFlags(command: Command): void {
  const countdown = new Option("--countdown <seconds>", "start the show after this long (default: when told to)");
  command
    .option("--mavlink", "fly it as a fleet of simulated show drones, for training")
    .addOption(new Option("--profile <name>", "which messages they send").choices(PROFILES).default(PROFILES[0]))
    .option("--origin <lat,lon[,m]>", "where the show's origin is on Earth (default: the file's)", parsePlace)
    .addOption(countdown.argParser(numberIn(0, LONGEST_COUNTDOWN_S)).conflicts("start"))
    .option("--fault <name:ids@from..until>", "like compass:3,10-12 or failsafe:7@45; repeatable", addFault)
    .addHelpText("after", () => `\n${trainerHelp().join("\n")}`);
}

function addFault(text: string, orders: FaultOrder[] = []): FaultOrder[] {
  try {
    return [...orders, parseFaultOrder(text)];
  } catch (error) {
    throw error instanceof UserError ? new InvalidArgumentError(plain(error.message)) : error;
  }
}

async function send(path: string | undefined, given: Omit<SendFlags, "isStartGiven">, command: Command): Promise<void> {
  const flags = { ...given, isStartGiven: command.getOptionValueSource("start") !== "default" };

  function refuse(names: string[], reason: string): void {
    const misplaced = command.options.find(
      (option) => names.includes(option.name()) && command.getOptionValueSource(option.attributeName()) === "cli",
    );
    if (misplaced) throw new UserError(`${misplaced.long} ${reason}`);
  }

  function checkFlags(kind: keyof typeof SUBJECTS): void {
    const { noun, foreignFlags } = SUBJECTS[kind];
    refuse(foreignFlags, `does not apply to ${noun}. Leave it out.`);
  }

  if (flags.mavlink) refuse(LDLINK_FLAGS, "does not apply to a training fleet, which keeps real time. Leave it out.");
  else refuse(FLEET_FLAGS, "applies to a training fleet. Add --mavlink, or leave it out.");
  const target = parseTarget(flags.to);
  if (path === undefined) {
    checkFlags("demo");
    return flags.mavlink ? sendDemoFleet(target, flags) : sendDemo(target, flags, stopSignal());
  }
  const { sendFile } = await import("./send-file.ts");
  await sendFile({ path, target, flags, options: importOptionsOf(command), checkFlags });
}

async function sendDemoFleet(target: Target, flags: SendFlags): Promise<void> {
  const [{ createDemoPlayer }, { sendFleet }] = await Promise.all([
    import("#engines/demo/demo-player.ts"),
    import("./send-fleet.ts"),
  ]);
  await sendFleet({ title: "the demo show", player: createDemoPlayer(flags.drones) }, target, flags);
}

async function sendDemo(target: Target, flags: SendFlags, signal: AbortSignal): Promise<void> {
  const { drones, rate, duration, start } = flags;
  // Loaded here, so that the other commands do not wait for them.
  const [{ createDemoShow }, { sendShow }, { openUdpLink }] = await Promise.all([
    import("#engines/demo/demo-show.ts"),
    import("#engines/sending/send-show.ts"),
    import("#runtime/network/udp-link.ts"),
  ]);
  const link = await openUdpLink(target);
  try {
    const show = createDemoShow(drones);
    const fleet = counted(drones, "drone");
    const until = duration === undefined ? "until Ctrl-C" : `for ${duration} s`;
    console.log(`Sending the demo show, ${fleet} at ${rate} Hz, as LDLink to ${formatTarget(target)} ${until}.`);
    const options = { rateHz: rate, startS: start, durationS: duration, signal };
    const { framesSent, framesSkipped } = await sendShow(show, link, options);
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
