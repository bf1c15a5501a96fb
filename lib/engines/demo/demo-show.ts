import type { ShowSource } from "../sending/show-source.ts";
import { assignPlaces } from "./assignment.ts";
import { butterfly } from "./figures/butterfly.ts";
import { cruise, RAMP_S } from "./figures/figure.ts";
import { galaxy } from "./figures/galaxy.ts";
import { hearts } from "./figures/hearts.ts";
import { lettering } from "./figures/lettering.ts";
import { type Light, SwarmLighting } from "./figures/lighting.ts";
import { CLIMB_SPEED_M_PER_S, LARGEST_FLYABLE_FLEET, LEVEL_SPEED_M_PER_S } from "./figures/limits.ts";
import { planet } from "./figures/planet.ts";
import { type Formation, formationOf, launchGrid, pose, reordered } from "./formation.ts";

/** The low one comes first, since climbing is what takes time. */
const FIGURES = [galaxy, planet, lettering, hearts, butterfly];

export interface DemoShow extends ShowSource {
  /** When each formation is first held. */
  cues: { name: string; startS: number; endS: number }[];
}

/** A formation, and the straight move that leads to it. */
interface ShowStep {
  formation: Formation;
  departureS: number;
  arrivalS: number;
  endS: number;
  /** Where the scene before left the drones. */
  fromM: Float32Array;
}

/**
 * A looping show for any fleet. It flies out through its formations and home again along the same paths in other
 * colours, which is what brings every drone back to its own place on the grid with no paths crossing.
 */
export function createDemoShow(drones: number): DemoShow {
  const steps = planSteps(drones);
  const durationS = 2 * steps[steps.length - 1].endS;
  const lighting = new SwarmLighting(drones, durationS);
  return {
    ids: Uint16Array.from({ length: drones }, (_, id) => id),
    durationS,
    cues: steps.map(({ formation, arrivalS, endS }) => ({ name: formation.motion.name, startS: arrivalS, endS })),
    sample(timeS, positionsM, colors) {
      const homeward = timeS > durationS / 2;
      const outwardS = Math.max(0, homeward ? durationS - timeS : timeS);
      let index = 0;
      while (outwardS > steps[index].endS) index++;
      const { formation, departureS, arrivalS, fromM } = steps[index];

      pose(formation, Math.max(0, outwardS - arrivalS), positionsM);
      if (outwardS >= arrivalS) {
        lighting.paint(formation, lightOf(formation, homeward), timeS, colors);
      } else {
        const flown = cruise(outwardS - departureS, arrivalS - departureS);
        for (let i = 0; i < fromM.length; i++) positionsM[i] = fromM[i] + (positionsM[i] - fromM[i]) * flown;
        const previous = steps[index - 1].formation;
        lighting.paint(previous, lightOf(previous, homeward), timeS, colors);
        lighting.wipe(formation, lightOf(formation, homeward), flown, timeS, colors);
      }
      lighting.sparkle(timeS, colors);
    },
  };
}

function planSteps(drones: number): ShowStep[] {
  const scale = Math.max(1, Math.sqrt(drones / LARGEST_FLYABLE_FLEET));
  const grid = launchGrid(drones, scale);
  const steps: ShowStep[] = [
    { formation: grid, departureS: 0, arrivalS: 0, endS: grid.motion.holdS, fromM: grid.placesM },
  ];
  for (const figure of FIGURES) {
    const { formation: previous, endS: departureS } = steps[steps.length - 1];
    const fromM = pose(previous, previous.motion.holdS, new Float32Array(drones * 3));
    const drawn = formationOf(figure, drones);
    const toM = new Float32Array(drones * 3);
    const formation = reordered(drawn, assignPlaces(fromM, pose(drawn, 0, toM)));
    const cruiseS = slowestFlightS(fromM, pose(formation, 0, toM)) / scale;
    const arrivalS = departureS + Math.max(cruiseS, RAMP_S) + RAMP_S;
    steps.push({ formation, departureS, arrivalS, endS: arrivalS + figure.holdS, fromM });
  }
  return steps;
}

function slowestFlightS(fromM: Float32Array, toM: Float32Array): number {
  let slowestS = 0;
  for (let i = 0; i < fromM.length; i += 3) {
    const levelS = Math.hypot(toM[i] - fromM[i], toM[i + 1] - fromM[i + 1]) / LEVEL_SPEED_M_PER_S;
    slowestS = Math.max(slowestS, levelS, Math.abs(toM[i + 2] - fromM[i + 2]) / CLIMB_SPEED_M_PER_S);
  }
  return slowestS;
}

function lightOf({ motion }: Formation, homeward: boolean): Light {
  return (homeward && motion.returnLight) || motion.light;
}
