import { UserError } from "#core/errors/user-error.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { Profile } from "#engines/training/defaults.ts";
import type { FaultOrder } from "#engines/training/fault-orders.ts";

export interface SendFlags {
  to: string;
  drones: number;
  rate: number;
  speed: number;
  duration?: number;
  start: number;
  /** `--start 0` starts a training fleet at once, while without the flag it waits. */
  isStartGiven: boolean;
  loop?: boolean;
  mavlink?: boolean;
  profile: Profile;
  origin?: GeoPoint;
  countdown?: number;
  fault?: FaultOrder[];
}

export function checkStart(noun: string, endS: number, startS: number): void {
  if (startS <= endS) return;
  throw new UserError(`The ${noun} ends at ${endS.toFixed(1)} s, before --start ${startS}. Give an earlier --start.`);
}
