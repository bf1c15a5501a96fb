import { MAX_DRONES } from "../columns/columns.ts";
import type { Player, Poses } from "../shows/player.ts";
import { MovingCurves } from "./moving-curves.ts";
import { CURVES, type CurveShow, type Section } from "./section-pack.ts";
import { FIRST_ANGLE, FIRST_LED, inRange } from "./segment.ts";
import { showFacts } from "./show-facts.ts";

/** Curves that do not move are written into the poses once, so its user must leave the arrays as they are. */
export class CurvePlayer implements Player {
  readonly ids: Uint16Array;
  readonly durationS: number;
  readonly isOpenEnded: boolean;
  readonly #poses: Poses;
  readonly #positions: MovingCurves;
  readonly #attitudes: MovingCurves;
  readonly #colors: MovingCurves;

  constructor(show: CurveShow) {
    const sections = playingSections(show);
    const turning = sections.some(hasAttitude) ? sections : [];
    this.ids = new Uint16Array(sections.map(({ droneId }) => droneId));
    this.durationS = showFacts(show).durationS;
    this.isOpenEnded = show.tracks.some((track) => track.sections.some(({ isRecording }) => isRecording));

    const positionsCm = new Float32Array(sections.length * 3);
    const attitudesDeg = new Float32Array(turning.length * 3);
    const colors = new Uint8Array(sections.length * 4);
    this.#poses = { positionsCm, attitudesDeg, colors };
    this.#positions = new MovingCurves(sections, 0, 3, (place, value) => {
      positionsCm[place] = value;
    });
    this.#attitudes = new MovingCurves(turning, FIRST_ANGLE, 3, (place, value) => {
      attitudesDeg[place] = angleOf(place, value);
    });
    this.#colors = new MovingCurves(sections, FIRST_LED, 4, (place, value) => {
      colors[place] = levelOf(value);
    });
  }

  sample(timeS: number): Poses {
    const atS = Math.max(timeS, 0);
    writePositions(this.#positions, atS, this.#poses.positionsCm);
    writeAttitudes(this.#attitudes, atS, this.#poses.attitudesDeg);
    writeColors(this.#colors, atS, this.#poses.colors);
    return this.#poses;
  }

  close(): void {}
}

// A loop for each column, so that each is compiled for one kind of array.

function writePositions(curves: MovingCurves, timeS: number, positionsCm: Float32Array): void {
  const { places } = curves;
  for (let i = 0; i < places.length; i++) positionsCm[places[i]] = curves.valueAt(i, timeS);
}

function writeAttitudes(curves: MovingCurves, timeS: number, attitudesDeg: Float32Array): void {
  const { places } = curves;
  for (let i = 0; i < places.length; i++) attitudesDeg[places[i]] = angleOf(places[i], curves.valueAt(i, timeS));
}

function writeColors(curves: MovingCurves, timeS: number, colors: Uint8Array): void {
  const { places } = curves;
  for (let i = 0; i < places.length; i++) colors[places[i]] = levelOf(curves.valueAt(i, timeS));
}

function angleOf(place: number, value: number): number {
  return inRange(FIRST_ANGLE + (place % 3), value);
}

function levelOf(value: number): number {
  return (inRange(FIRST_LED, value) + 0.5) | 0;
}

/** By drone id. */
function playingSections({ tracks }: CurveShow): Section[] {
  const byDrone = new Array<Section | undefined>(MAX_DRONES);
  for (const { sections } of tracks) {
    for (const section of sections) if (!section.isRecording) byDrone[section.droneId] = section;
  }
  return byDrone.filter((section) => section !== undefined);
}

function hasAttitude({ pack: { keyStarts }, index }: Section): boolean {
  return keyStarts[index * CURVES.length + FIRST_LED] > keyStarts[index * CURVES.length + FIRST_ANGLE];
}
