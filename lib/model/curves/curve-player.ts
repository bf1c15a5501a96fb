import { CURVES } from "#contract/limits/show-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Player, Poses } from "../swarm/player.ts";
import { MovingCurves } from "./moving-curves.ts";
import type { CurveShow, Section } from "./section-pack.ts";
import { FIRST_ANGLE, FIRST_LED } from "./segment.ts";
import { showFacts } from "./show-facts.ts";

/** Evaluates a show's curves. Constant curves are written once, so callers must not modify the returned arrays. */
export class CurvePlayer implements Player {
  readonly ids: Uint16Array;
  readonly durationS: number;
  readonly isOpenEnded: boolean;
  readonly #poses: Poses;
  readonly #positions: MovingCurves;
  readonly #attitudes: MovingCurves;
  readonly #colors: MovingCurves;
  readonly #levels: Float32Array;
  /** A view of the poses' colours that rounds and clamps on assignment. */
  readonly #roundedLevels: Uint8ClampedArray;

  /** With `wantedIds`, it plays only those drones. */
  constructor(show: CurveShow, wantedIds?: Uint16Array) {
    const wanted = wantedIds && new Set(wantedIds);
    const sections = playingSections(show).filter(({ droneId }) => wanted?.has(droneId) ?? true);
    const turning = sections.some(hasAttitude) ? sections : [];
    this.ids = new Uint16Array(sections.map(({ droneId }) => droneId));
    this.durationS = showFacts(show).durationS;
    this.isOpenEnded = show.tracks.some((track) => track.sections.some(({ isRecording }) => isRecording));

    const positionsCm = new Float32Array(sections.length * 3);
    const attitudesDeg = new Float32Array(turning.length * 3);
    const colors = new Uint8Array(sections.length * 4);
    this.#levels = new Float32Array(colors.length);
    this.#roundedLevels = new Uint8ClampedArray(colors.buffer);
    this.#poses = { positionsCm, attitudesDeg, colors };
    this.#positions = new MovingCurves(sections, 0, 3, positionsCm);
    this.#attitudes = new MovingCurves(turning, FIRST_ANGLE, 3, attitudesDeg);
    this.#colors = new MovingCurves(sections, FIRST_LED, 4, this.#levels);
  }

  sample(timeS: number): Poses {
    const atS = Math.max(timeS, 0);
    this.#positions.write(atS);
    this.#attitudes.write(atS);
    this.#colors.write(atS);
    this.#roundedLevels.set(this.#levels);
    return this.#poses;
  }

  close(): void {}
}

/** By drone id. */
export function playingSections({ tracks }: CurveShow): Section[] {
  const byDrone = new Array<Section | undefined>(MAX_DRONES);
  for (const { sections } of tracks) {
    for (const section of sections) if (!section.isRecording) byDrone[section.droneId] = section;
  }
  return byDrone.filter((section) => section !== undefined);
}

export function hasYaw({ pack: { keyStarts }, index }: Section): boolean {
  const yaw = index * CURVES.length + FIRST_ANGLE + 2;
  return keyStarts[yaw + 1] > keyStarts[yaw];
}

function hasAttitude({ pack: { keyStarts }, index }: Section): boolean {
  return keyStarts[index * CURVES.length + FIRST_LED] > keyStarts[index * CURVES.length + FIRST_ANGLE];
}
