import { signal } from "@preact/signals";
import CameraControls from "camera-controls";
import { Box3, MathUtils, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 } from "three";
import type { Layout } from "../shell/layout.ts";
import { CLICK_SLACK_PX, type StageLayer, type StageView } from "../stage/stage-view.ts";
import type { ShownSwarm } from "../swarm/shown-swarm.ts";
import type { Trails } from "../trails/trails.ts";
import type { Aim } from "./camera-part.ts";
import {
  type Angles,
  frameBox,
  gridStepFor,
  isOutOfSight,
  isWorthMoving,
  type Lens,
  type Shot,
  type ViewName,
} from "./framing.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const REFRAME_EVERY_MS = 250;
const SMOOTH_TIME_S = { asked: 0.2, catchingUp: 0.3, following: 0.9 };
export const LOWEST_EYE_M = 0.5;
/** How much of the free part of the window the swarm fills. */
export const FILL = { up: 0.84, across: 0.96 };
const CLOSE_UP = { distanceM: 22, elevationRad: 0.35 };
const SURVEY_ROOM = 2.4;
/** Framed until there is a swarm. */
const EMPTY_STAGE_M = new Box3(new Vector3(-40, 0, -40), new Vector3(40, 30, 40));

/** Keeps the swarm framed in the chosen view, until the user takes the camera. */
export class CameraDirector implements StageLayer {
  /** The view that follows the swarm; undefined while the user has the camera. */
  readonly following = signal<ViewName | Angles | undefined>("overview");
  /** Where the camera faces, clockwise from north. */
  readonly headingDeg = signal(0);
  readonly gridStepM = signal(1);
  readonly targetM = new Vector3();
  /** About how far away the ground in view is. */
  rangeM = 1;
  readonly #controls: CameraControls;
  readonly #view: StageView;
  readonly #swarm: ShownSwarm;
  readonly #trails: Trails;
  readonly #layout: Layout;
  readonly #swarmBoxM = new Box3();
  readonly #wideners: ((boxM: Box3) => void)[] = [];
  readonly #onSteered: (() => void)[] = [];
  /** The shot of the swarm that the camera is in, or on its way to. The first is taken at once. */
  #shot: Shot | undefined;
  #framedAtMs = 0;
  #updatedAtMs = 0;
  #cutsSeen = 0;
  #onClick: ((click: PointerEvent) => void) | undefined;

  constructor(view: StageView, swarm: ShownSwarm, trails: Trails, layout: Layout) {
    this.#view = view;
    this.#swarm = swarm;
    this.#trails = trails;
    this.#layout = layout;
    this.#controls = new CameraControls(view.camera, view.canvas);
    Object.assign(this.#controls, { minDistance: 1, maxDistance: 50_000, dollyToCursor: true, dollySpeed: 0.6 });
    this.#yieldToGestures(view.canvas);
    this.#listenForClicks(view.canvas);
    this.#moveTo(frameBox(EMPTY_STAGE_M, "overview", this.#lens()), 0);
  }

  /** Where the camera is, or is on its way to. */
  get aim(): Aim {
    const { radius, theta, phi } = this.#controls.getSpherical(new Spherical(), true);
    const targetM = this.#controls.getTarget(new Vector3(), true);
    return this.following.peek() ?? { targetM, distanceM: radius, azimuthRad: theta, elevationRad: Math.PI / 2 - phi };
  }

  /** Calls back whenever the user at this station moves the camera. */
  onSteered(listener: () => void): void {
    this.#onSteered.push(listener);
  }

  /** Takes an aim that comes from elsewhere. Before the first picture, it is there at once. */
  adopt(aim: Aim): void {
    const isFirst = this.#updatedAtMs === 0;
    if (typeof aim !== "string" && "targetM" in aim) {
      this.following.value = undefined;
      this.#moveTo(aim, isFirst ? 0 : SMOOTH_TIME_S.asked);
    } else if (isFirst) {
      this.following.value = aim;
      this.#moveTo(frameBox(EMPTY_STAGE_M, aim, this.#lens()), 0);
    } else {
      this.#keepFramed(aim);
    }
  }

  show(view: ViewName | Angles): void {
    for (const listener of this.#onSteered) listener();
    this.#keepFramed(view);
  }

  #keepFramed(view: ViewName | Angles): void {
    this.following.value = view;
    this.#measure();
    this.#shot = frameBox(this.#swarmBoxM.isEmpty() ? EMPTY_STAGE_M : this.#swarmBoxM, view, this.#lens());
    this.#moveTo(this.#shot, SMOOTH_TIME_S.asked);
  }

  /** Takes the camera close to a point, from the side that it is on now. */
  closeIn(targetM: Vector3): void {
    this.#handOver();
    this.#moveTo({ targetM, azimuthRad: this.#controls.azimuthAngle, ...CLOSE_UP }, SMOOTH_TIME_S.asked);
  }

  /** Looks straight down on a part of the ground, or on the swarm if that is empty, with room around it. It holds still. */
  survey(groundM: Box3): void {
    this.#handOver();
    this.#measure();
    const boxM = [groundM, this.#swarmBoxM].find((box) => !box.isEmpty()) ?? EMPTY_STAGE_M;
    const shot = frameBox(boxM, "top", this.#lens());
    this.#moveTo({ ...shot, distanceM: shot.distanceM * SURVEY_ROOM }, 0);
  }

  /** Clicks on the stage go to `onClick` and to nobody else, until the returned function is called. Drags still orbit. */
  takeClicks(onClick: (click: PointerEvent) => void): () => void {
    this.#onClick = onClick;
    return () => (this.#onClick = undefined);
  }

  /** Whatever `widen` adds to the box is framed with the swarm. */
  alsoFrame(widen: (boxM: Box3) => void): void {
    this.#wideners.push(widen);
  }

  /** Frames the swarm from where the camera is now. */
  fit(): void {
    const { azimuthAngle, polarAngle } = this.#controls;
    this.show(this.following.value ?? { azimuthRad: azimuthAngle, elevationRad: Math.PI / 2 - polarAngle });
  }

  orbit(aroundRad: number, upRad: number): void {
    this.#handOver();
    void this.#controls.rotate(aroundRad, -upRad, true);
  }

  /** By fractions of the distance to the target. */
  pan(right: number, up: number): void {
    this.#handOver();
    void this.#controls.truck(right * this.#controls.distance, -up * this.#controls.distance, true);
  }

  /** By a fraction of the distance to the target. */
  approach(fraction: number): void {
    this.#handOver();
    void this.#controls.dolly(fraction * this.#controls.distance, true);
  }

  update(nowMs: number): boolean {
    const elapsedS = (nowMs - this.#updatedAtMs) / 1000;
    this.#updatedAtMs = nowMs;
    const isCut = this.#cutsSeen !== this.#swarm.cuts;
    this.#cutsSeen = this.#swarm.cuts;
    if (nowMs - this.#framedAtMs >= REFRAME_EVERY_MS || !this.#shot || isCut) {
      this.#framedAtMs = nowMs;
      this.#follow(isCut);
    }
    const controls = this.#controls;
    const { camera } = this.#view;
    const hasMoved = controls.update(elapsedS);
    controls.getTarget(this.targetM, false);
    if (camera.position.y < LOWEST_EYE_M) {
      camera.position.y = LOWEST_EYE_M;
      camera.lookAt(this.targetM);
    }
    // An orbit ends at the ground, instead of winding on unseen beneath it.
    const groundRad = Math.acos(MathUtils.clamp((LOWEST_EYE_M - this.targetM.y) / controls.distance, -1, 1));
    controls.maxPolarAngle = this.following.peek() ? Math.PI : groundRad;
    this.rangeM = Math.max(controls.distance, camera.position.y);
    this.gridStepM.value = gridStepFor(this.rangeM);
    this.headingDeg.value = Math.round(-MathUtils.radToDeg(controls.azimuthAngle));
    return hasMoved;
  }

  #measure(): void {
    this.#swarm.measure(this.#swarmBoxM);
    this.#trails.widen(this.#swarmBoxM);
    for (const widen of this.#wideners) widen(this.#swarmBoxM);
  }

  /** When a cut takes the swarm out of sight, as a new anchor does, the camera cuts with it. */
  #follow(isCut: boolean): void {
    const view = this.following.peek();
    if (!view) return;
    this.#measure();
    if (this.#swarmBoxM.isEmpty()) return;
    const wanted = frameBox(this.#swarmBoxM, view, this.#lens());
    if (this.#shot && !isWorthMoving(this.#shot, wanted)) return;
    const isElsewhere = this.#shot && isOutOfSight(this.#shot, wanted);
    const paceS = isElsewhere ? SMOOTH_TIME_S.catchingUp : SMOOTH_TIME_S.following;
    this.#moveTo(wanted, !this.#shot || (isCut && isElsewhere) ? 0 : paceS);
    this.#shot = wanted;
  }

  #moveTo({ targetM, distanceM, azimuthRad, elevationRad }: Shot, smoothTimeS: number): void {
    const controls = this.#controls;
    const glides = smoothTimeS > 0;
    if (glides) controls.smoothTime = smoothTimeS;
    controls.maxPolarAngle = Math.PI;
    // The short way round, however many turns the user has made.
    const turns = Math.round((controls.azimuthAngle - azimuthRad) / (2 * Math.PI));
    void controls.moveTo(targetM.x, targetM.y, targetM.z, glides);
    void controls.rotateTo(azimuthRad + turns * 2 * Math.PI, Math.PI / 2 - elevationRad, glides);
    void controls.dollyTo(distanceM, glides);
  }

  #lens(): Lens {
    const { camera, size } = this.#view;
    const tangent = Math.tan(MathUtils.degToRad(camera.fov / 2));
    const freeAspect = camera.aspect * this.#layout.freeShare(size.peek().width);
    return { up: tangent * FILL.up, across: tangent * freeAspect * FILL.across };
  }

  #handOver(): void {
    for (const listener of this.#onSteered) listener();
    if (!this.following.peek()) return;
    this.following.value = undefined;
    const controls = this.#controls;
    controls.smoothTime = SMOOTH_TIME_S.asked;
    // Whatever move was under way ends here.
    void controls.moveTo(this.targetM.x, this.targetM.y, this.targetM.z);
    void controls.rotateTo(controls.azimuthAngle, controls.polarAngle);
    void controls.dollyTo(controls.distance);
  }

  /** It listens after the controls and before any feature, so a press that it stops has reached only the controls. */
  #listenForClicks(canvas: HTMLCanvasElement): void {
    let press: PointerEvent | undefined;
    canvas.addEventListener("pointerdown", (event) => {
      press = event.isPrimary && event.button === 0 ? event : undefined;
      if (this.#onClick) event.stopImmediatePropagation();
    });
    canvas.addEventListener("pointerup", (event) => {
      const travelPx = press ? Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) : Infinity;
      if (travelPx <= CLICK_SLACK_PX) this.#onClick?.(event);
      press = undefined;
    });
  }

  /** A click on a drone, even an unsteady one, leaves the camera following. */
  #yieldToGestures(canvas: HTMLCanvasElement): void {
    const pressedAt = new Vector2();
    canvas.addEventListener("pointerdown", ({ clientX, clientY }) => pressedAt.set(clientX, clientY));
    canvas.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
      if (buttons && Math.hypot(clientX - pressedAt.x, clientY - pressedAt.y) > CLICK_SLACK_PX) this.#handOver();
    });
    canvas.addEventListener("wheel", () => this.#handOver(), { capture: true, passive: true });
  }
}
