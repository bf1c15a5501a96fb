// Drones report their show clock in whole seconds. A report of s at moment M says that the show started within
// one second before M − s, so reports on either side of a tick narrow the start down, and so do those of many drones.

import { TELEMETRY } from "#contract/telemetry/fields.ts";

/** A drone that has not reported for this long loses its vote. */
export const FLEET_SILENCE_MS = 3000;
/** More would add work and no precision. */
const MOST_VOTERS = 1024;
/** A report that contradicts a drone's earlier ones by less was held up on its way; by more, its clock was set. */
const JITTER_MS = 300;
/** What is known of the start loosens by this share of the time that passes, since clocks drift. */
const DRIFT = 0.0005;
const STRAY_MS = 1000;
/** A clock that shows one second for longer than this stands still. */
const STANDING_MS = 2500;

interface Voter {
  /** Between which moments its show started. */
  earliestMs: number;
  latestMs: number;
  clockS: number;
  tickedAtMs: number;
  heardAtMs: number;
}

export interface FleetTime {
  timeS: number;
  isRunning: boolean;
  /** What whole seconds leave open: the true time may be this much less than `timeS`, or this much more. */
  doubtS: { less: number; more: number };
}

/** The show time that most of a fleet agrees on. Each drone has one vote, however often it reports. */
export class FleetClock {
  readonly #voters = new Map<number, Voter>();

  hear(id: number, clockS: number, atMs: number): void {
    if (clockS === TELEMETRY.showClockS.unknown) return void this.#voters.delete(id);
    // Older firmware rounds towards zero and newer down. Assuming the former never starts a show early.
    const earliestMs = atMs - (clockS < 0 ? clockS : clockS + 1) * 1000;
    const latestMs = atMs - (clockS > 0 ? clockS : clockS - 1) * 1000;
    const voter = this.#voters.get(id);
    if (!voter) {
      if (this.#voters.size >= MOST_VOTERS) return;
      return void this.#voters.set(id, { earliestMs, latestMs, clockS, tickedAtMs: atMs, heardAtMs: atMs });
    }
    const driftMs = (atMs - voter.heardAtMs) * DRIFT;
    // What the countdown told rests on a guess at its rounding, which ends with it.
    const hasStarted = clockS > 0 && voter.clockS <= 0;
    const isSet = hasStarted || earliestMs > voter.latestMs + JITTER_MS || latestMs < voter.earliestMs - JITTER_MS;
    const within = (ms: number): number => Math.min(Math.max(ms, earliestMs), latestMs);
    const hasTicked = clockS > 0 && clockS === voter.clockS + 1;
    const afterLastMs = hasTicked ? Math.max(earliestMs, voter.heardAtMs - clockS * 1000) : earliestMs;
    voter.earliestMs = isSet ? afterLastMs : within(voter.earliestMs - driftMs);
    voter.latestMs = isSet ? latestMs : within(voter.latestMs + driftMs);
    if (clockS !== voter.clockS) voter.tickedAtMs = atMs;
    voter.clockS = clockS;
    voter.heardAtMs = atMs;
  }

  /** Unset if no drone has told a time lately. */
  read(atMs: number): FleetTime | undefined {
    for (const [id, { heardAtMs }] of this.#voters) if (atMs - heardAtMs > FLEET_SILENCE_MS) this.#voters.delete(id);
    if (this.#voters.size === 0) return undefined;
    const stands = ({ heardAtMs, tickedAtMs }: Voter): boolean => heardAtMs - tickedAtMs > STANDING_MS;
    const voters = [...this.#voters.values()];
    const [standing, running] = [voters.filter(stands), voters.filter((voter) => !stands(voter))];
    if (standing.length > running.length) {
      return {
        timeS: middleOf(standing.map(({ clockS }) => clockS))[0],
        isRunning: false,
        doubtS: { less: 1, more: 1 },
      };
    }

    const startOf = ({ earliestMs, latestMs }: Voter): number => (earliestMs + latestMs) / 2;
    const [roughMs] = middleOf(running.map(startOf));
    const agreeing = running.filter((voter) => Math.abs(startOf(voter) - roughMs) <= STRAY_MS);
    // The middle two of all bounds enclose what the drones have in common or, failing that, what contradicts least.
    const [fromMs, toMs] = middleOf(agreeing.flatMap(({ earliestMs, latestMs }) => [earliestMs, latestMs]));
    const timeS = (atMs - (fromMs + toMs) / 2) / 1000;
    const halfS = (toMs - fromMs) / 2000;
    // A countdown that was rounded down reads a second less here.
    return { timeS, isRunning: true, doubtS: { less: halfS, more: halfS + (timeS < 1 ? 1 : 0) } };
  }
}

function middleOf(values: number[]): [lower: number, upper: number] {
  const sorted = Float64Array.from(values).sort();
  return [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
}
