import { Box3, MathUtils } from "three";
import { MARK, type ShownSwarm, TWEEN } from "#session/swarm/shown-swarm.ts";

const SIDE = 4;
export const FORMATION_LIGHTS = SIDE * SIDE;
/** Of a larger swarm, a sample stands for the rest. */
const MOST_SAMPLES = 2048;
/** Irrational, so that no pattern of colours along the ids can fall in step with the sample. */
const GOLDEN_RATIO = 0.618034;

type Swarm = Pick<ShownSwarm, "count" | "tweens" | "colors" | "marks" | "measure">;

/**
 * The swarm as a few soft lights, on a grid over its footprint. Each drone is shared among the four nearest, so nothing
 * jumps as it flies.
 */
export class FormationLights {
  /** For each light: its centre in the scene, in metres, and the square of its radius. */
  readonly places = new Float32Array(FORMATION_LIGHTS * 4);
  /** Linear, in full LEDs. */
  readonly colors = new Float32Array(FORMATION_LIGHTS * 3);
  /** For each light: the weight, and the weighted x, y, z and squared distance from the origin. */
  readonly #sums = new Float64Array(FORMATION_LIGHTS * 5);
  readonly #boxM = new Box3();

  /** Without a swarm, all are dark. */
  gather(swarm: Swarm | undefined): void {
    const sums = this.#sums.fill(0);
    this.colors.fill(0);
    if (swarm) {
      swarm.measure(this.#boxM);
      this.#boxM.expandByScalar(1);
      const stride = Math.ceil(swarm.count / MOST_SAMPLES);
      for (let first = 0; first < swarm.count; first += stride) {
        const share = Math.min(stride, swarm.count - first);
        this.#add(swarm, first + Math.floor((((first / stride) * GOLDEN_RATIO) % 1) * share), share);
      }
    }
    for (let light = 0; light < FORMATION_LIGHTS; light++) {
      const weight = sums[light * 5] || 1;
      let spreadM2 = sums[light * 5 + 4] / weight;
      for (let axis = 0; axis < 3; axis++) {
        const centreM = sums[light * 5 + 1 + axis] / weight;
        this.places[light * 4 + axis] = centreM;
        spreadM2 -= centreM * centreM;
      }
      this.places[light * 4 + 3] = Math.max(0, spreadM2);
    }
  }

  #add({ tweens, colors, marks }: Swarm, slot: number, drones: number): void {
    if (marks[slot] === MARK.lost || marks[slot] === MARK.hidden) return;
    const { min, max } = this.#boxM;
    const at = slot * TWEEN.stride + TWEEN.to;
    const x = tweens[at];
    const y = tweens[at + 1];
    const z = tweens[at + 2];
    const across = MathUtils.inverseLerp(min.x, max.x, x) * (SIDE - 1);
    const along = MathUtils.inverseLerp(min.z, max.z, z) * (SIDE - 1);
    // A stray is outside the box, and would drag a light away from the show.
    if (!(across >= 0 && across < SIDE - 1 && along >= 0 && along < SIDE - 1)) return;
    const drive = (drones * colors[slot * 4 + 3]) / 255 / 255;
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor(across) + (corner & 1);
      const row = Math.floor(along) + (corner >> 1);
      const light = row * SIDE + column;
      const share = drive * (1 - Math.abs(across - column)) * (1 - Math.abs(along - row));
      let weight = 0;
      for (let channel = 0; channel < 3; channel++) {
        const level = share * colors[slot * 4 + channel];
        this.colors[light * 3 + channel] += level;
        weight += level;
      }
      const sums = this.#sums;
      sums[light * 5] += weight;
      sums[light * 5 + 1] += weight * x;
      sums[light * 5 + 2] += weight * y;
      sums[light * 5 + 3] += weight * z;
      sums[light * 5 + 4] += weight * (x * x + y * y + z * z);
    }
  }
}
