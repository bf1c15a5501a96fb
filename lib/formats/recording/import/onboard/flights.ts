// Sorts logs into flights: an SD card holds every flight since it was last emptied.
import { StageProjection } from "#core/geo/stage-projection.ts";
import { PositionKind } from "#proto";
import { hasFlown, type LoggedBoot } from "./logged-boot.ts";

/** After this long without any log, another flight begins. */
const LONGEST_PAUSE_MS = 10 * 60_000;
const SAME_SITE_M = 10_000;

export interface TimedBoot extends LoggedBoot {
  /** Add it to one of the boot's times for the flight's clock. */
  shiftMs: number;
}

export interface Flight {
  /** `own` is the clock of its only boot. */
  clock: "gps" | "show" | "own";
  /** By their first positions. */
  boots: TimedBoot[];
  fromMs: number;
  toMs: number;
}

/** The one in which most aircraft flew comes first, and of equal ones the latest. Every boot has a position. */
export function flightsOf(boots: LoggedBoot[]): Flight[] {
  const timed = boots.map((boot) => ({ ...boot, shiftMs: boot.utcOffsetMs ?? -(boot.showStartMs ?? 0) }));
  const flights: Flight[] = [];
  for (const boot of timed.sort((a, b) => a.fromMs + a.shiftMs - (b.fromMs + b.shiftMs))) {
    const clock = boot.utcOffsetMs !== null ? "gps" : boot.showStartMs !== null ? "show" : "own";
    const [fromMs, toMs] = [boot.fromMs + boot.shiftMs, boot.toMs + boot.shiftMs];
    const flight = flights.findLast(
      (one) => one.clock === clock && fromMs - one.toMs <= LONGEST_PAUSE_MS && areAtOneSite(one.boots[0], boot),
    );
    if (flight && clock !== "own") {
      flight.boots.push(boot);
      flight.toMs = Math.max(flight.toMs, toMs);
    } else flights.push({ clock, boots: [boot], fromMs, toMs });
  }
  return flights
    .map((flight) => ({ flight, flown: flight.boots.filter(hasFlown).length }))
    .sort((a, b) => b.flown - a.flown || b.flight.toMs - a.flight.toMs)
    .map(({ flight }) => flight);
}

function areAtOneSite({ tracks: [a] }: LoggedBoot, { tracks: [b] }: LoggedBoot): boolean {
  if (a.kind === PositionKind.LOCAL || b.kind === PositionKind.LOCAL) return true;
  const from = new StageProjection({ latitude: a.columns[0][0], longitude: a.columns[1][0], altitudeM: 0 });
  return from.distanceM(b.columns[0][0], b.columns[1][0]) <= SAME_SITE_M;
}
