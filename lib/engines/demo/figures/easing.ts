/** How long a drone takes to reach its cruising speed, and to stop. */
export const RAMP_S = 3;

/** Goes from 0 to 1 in `durationS`, from rest to rest, at a steady 1 / (durationS - RAMP_S) between the ramps. */
export function cruise(timeS: number, durationS: number): number {
  const atS = Math.min(Math.max(timeS, 0), durationS);
  const leftS = durationS - atS;
  const speed = 1 / (durationS - RAMP_S);
  if (atS < RAMP_S) return (speed * atS * atS) / (2 * RAMP_S);
  if (leftS < RAMP_S) return 1 - (speed * leftS * leftS) / (2 * RAMP_S);
  return speed * (atS - RAMP_S / 2);
}

/** Goes from 0 to 1 and back in each period, at rest at both ends. */
export function oscillate(timeS: number, periodS: number): number {
  return (1 - Math.cos((2 * Math.PI * timeS) / periodS)) / 2;
}
