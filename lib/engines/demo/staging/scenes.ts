// When the demo's lighting, pyro and cameras change, and in which colours.
import type { DemoShow } from "../demo-show.ts";

export interface Colors {
  /** Two colours for the beams, as linear 0xRRGGBB. */
  beams: [number, number];
  /** The nearest two that stars come in. */
  stars: [string, string];
}

/** A formation, and the move that leads to it. */
export interface DemoScene extends Colors {
  fromS: number;
  heldS: number;
  toS: number;
  /** The formation lies level, so it is best seen from above. */
  isLevel: boolean;
}

const ICE: Colors = { beams: [0x00c8ff, 0x1830ff], stars: ["Cyan", "Blue"] };
const NEON: Colors = { beams: [0xff10a0, 0x0090ff], stars: ["Magenta", "Sky Blue"] };
const SUNSET: Colors = { beams: [0xff6008, 0x1848ff], stars: ["Orange", "Blue"] };
const JADE: Colors = { beams: [0x00ffa0, 0x1050ff], stars: ["Aqua", "Purple"] };
const ROSE: Colors = { beams: [0xff0828, 0xff50a0], stars: ["Red", "Pink"] };
const VIOLET: Colors = { beams: [0x7018ff, 0xff7010], stars: ["Purple", "Orange"] };

/** For each of the show's cues. */
const OUTWARD = [NEON, VIOLET, SUNSET, ICE, ROSE, VIOLET];
const HOMEWARD = [NEON, JADE, ICE, SUNSET, NEON];
const LEVEL_CUES = 2;

/** They follow each other without a gap, from the show's start to its end. */
export function scenesOf({ cues, durationS }: Pick<DemoShow, "cues" | "durationS">): DemoScene[] {
  const outward = cues.map(({ startS, endS }, index) => ({
    ...OUTWARD[index],
    fromS: cues[index - 1]?.endS ?? 0,
    heldS: startS,
    // The show turns back in the middle of its last formation.
    toS: index === cues.length - 1 ? durationS - startS : endS,
    isLevel: index < LEVEL_CUES,
  }));
  const homeward = cues.slice(0, -1).map(({ startS, endS }, index) => ({
    ...HOMEWARD[index],
    fromS: durationS - cues[index + 1].startS,
    heldS: durationS - endS,
    toS: durationS - startS,
    isLevel: index < LEVEL_CUES,
  }));
  return [...outward, ...homeward.reverse()];
}

/** How far north and south of the origin the drones fly, at most. */
export function reachM(drones: number): number {
  return Math.max(50, 20 + 3.3 * Math.sqrt(drones));
}

/** How far north the middle of the rig stands. It is south of the drones, and faces an audience further south. */
export function rigNorthM(drones: number): number {
  return -Math.round(reachM(drones) + 12);
}

/** How far the furthest drone is east or west of the origin. */
export function halfWidthOf(positionsM: Float32Array): number {
  return positionsM.reduce((mostM, metres, at) => (at % 3 === 1 ? Math.max(mostM, Math.abs(metres)) : mostM), 0);
}
