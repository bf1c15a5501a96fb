import { computed, signal } from "@preact/signals";
import { MathUtils, Vector3 } from "three";
import type { Corner } from "#model/fences/polygons.ts";
import { inScene, stageFromScene } from "#session/swarm/scene-frame.ts";
import type { Viewport } from "../viewport/viewport.ts";
import type { CameraDriver, Focus } from "./camera-driver.ts";
import type { Aim } from "./camera-part.ts";
import { VIEW_HEIGHT_PER_RANGE } from "./framing.ts";
import type { OrbitRig } from "./orbit-rig.ts";

/** From here, a drone 120 m up at the picture's edge is drawn under a pixel from the ground below it. */
const EYE_M = 100_000;
const HIGHEST_M = 10_000;
const CM_PER_PX = { least: 1, most: 5000 };
const FRAMING = { room: 1.5, leastCm: 4000 };

/** In CSS pixels from the canvas's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

/** The plan view: the scene from straight above, north up, through so long a lens that it is to scale. */
export class PlanCamera implements CameraDriver {
  readonly plan = { targetM: new Vector3(), rangeM: 1 };
  readonly isOn = signal(false);
  readonly #view = signal({ centreCm: { x: 0, y: 0 }, cmPerPx: 10 });
  readonly cmPerPx = computed(() => this.#view.value.cmPerPx);
  readonly #viewport: Viewport;
  readonly #rig: OrbitRig;
  #formerAim: Aim = "overview";

  constructor(viewport: Viewport, rig: OrbitRig) {
    this.#viewport = viewport;
    this.#rig = rig;
  }

  /** It opens on the ground that was in view. */
  enter(): void {
    if (this.isOn.peek()) return;
    const rig = this.#rig;
    this.#formerAim = rig.aim;
    const heightCm = 100 * rig.rangeM * VIEW_HEIGHT_PER_RANGE;
    this.#show(stageFromScene(rig.targetM), heightCm / this.#viewport.size.peek().height);
    rig.noteSteering();
    rig.lend(this);
    this.#turn(true);
  }

  leave(): void {
    if (this.isOn.peek()) this.#rig.adopt(this.#formerAim);
  }

  /** With no corners, it stays where it is. */
  frame(cornersCm: readonly Corner[]): void {
    if (cornersCm.length === 0) return;
    const { width, height } = this.#viewport.size.peek();
    const [north, east] = (["x", "y"] as const).map((axis) => {
      const least = cornersCm.reduce((cm, corner) => Math.min(cm, corner[axis]), Infinity);
      const most = cornersCm.reduce((cm, corner) => Math.max(cm, corner[axis]), -Infinity);
      return { middleCm: (least + most) / 2, spanCm: Math.max(FRAMING.leastCm, FRAMING.room * (most - least)) };
    });
    this.#show({ x: north.middleCm, y: east.middleCm }, Math.max(north.spanCm / height, east.spanCm / width));
  }

  /** Brings the ground at one pixel to another, and magnifies about it. */
  carry(from: Pixel, to: Pixel, magnification = 1): void {
    const heldCm = this.groundAt(from);
    const cmPerPx = MathUtils.clamp(this.cmPerPx.peek() / magnification, CM_PER_PX.least, CM_PER_PX.most);
    const middle = this.middle();
    this.#show({ x: heldCm.x + (to.y - middle.y) * cmPerPx, y: heldCm.y - (to.x - middle.x) * cmPerPx }, cmPerPx);
  }

  middle(): Pixel {
    const { width, height } = this.#viewport.size.value;
    return { x: width / 2, y: height / 2 };
  }

  groundAt({ x, y }: Pixel): Corner {
    const [{ centreCm, cmPerPx }, middle] = [this.#view.value, this.middle()];
    return { x: centreCm.x - (y - middle.y) * cmPerPx, y: centreCm.y + (x - middle.x) * cmPerPx };
  }

  groundUnder(pointer: MouseEvent): Corner {
    return this.groundAt(this.#viewport.pixelUnder(pointer));
  }

  pixelOf({ x, y }: Corner): Pixel {
    const [{ centreCm, cmPerPx }, middle] = [this.#view.value, this.middle()];
    return { x: middle.x + (y - centreCm.y) / cmPerPx, y: middle.y - (x - centreCm.x) / cmPerPx };
  }

  /** For the `points` of an SVG polygon over the stage. */
  pointsOf(cornersCm: readonly Corner[]): string {
    return cornersCm
      .map((corner) => this.pixelOf(corner))
      .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
      .join(" ");
  }

  place(_nowMs: number, focus: Focus): boolean {
    const { camera, size } = this.#viewport;
    const { centreCm, cmPerPx } = this.#view.peek();
    const heightM = (cmPerPx * size.peek().height) / 100;
    this.plan.rangeM = heightM / VIEW_HEIGHT_PER_RANGE;
    focus.clearM = EYE_M - HIGHEST_M;
    camera.position.copy(inScene({ ...centreCm, z: 0 }, this.plan.targetM)).setY(EYE_M);
    camera.rotation.set(-Math.PI / 2, 0, 0);
    camera.fov = 2 * MathUtils.radToDeg(Math.atan(heightM / 2 / EYE_M));
    camera.updateProjectionMatrix();
    // A change of the view or of the size has asked for a render itself.
    return false;
  }

  onReturned(): void {
    this.#turn(false);
  }

  #turn(isOn: boolean): void {
    this.isOn.value = isOn;
    this.#viewport.invalidate();
  }

  #show(centreCm: Corner, cmPerPx: number): void {
    this.#view.value = { centreCm, cmPerPx: MathUtils.clamp(cmPerPx, CM_PER_PX.least, CM_PER_PX.most) };
    this.#viewport.invalidate();
  }
}
