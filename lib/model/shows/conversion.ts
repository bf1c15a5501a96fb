import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Motion } from "./placement.ts";

/** From one show's ids, times and frame to another's: after a renumbering, or for a bake. */
export interface Conversion {
  /** Unset for a drone that the other lacks. */
  droneIdOf(droneId: number): number | undefined;
  /** Unset for a time that the other lacks. */
  timeOf(timeS: number): number | undefined;
  motion: Motion;
}

export function renumbering(shift: number): Conversion {
  return {
    droneIdOf: (id) => (id + shift >= 0 && id + shift < MAX_DRONES ? id + shift : undefined),
    timeOf: (timeS) => timeS,
    motion: { turnDeg: 0, shiftCm: [0, 0, 0] },
  };
}
