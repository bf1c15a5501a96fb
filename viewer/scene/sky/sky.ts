import { DirectionalLight, HemisphereLight, MathUtils, Object3D, Vector3 } from "three";
import type { OrbitRig } from "../camera/orbit-rig.ts";
import type { SceneLayer } from "../viewport/viewport.ts";
import { backdrop } from "./backdrop.ts";
import { DAYLIGHT, type TimeOfDay } from "./daylight.ts";
import { stars } from "./stars.ts";

/** Where a camera looks, which is where the grid is clearest. */
export type Focus = Pick<OrbitRig, "gridStepM" | "targetM" | "rangeM">;

const COLORS = ["zenith", "lowSky", "horizonGlow", "sunGlow", "ground", "haze"] as const;

/** The sky, the infinite ground and the lights of one viewport. */
export class Sky implements SceneLayer {
  readonly object = new Object3D();
  readonly isForAudience = true;
  /** The sky, the stars and the infinite ground. Without it the canvas is transparent there. */
  readonly background = new Object3D();
  /** Shared with whatever must match the sky or carry the grid. */
  readonly uniforms = {
    ...Object.fromEntries(COLORS.map((name) => [name, { value: new Vector3() }])),
    line: { value: new Vector3() },
    toSun: { value: new Vector3() },
    starlight: { value: 1 },
    gridStepM: { value: 1 },
    focus: { value: new Vector3() },
    isPlan: { value: false },
  } as Record<(typeof COLORS)[number] | "line" | "toSun" | "focus", { value: Vector3 }> &
    Record<"starlight" | "gridStepM", { value: number }> & { isPlan: { value: boolean } };
  readonly #sun = new DirectionalLight();
  readonly #ambient = new HemisphereLight();
  readonly focus: Focus;
  readonly #gridColor = new Vector3();
  #hasGrid = true;

  constructor(focus: Focus) {
    this.focus = focus;
    this.background.add(backdrop(this.uniforms), stars(this.uniforms));
    this.object.add(this.background, this.#sun, this.#ambient);
    this.show("night");
  }

  show(timeOfDay: TimeOfDay): void {
    const daylight = DAYLIGHT[timeOfDay];
    const { sun, ambient } = daylight;
    const { uniforms } = this;
    for (const name of COLORS) uniforms[name].value.fromArray(daylight[name]);
    this.#gridColor.fromArray(daylight.line);
    this.showMarks(this.#hasGrid);
    uniforms.starlight.value = daylight.starlight;
    const [polarRad, azimuthRad] = [90 - sun.heightDeg, 180 - sun.bearingDeg].map(MathUtils.degToRad);
    this.#sun.position.copy(uniforms.toSun.value.setFromSphericalCoords(1, polarRad, azimuthRad));
    this.#sun.color.set(sun.color);
    this.#sun.intensity = sun.intensity;
    this.#ambient.color.set(ambient.above);
    this.#ambient.groundColor.set(ambient.below);
    this.#ambient.intensity = ambient.intensity;
  }

  showMarks(areShown: boolean): void {
    this.#hasGrid = areShown;
    this.uniforms.line.value.copy(this.#gridColor).multiplyScalar(Number(areShown));
  }

  update(): boolean {
    const { gridStepM, targetM, rangeM } = this.focus;
    this.uniforms.gridStepM.value = gridStepM.peek();
    this.uniforms.focus.value.set(targetM.x, targetM.z, rangeM * 1.6);
    // It depends only on the camera, which triggers its own renders.
    return false;
  }
}
