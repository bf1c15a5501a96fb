// The formulas of SORA 2.5, Annex A, section A.5, for a multirotor that stops by pitching back.
import type { PermitInputs, Volumes } from "#contract/api/permit-schemas.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";

export const GRAVITY_MPS2 = 9.81;
export const LEAST_SPEED_MPS = 3;
/** The flight geography is at least this many drones wide and high. */
export const LEAST_DIMENSIONS = 3;

type Sizes = Pick<Volumes, "contingencyWidthM" | "contingencyTopM" | "bufferWidthM" | "lineOfSightM">;

export function soraSizes(inputs: PermitInputs): Sizes {
  const { speedMps, dimensionM, reactionS } = inputs;
  const climbM = speedMps ** 2 / (2 * GRAVITY_MPS2);
  const topM = inputs.heightM + inputs.altitudeErrorM + 0.7 * speedMps * reactionS + climbM;
  return {
    contingencyWidthM: contingencyWidthM(inputs),
    contingencyTopM: roundedUp(topM),
    bufferWidthM: roundedUp(bufferWidthM(inputs, topM)),
    lineOfSightM: Math.floor(Math.min(327 * dimensionM + 20, 0.3 * inputs.visibilityM)),
  };
}

export function contingencyWidthM(inputs: Omit<PermitInputs, "heightM">): number {
  const { speedMps, reactionS, stoppingPitchDeg } = inputs;
  const errorsM = inputs.gnssErrorM + inputs.positionErrorM + inputs.mapErrorM;
  const stoppingM = speedMps ** 2 / (2 * GRAVITY_MPS2 * Math.tan(stoppingPitchDeg * RADIANS_PER_DEGREE));
  return roundedUp(errorsM + speedMps * reactionS + stoppingM);
}

function bufferWidthM(inputs: PermitInputs, topM: number): number {
  const { buffer, speedMps, dimensionM, parachuteOpeningS = 0, parachuteDescentMps = 0, windMps = 0 } = inputs;
  if (buffer === "oneToOne") return topM + dimensionM / 2;
  if (buffer === "ballistic") return speedMps * Math.sqrt((2 * topM) / GRAVITY_MPS2) + dimensionM / 2;
  return speedMps * parachuteOpeningS + (windMps * topM) / parachuteDescentMps;
}

/** To hundredths. Floating-point noise does not count. */
export function roundedUp(value: number): number {
  return Math.ceil(value * 100 - 1e-6) / 100 + 0;
}
