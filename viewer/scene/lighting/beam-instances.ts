import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  type Material,
  MathUtils,
  Mesh,
} from "three";
import type { RigState } from "#model/lighting/rig-state.ts";

type Beams = RigState["beams"];

const EDGES = { spot: 0, rectangle: 0.4, wash: 1, glow: -1 };
/** A fixture of this flux has a power of 1. */
const USUAL_LUMENS = 10_000;
/** A rig with more power than this is exposed for less, as a camera would be. */
const FULLY_EXPOSED_POWER = 30;

/** A rig's beams as the attributes that `BEAM_ATTRIBUTES` declares. */
export class BeamInstances {
  readonly count: number;
  /** Counts up at each change. */
  version = 0;
  readonly exposure: number;
  readonly #attributes: Record<string, InstancedBufferAttribute>;
  readonly #columns: [source: Float32Array, attribute: InstancedBufferAttribute][] = [];

  constructor(beams: Beams) {
    this.count = beams.list.length;
    const powers = powersOf(beams.list);
    this.exposure = Math.min(1, Math.sqrt(FULLY_EXPOSED_POWER / powers.reduce((sum, power) => sum + power, 0)));
    const optics = beams.list.flatMap(({ radiusM, kind }, at) => [radiusM, powers[at], EDGES[kind]]);
    this.#attributes = {
      optics: new InstancedBufferAttribute(new Float32Array(optics), 3),
      originM: this.#follow(beams.originM, 3),
      direction: this.#follow(beams.direction, 3),
      tint: this.#follow(beams.color, 3),
      intensity: this.#follow(beams.intensity, 1),
      angleDeg: this.#follow(beams.angleDeg, 1),
    };
  }

  /** A mesh that draws `shape` once for each beam. */
  meshOf(shape: BufferGeometry, material: Material): Mesh {
    const geometry = Object.assign(new InstancedBufferGeometry(), { instanceCount: this.count });
    geometry.setIndex(shape.index).attributes = { position: shape.attributes.position, ...this.#attributes };
    return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
  }

  /** Takes up the state's present values, and returns whether any has changed. */
  update(): boolean {
    let hasChanged = false;
    for (const [source, attribute] of this.#columns) {
      if (isSame(source, attribute.array)) continue;
      attribute.array.set(source);
      attribute.needsUpdate = hasChanged = true;
    }
    if (hasChanged) this.version++;
    return hasChanged;
  }

  #follow(source: Float32Array, width: number): InstancedBufferAttribute {
    const attribute = new InstancedBufferAttribute(source.slice(), width).setUsage(DynamicDrawUsage);
    this.#columns.push([source, attribute]);
    return attribute;
  }
}

/**
 * Profiles state anything from no flux to a searchlight's, and a screen cannot show that range. So a fixture's power
 * is the root of its flux, within bounds, and its beams share it.
 */
function powersOf(beams: Beams["list"]): number[] {
  const lumensOf = ({ kind, lumens }: Beams["list"][number]): number => (kind === "glow" ? 0 : Math.max(lumens, 1));
  const totals = new Map<number, number>();
  for (const beam of beams) totals.set(beam.fixture, (totals.get(beam.fixture) ?? 0) + lumensOf(beam));
  return beams.map((beam) => {
    const total = totals.get(beam.fixture) || 1;
    return (Math.sqrt(MathUtils.clamp(total / USUAL_LUMENS, 0.1, 9)) * lumensOf(beam)) / total;
  });
}

function isSame(a: Float32Array, b: ArrayLike<number>): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
