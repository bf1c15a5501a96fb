import {
  AdditiveBlending,
  BackSide,
  type BufferGeometry,
  CylinderGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  type IUniform,
  MathUtils,
  Mesh,
  Object3D,
  PlaneGeometry,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";
import type { RigState } from "#model/lighting/rig-state.ts";
import { BEAM_FRAGMENT, BEAM_VERTEX } from "./beam-shader.ts";
import { LENS_FRAGMENT, LENS_VERTEX } from "./lens-shader.ts";

type Beams = RigState["beams"];

const EDGES = { spot: 0, rectangle: 0.4, wash: 1, glow: -1 };
const SIDES = 12;
/** A fixture of this flux has a power of 1. */
const USUAL_LUMENS = 10_000;
/** A rig with more power than this is exposed for less, as a camera would be. */
const FULLY_EXPOSED_POWER = 30;

/** The beams and the lenses of a rig, in one draw call each. `LightPass` draws them. */
export class BeamInstances {
  readonly object = new Object3D();
  readonly exposure: number;
  readonly #columns: [source: Float32Array, attribute: InstancedBufferAttribute][] = [];

  constructor(beams: Beams, uniforms: Record<string, IUniform>) {
    const powers = powersOf(beams.list);
    this.exposure = Math.min(1, Math.sqrt(FULLY_EXPOSED_POWER / powers.reduce((sum, power) => sum + power, 0)));
    const optics = beams.list.flatMap(({ radiusM, kind }, at) => [radiusM, powers[at], EDGES[kind]]);
    const attributes = {
      optics: new InstancedBufferAttribute(new Float32Array(optics), 3),
      originM: this.#follow(beams.originM, 3),
      direction: this.#follow(beams.direction, 3),
      tint: this.#follow(beams.color, 3),
      intensity: this.#follow(beams.intensity, 1),
      angleDeg: this.#follow(beams.angleDeg, 1),
    };
    const add = (shape: BufferGeometry, shaders: ShaderMaterialParameters): void => {
      const geometry = Object.assign(new InstancedBufferGeometry(), { instanceCount: beams.list.length });
      geometry.setIndex(shape.index).attributes = { position: shape.attributes.position, ...attributes };
      const material = new ShaderMaterial({ ...shaders, uniforms, blending: AdditiveBlending, depthTest: false });
      this.object.add(Object.assign(new Mesh(geometry, material), { frustumCulled: false }));
    };
    // Its flat sides lie outside the unit circle.
    const radius = 1 / Math.cos(Math.PI / SIDES);
    const cylinder = new CylinderGeometry(radius, radius, 1, SIDES).rotateX(Math.PI / 2).translate(0, 0, 0.5);
    add(cylinder, { vertexShader: BEAM_VERTEX, fragmentShader: BEAM_FRAGMENT, side: BackSide });
    add(new PlaneGeometry(2, 2), { vertexShader: LENS_VERTEX, fragmentShader: LENS_FRAGMENT });
  }

  /** Takes up the state's present values, and returns whether any has changed. */
  update(): boolean {
    let hasChanged = false;
    for (const [source, attribute] of this.#columns) {
      if (isSame(source, attribute.array)) continue;
      attribute.array.set(source);
      attribute.needsUpdate = hasChanged = true;
    }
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
