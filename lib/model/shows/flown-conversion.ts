import type { Slot } from "#contract/api/safety-schemas.ts";
import type { ClockMark } from "./clock-marks.ts";
import type { Conversion } from "./conversion.ts";
import type { Motion } from "./placement.ts";

const LONGEST_CORRECTION_S = 0.5;

interface Flight {
  marks: readonly ClockMark[];
  durationS: number;
  slots: readonly Slot[];
  motion: Motion;
}

/** From a show to a recording that flew it. A time that was passed twice counts the last time. */
export function flownConversion({ marks, durationS, slots, motion }: Flight): Conversion {
  const aircraftOf = new Map(slots.map(({ slot, aircraftId }) => [slot, aircraftId]));
  const taken = new Set(aircraftOf.values());
  return {
    motion,
    droneIdOf: (slot) => aircraftOf.get(slot) ?? (taken.has(slot) ? undefined : slot),
    timeOf(timeS) {
      for (let at = marks.length - 1; at >= 0; at--) {
        const { recordingS, planS, rate } = marks[at];
        if (planS === null || rate <= 0) continue;
        const flownS = recordingS + (timeS - planS) / rate;
        const next = marks.at(at + 1);
        if (flownS > (next?.recordingS ?? durationS)) continue;
        // A correction of the clock skips a moment of the show, whose effects still belong to the flight.
        if (flownS >= Math.max(0, recordingS - LONGEST_CORRECTION_S)) return Math.round(flownS * 1000) / 1000;
      }
      return undefined;
    },
  };
}
