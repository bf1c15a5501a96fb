import { type BatchedMesh, DoubleSide, MathUtils, MeshLambertMaterial, Object3D, Vector3 } from "three";
import type { Meshes, Rig } from "#model/lighting/rig.ts";
import { RigEvaluator } from "#model/lighting/rig-evaluator.ts";
import type { Levels } from "#model/lighting/rig-state.ts";
import type { RigPlacement } from "#model/lighting/transform.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { free, solidLayers } from "../scenery/object-tree.ts";
import { addAerialPerspective } from "../sky/aerial-perspective.ts";
import type { Sky } from "../sky/sky.ts";
import { BeamInstances } from "./beam-instances.ts";
import { FixtureBodies } from "./fixture-bodies.ts";
import { LightPass } from "./light-pass.ts";
import { batchScenery } from "./rig-scenery.ts";
import { shadowHierarchy } from "./shadow-casters.ts";

const NO_LEVELS: Levels = new Map();
const HOUSING_COLOR = 0x6a6c72;
/** Linear light on the rig at night, so that a dark one can be seen. */
const WORK_LIGHT = new Vector3(0.085, 0.09, 0.115);
/** What is added when every beam is at full white. */
const FULL_SPILL = 0.14;

/** One rig, drawn from levels and a time. It knows no session, so a station, a video and the benchmark share it. */
export class RigDrawing {
  /** Add it to the world, or to one of `solidLayers`. */
  readonly object = new Object3D();
  readonly #light: LightPass;
  readonly #evaluator: RigEvaluator;
  readonly #beams: BeamInstances;
  readonly #bodies: FixtureBodies;
  readonly #scenery: BatchedMesh | undefined;
  readonly #fill = { value: WORK_LIGHT.clone() };

  constructor(rig: Rig, meshes: Meshes, sky: Sky) {
    this.#evaluator = new RigEvaluator(rig);
    const { beams, parts } = this.#evaluator.evaluate(NO_LEVELS, null);
    const material = (color?: number): MeshLambertMaterial => {
      const lambert = new MeshLambertMaterial({ color: color ?? 0xffffff, flatShading: true, side: DoubleSide });
      addAerialPerspective(lambert, sky, { uniforms: { fill: this.#fill }, edit: filled });
      return lambert;
    };
    this.#bodies = new FixtureBodies(parts, meshes, material(HOUSING_COLOR));
    this.#scenery = batchScenery(rig.scenery, meshes, material());
    this.#beams = new BeamInstances(beams);
    this.#light = new LightPass(this.#beams, shadowHierarchy(rig.scenery, meshes));
    this.#light.object.visible = false;
    this.object.add(this.#bodies.object, this.#light.object);
    if (this.#scenery) this.object.add(this.#scenery);
    this.object.rotation.set(-Math.PI / 2, 0, 0, "YXZ");
    solidLayers.add(this.object);
  }

  place({ positionCm, bearingDeg }: RigPlacement): void {
    inScene(positionCm, this.object.position);
    this.object.rotation.y = -MathUtils.degToRad(bearingDeg);
  }

  /** Without levels it is dark and at rest; without a time, strobes are steady. Returns whether it looks different. */
  show(levels: Levels | undefined, timeS: number | null): boolean {
    this.#evaluator.evaluate(levels ?? NO_LEVELS, timeS);
    const [haveBodiesMoved, haveBeamsChanged] = [this.#bodies.update(), this.#beams.update()];
    if (haveBeamsChanged) this.#spill();
    return haveBodiesMoved || haveBeamsChanged;
  }

  dispose(): void {
    this.#light.dispose();
    free(this.object);
    this.#scenery?.dispose();
  }

  /** The haze and the floor throw some of the beams' light back onto the rig. */
  #spill(): void {
    const { color, intensity } = this.#evaluator.state.beams;
    let [red, green, blue] = [0, 0, 0];
    for (let beam = 0; beam < intensity.length; beam++) {
      red += intensity[beam] * color[3 * beam];
      green += intensity[beam] * color[3 * beam + 1];
      blue += intensity[beam] * color[3 * beam + 2];
    }
    this.#light.object.visible = red + green + blue > 0;
    this.#fill.value
      .set(red, green, blue)
      .multiplyScalar(FULL_SPILL / Math.max(intensity.length, 8))
      .add(WORK_LIGHT);
  }
}

/** The fill comes from above the camera's left shoulder, which gives shapes their form from any side. */
function filled(fragment: string): string {
  return fragment
    .replace("#include <common>", "$&\nuniform vec3 fill;")
    .replace(
      "#include <emissivemap_fragment>",
      "totalEmissiveRadiance += diffuseColor.rgb * fill * (0.5 + 0.5 * dot(normal, vec3(-0.48, 0.64, 0.6)));",
    );
}
