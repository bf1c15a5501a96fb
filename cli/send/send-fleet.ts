import { UserError } from "#core/errors/user-error.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { systemClock } from "#engines/sending/send-show.ts";
import { DEFAULT_ORIGIN } from "#engines/training/defaults.ts";
import { STEPS_PER_S, TrainingFleet } from "#engines/training/training-fleet.ts";
import type { Player } from "#model/swarm/player.ts";
import { type Link, openUdpLink } from "#runtime/network/udp-link.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { stopSignal } from "../process/exit-signal.ts";
import { onTypedLine } from "../process/typed-lines.ts";
import { counted, plain } from "../terminal/text.ts";
import { checkStart, type SendFlags } from "./send-flags.ts";
import { runTrainerCommand } from "./trainer-commands.ts";

const STEP_MS = 1000 / STEPS_PER_S;

interface FleetShow {
  /** For people, such as `the demo show`. */
  title: string;
  player: Player;
  /** The show's own place on Earth, if it has one. */
  origin?: GeoPoint | undefined;
  groundM?: number;
}

/** Flies a show as a MAVLink fleet, and obeys what is typed meanwhile. */
export async function sendFleet(show: FleetShow, target: Target, flags: SendFlags): Promise<void> {
  const { title, player, groundM = 0 } = show;
  const { profile, start, countdown, duration = Infinity } = flags;
  checkStart("show", player.durationS, start);
  const origin = flags.origin ?? show.origin ?? DEFAULT_ORIGIN;
  const clockS = flags.isStartGiven ? start : countdown === undefined ? undefined : -countdown;
  const options = { origin, epochUnixMs: Date.now(), profile, groundM, clockS, sharesDatagrams: true };
  const fleet = await TrainingFleet.create(player, options);
  for (const order of flags.fault ?? []) fleet.addFault(order);

  const link = await openUdpLink(target);
  const signal = stopSignal();
  onTypedLine((line) => obey(fleet, line));
  const size = `${counted(player.ids.length, "drone")} and ${player.durationS.toFixed(1)} s`;
  const place = `${origin.latitude}, ${origin.longitude}, ${origin.altitudeM} m`;
  console.log(plain(`Flying ${title}, ${size}, as a MAVLink training fleet to ${formatTarget(target)}.`));
  console.log(`Its origin is at ${place}. To compare it with the show, set the stage's anchor there.`);
  console.log(
    `${clockS === undefined ? 'It has no start time. Type "start 30", or' : "Type"} "help" for the commands.`,
  );
  await sendSteps(fleet, link, duration, signal).finally(() => link.close());
}

function obey(fleet: TrainingFleet, line: string): void {
  try {
    for (const answer of runTrainerCommand(fleet, line)) console.log(plain(answer));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(plain(error.message));
  }
}

/** When it falls behind, the show keeps time and the aircraft report less often. */
async function sendSteps(fleet: TrainingFleet, link: Link, durationS: number, signal: AbortSignal): Promise<void> {
  const { nowMs, sleep } = systemClock;
  const originMs = nowMs();
  for (let dueMs = 0; dueMs <= durationS * 1000 && !signal.aborted; ) {
    await link.send(await fleet.step(dueMs === 0 ? 0 : (nowMs() - originMs) / 1000));
    const elapsedMs = nowMs() - originMs;
    dueMs = Math.max(dueMs + STEP_MS, elapsedMs);
    await sleep(dueMs - elapsedMs, signal);
  }
}
