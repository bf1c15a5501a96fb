import { cruise, type Figure, type FormationMotion } from "./figures/figure.ts";
import { palette } from "./figures/lighting.ts";
import { SPACING_M } from "./figures/limits.ts";
import { PointSet } from "./figures/point-set.ts";

/** The height of a figure's lowest drone. */
const CLEARANCE_M = 8;

/** The share of a figure's dots that may go without a drone, and how often it is redrawn to get there. */
const SPARE_SHARE = 0.002;
const ATTEMPTS = 8;

/** A motion with a place for every drone. Vectors are north, east and up; `tones` and `phases` are as in a Dot. */
export interface Formation {
  motion: FormationMotion;
  placesM: Float32Array;
  shiftsM: Float32Array;
  tones: Float32Array;
  phases: Float32Array;
}

function emptyFormation(motion: FormationMotion, drones: number): Formation {
  return {
    motion,
    placesM: new Float32Array(drones * 3),
    shiftsM: new Float32Array(drones * 3),
    tones: new Float32Array(drones),
    phases: new Float32Array(drones),
  };
}

/** Draws a figure just large enough for the fleet, above the origin. */
export function formationOf(figure: Figure, drones: number): Formation {
  const { pitch, points, tones, phases } = coarsestPointSet(figure, drones);
  const unitM = SPACING_M / pitch;
  let lowest = Infinity;
  for (let drone = 0; drone < drones; drone++) lowest = Math.min(lowest, points[drone * 3 + 2]);

  const formation = emptyFormation(figure, drones);
  for (let i = 0; i < drones * 3; i += 3) {
    const shift = figure.shift([points[i], points[i + 1], points[i + 2]]);
    for (let axis = 0; axis < 3; axis++) {
      formation.placesM[i + axis] = points[i + axis] * unitM + (axis === 2 ? CLEARANCE_M - lowest * unitM : 0);
      formation.shiftsM[i + axis] = shift[axis] * unitM;
    }
  }
  formation.tones.set(tones.slice(0, drones));
  formation.phases.set(phases.slice(0, drones));
  return formation;
}

/** Searches for the pitch at which a figure has a dot for every drone and hardly any to spare. */
function coarsestPointSet(figure: Figure, drones: number): PointSet {
  const spare = drones * SPARE_SHARE;
  const wanted = drones + Math.ceil(spare) / 2;
  let best: PointSet | undefined;
  let last: PointSet | undefined;
  let pitch = 2 / Math.sqrt(drones + 10);
  for (let attempt = 0; !best || (attempt < ATTEMPTS && best.count > drones + spare); attempt++) {
    const pointSet = new PointSet(pitch, drones);
    figure.draw(pointSet, drones);
    if (pointSet.count >= drones && pointSet.count < (best?.count ?? Infinity)) best = pointSet;
    // The count goes as a power of the pitch: about 1 for lines and 2 for areas. The last two tries tell which.
    const power = (last && Math.log(pointSet.count / last.count) / Math.log(last.pitch / pitch)) || 1.5;
    pitch *= (pointSet.count / wanted) ** (1 / Math.min(Math.max(power, 1), 2.5));
    last = pointSet;
  }
  return best;
}

/** The same formation, with drone `i` in the place numbered `places[i]`. */
export function reordered(formation: Formation, places: Uint32Array): Formation {
  const result = emptyFormation(formation.motion, places.length);
  places.forEach((place, drone) => {
    for (let axis = 0; axis < 3; axis++) {
      result.placesM[drone * 3 + axis] = formation.placesM[place * 3 + axis];
      result.shiftsM[drone * 3 + axis] = formation.shiftsM[place * 3 + axis];
    }
    result.tones[drone] = formation.tones[place];
    result.phases[drone] = formation.phases[place];
  });
  return result;
}

/** Fills in where the drones are, `timeS` into the formation's hold. */
export function pose({ motion, placesM, shiftsM }: Formation, timeS: number, positionsM: Float32Array): Float32Array {
  const swing = motion.swing(timeS);
  const turnRad = motion.turnRad(timeS);
  const cos = Math.cos(turnRad);
  const sin = Math.sin(turnRad);
  for (let i = 0; i < placesM.length; i += 3) {
    const northM = placesM[i] + swing * shiftsM[i];
    const eastM = placesM[i + 1] + swing * shiftsM[i + 1];
    positionsM[i] = northM * cos - eastM * sin;
    positionsM[i + 1] = northM * sin + eastM * cos;
    positionsM[i + 2] = placesM[i + 2] + swing * shiftsM[i + 2];
  }
  return positionsM;
}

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
