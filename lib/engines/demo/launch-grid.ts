import { cruise } from "./figures/easing.ts";
import type { FormationMotion } from "./figures/figure.ts";
import { palette } from "./figures/lighting.ts";
import { SPACING_M } from "./figures/limits.ts";
import { emptyFormation, type Formation } from "./formation.ts";

const ON_GROUND_S = 0.5;
const CLIMB_S = 17;
const TROUGH_M = 6;
const CREST_M = 26;

const takeOff: FormationMotion = {
  name: "take-off",
  holdS: ON_GROUND_S + CLIMB_S,
  swing: (timeS) => cruise(timeS - ON_GROUND_S, CLIMB_S),
  turnRad: () => 0,
  light: { palette: palette(0x00e5ff, 0x1f5bff, 0x9b30ff, 0xff2d95, 0xffa62b, 0x3dffb5), flowHz: 0.12, pulseHz: 0.4 },
};

/** Rows on the ground, numbered from the south-west corner, that rise straight up into ripples `scale` times as high. */
export function launchGrid(drones: number, scale: number): Formation {
  const columns = Math.ceil(Math.sqrt(drones * 1.6));
  const rows = Math.ceil(drones / columns);
  const formation = emptyFormation(takeOff, drones);
  for (let drone = 0; drone < drones; drone++) {
    const northM = (Math.floor(drone / columns) - (rows - 1) / 2) * SPACING_M;
    const eastM = ((drone % columns) - (columns - 1) / 2) * SPACING_M;
    const radius = Math.hypot(northM, eastM) / ((columns / 2) * SPACING_M);
    const ripple = (1 + Math.cos(3.4 * Math.PI * radius)) / (2 + 0.8 * radius);
    formation.placesM.set([northM, eastM, 0], drone * 3);
    formation.shiftsM[drone * 3 + 2] = (TROUGH_M + (CREST_M - TROUGH_M) * ripple) * scale;
    formation.tones[drone] = radius * 0.6;
    formation.phases[drone] = radius * 1.7;
  }
  return formation;
}
