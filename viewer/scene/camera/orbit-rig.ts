import { signal } from "@preact/signals";
import CameraControls from "camera-controls";
import { Box3, MathUtils, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 } from "three";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import type { Trails } from "../trails/trails.ts";
import { FLAT_GROUND, type Obstacles } from "../viewport/obstacles.ts";
import type { SceneLayer, Viewport } from "../viewport/viewport.ts";
import type { CameraDriver, Focus } from "./camera-driver.ts";
import type { Aim } from "./camera-part.ts";
import {
  type Angles,
  frameBox,
  gridStepFor,
  holds,
  type Lens,
  LOWEST_EYE_M,
  lensFor,
  nearPlaneFor,
  pannedTo,
  type Shot,
  type ViewName,
} from "./framing.ts";
import { type FreeArea, WHOLE_PICTURE } from "./free-area.ts";
import { Gestures } from "./gestures.ts";
import { CameraHandoff } from "./handoff.ts";
import { EMPTY_STAGE_M, SMOOTH_TIME_S, SwarmFramer } from "./swarm-framer.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const CLOSE_UP = { distanceM: 22, elevationRad: 0.35 };
/** It is still a close-up after the user has turned the camera, or moved it by no more than this. */
const CLOSE_UP_SLACK = { targetM: 30, distanceM: 100 };
/** While a driver has the camera, the visible ground is taken to extend this many times the camera's height. */
const DRIVEN_REACH = 3;
const FROM_ABOVE_RAD = 0.9;
const LOOK_DOWN_ROOM = 2.4;
/** The picture reaches up to this much further than the part in which the swarm is framed. */
const SIGHT_PER_LENS = 1.5;

/** Orbits a point. Keeps the swarm framed in the chosen view, until the user takes the camera. */
export class OrbitRig implements SceneLayer {
  /** The view that follows the swarm; undefined while the user has the camera. */
  readonly following = signal<ViewName | Angles | undefined>("overview");
  /** Where the camera faces, clockwise from north. */
  readonly headingDeg = signal(0);
  readonly gridStepM = signal(1);
  readonly targetM = new Vector3();
  /** About how far away the ground in view is. */
  rangeM = 1;
  /** The camera stays above the ground that these define. */
  obstacles: Obstacles = FLAT_GROUND;
  /** What is framed is kept within this. */
  freeArea: FreeArea = WHOLE_PICTURE;
  /** Where the selected drone is. If it is in sight, it stays so when the stage shrinks. */
  locateSelected: (nowMs: number) => Vector3 | undefined = () => undefined;
  readonly #controls: CameraControls;
  readonly #view: Viewport;
  readonly #framer: SwarmFramer;
  readonly #gestures: Gestures;
  readonly #handoff: CameraHandoff;
  readonly #focus: Focus = { distanceM: 1, clearM: 0 };
  readonly #onSteered: (() => void)[] = [];
  /** As of the last frame. */
  #lens: Lens;
  #updatedAtMs = 0;
  #closeUp: { targetM: Vector3; showId: string | undefined } | undefined;
  #driver: CameraDriver | undefined;
  /** The camera was moved by `focusOn`, `frame` or `lookDown`, and by nothing since. */
  #isAwayFromSwarm = false;
  /** What `frame` keeps in sight while that is so, since the stage may be resized. */
  #framedM: Box3 | undefined;

  constructor(view: Viewport, swarm: ShownSwarm, trails: Trails) {
    this.#view = view;
    this.#framer = new SwarmFramer(swarm, trails);
    this.#controls = new CameraControls(view.camera, view.canvas);
    Object.assign(this.#controls, { minDistance: 1, maxDistance: 50_000, dollyToCursor: true, dollySpeed: 0.6 });
    this.#gestures = new Gestures(view.canvas, () => this.#driver?.plan || this.#takeManualControl());
    this.#handoff = new CameraHandoff(view.camera);
    this.#lens = this.#measureLens();
    this.#moveTo(frameBox(EMPTY_STAGE_M, "overview", this.#lens), 0);
  }

  /** Where the camera is, or is on its way to. */
  get aim(): Aim {
    return this.following.peek() ?? this.#wantedShot();
  }

  /** Calls back whenever the user at this station moves the camera. */
  onSteered(listener: () => void): void {
    this.#onSteered.push(listener);
  }

  /** Reports that the user at this station has moved the camera. */
  noteSteering(): void {
    this.#isAwayFromSwarm = false;
    this.#framedM = undefined;
    for (const listener of this.#onSteered) listener();
  }

  /** Hands the camera to a driver until `reclaim`, or until the user moves it. */
  lend(driver: CameraDriver): void {
    if (driver === this.#driver) return;
    this.reclaim();
    this.following.value = undefined;
    this.#focus.distanceM = this.#controls.distance;
    this.#driver = driver;
    this.#controls.enabled = !driver.plan;
  }

  /** Orbits on from wherever the driver has left the camera. */
  reclaim(): void {
    this.#isAwayFromSwarm = false;
    const driver = this.#driver;
    if (!driver) return;
    this.#driver = undefined;
    this.#focus.clearM = 0;
    const driven = this.#view.camera.quaternion.clone();
    this.#controls.smoothTime = SMOOTH_TIME_S.asked;
    this.#controls.enabled = true;
    this.#controls.update(0);
    if (driver.plan) this.#handoff.cut();
    else this.#handoff.begin(driven);
    driver.onReturned();
  }

  /** Applies an aim from a link, a push or a leader. Before the first frame, it is not animated. */
  adopt(aim: Aim): void {
    this.reclaim();
    this.#closeUp = undefined;
    const isFirst = this.#updatedAtMs === 0;
    if (typeof aim !== "string" && "targetM" in aim) {
      this.following.value = undefined;
      this.#moveTo(aim, isFirst ? 0 : SMOOTH_TIME_S.asked);
    } else if (isFirst) {
      this.following.value = aim;
      this.#moveTo(frameBox(EMPTY_STAGE_M, aim, this.#lens), 0);
    } else {
      this.#keepFramed(aim);
    }
  }

  show(view: ViewName | Angles): void {
    this.noteSteering();
    this.#keepFramed(view);
  }

  #keepFramed(view: ViewName | Angles): void {
    this.reclaim();
    this.following.value = view;
    this.#closeUp = undefined;
    this.#moveTo(this.#framer.frame(view, this.#lens), SMOOTH_TIME_S.asked);
  }

  /** Takes the camera close to a point, from the side that it is on now. Name the show if it may still be loading. */
  focusOn(targetM: Vector3, showId?: string): void {
    this.#takeManualControl();
    this.#moveTo({ targetM, azimuthRad: this.#controls.azimuthAngle, ...CLOSE_UP }, SMOOTH_TIME_S.asked);
    this.#isAwayFromSwarm = true;
    this.#closeUp = { targetM: targetM.clone(), showId };
  }

  /** Looks at a part of the scene from above, and from the side that the camera is on now. */
  frame(boxM: Box3): void {
    this.#takeManualControl();
    this.#closeUp = undefined;
    const angles = { azimuthRad: this.#controls.azimuthAngle, elevationRad: FROM_ABOVE_RAD };
    this.#moveTo(frameBox(boxM, angles, this.#lens), SMOOTH_TIME_S.asked);
    this.#isAwayFromSwarm = true;
    this.#framedM = boxM;
  }

  /** Another show is on the transport, or none. A close-up of what was there before gives way to the swarm. */
  noteShowLoaded(showId: string | undefined): void {
    const closeUp = this.#closeUp;
    if (!closeUp || this.#driver || (showId && showId === closeUp.showId)) return;
    const { targetM, distanceM } = this.#wantedShot();
    const isHeld = targetM.distanceTo(closeUp.targetM) < CLOSE_UP_SLACK.targetM && distanceM < CLOSE_UP_SLACK.distanceM;
    if (isHeld) this.#keepFramed("overview");
  }

  /** Looks straight down on a part of the ground, or on the swarm if that is empty, with room around it. It holds still. */
  lookDown(groundM: Box3): void {
    this.#takeManualControl();
    this.#closeUp = undefined;
    const shot = groundM.isEmpty() ? this.#framer.frame("top", this.#lens) : frameBox(groundM, "top", this.#lens);
    this.#moveTo({ ...shot, distanceM: shot.distanceM * LOOK_DOWN_ROOM }, 0);
    this.#isAwayFromSwarm = true;
  }

  /** Frames the swarm again after `focusOn`, `frame` or `lookDown`, unless the camera has been moved since. */
  returnToSwarm(): void {
    if (this.#isAwayFromSwarm) this.show("overview");
  }

  /** Clicks in the viewport go only to `onClick`, until the returned function is called. Drags still orbit. */
  takeClicks(onClick: (click: PointerEvent) => void): () => void {
    return this.#gestures.takeClicks(onClick);
  }

  /** Whatever `widen` adds to the box is framed with the swarm. */
  alsoFrame(widen: (boxM: Box3) => void): void {
    this.#framer.wideners.push(widen);
  }

  /** Frames the swarm from where the camera is now. */
  fit(): void {
    const { azimuthAngle, polarAngle } = this.#controls;
    this.show(this.following.value ?? { azimuthRad: azimuthAngle, elevationRad: Math.PI / 2 - polarAngle });
  }

  orbit(aroundRad: number, upRad: number): void {
    this.#takeManualControl();
    void this.#controls.rotate(aroundRad, -upRad, true);
  }

  /** By fractions of the distance to the target. */
  pan(right: number, up: number): void {
    this.#takeManualControl();
    void this.#controls.truck(right * this.#controls.distance, -up * this.#controls.distance, true);
  }

  /** By a fraction of the distance to the target. */
  approach(fraction: number): void {
    this.#takeManualControl();
    void this.#controls.dolly(fraction * this.#controls.distance, true);
  }

  update(nowMs: number): boolean {
    const elapsedS = (nowMs - this.#updatedAtMs) / 1000;
    this.#updatedAtMs = nowMs;
    const hasMoved = this.#driver ? this.#syncWithDriver(this.#driver, nowMs) : this.#orbit(nowMs, elapsedS);
    const { camera } = this.#view;
    const { distance, azimuthAngle } = this.#controls;
    const nearM = Math.max(this.#focus.clearM, nearPlaneFor(Math.min(distance, camera.position.y - this.#groundM())));
    if (nearM !== camera.near) {
      camera.near = nearM;
      camera.updateProjectionMatrix();
    }
    const plan = this.#driver?.plan;
    if (plan) this.targetM.copy(plan.targetM);
    this.rangeM = plan?.rangeM ?? Math.max(distance, camera.position.y * (this.#driver ? DRIVEN_REACH : 1));
    this.gridStepM.value = gridStepFor(this.rangeM);
    this.headingDeg.value = plan ? 0 : Math.round(-MathUtils.radToDeg(azimuthAngle));
    return hasMoved;
  }

  /** Keeps the orbit controls in sync with the driver's camera, so that the user can take over at any moment. */
  #syncWithDriver(driver: CameraDriver, nowMs: number): boolean {
    const hasMoved = driver.place(nowMs, this.#focus);
    if (driver.plan) return hasMoved;
    const { camera } = this.#view;
    const { x, y, z } = camera.position;
    const distanceM = MathUtils.clamp(this.#focus.distanceM, this.#controls.minDistance, this.#controls.maxDistance);
    const targetM = camera.getWorldDirection(this.targetM).multiplyScalar(distanceM).add(camera.position);
    void this.#controls.setLookAt(x, y, z, targetM.x, targetM.y, targetM.z, false);
    return hasMoved;
  }

  #orbit(nowMs: number, elapsedS: number): boolean {
    this.#reframe(nowMs);
    const controls = this.#controls;
    const { camera } = this.#view;
    const hasMoved = controls.update(elapsedS);
    controls.getTarget(this.targetM, false);
    const lowestM = this.#groundM() + LOWEST_EYE_M;
    if (camera.position.y < lowestM) {
      camera.position.y = lowestM;
      camera.lookAt(this.targetM);
    }
    // Clamp the orbit at the ground, or the angle would keep growing below it.
    const groundRad = Math.acos(MathUtils.clamp((lowestM - this.targetM.y) / controls.distance, -1, 1));
    controls.maxPolarAngle = this.following.peek() ? Math.PI : groundRad;
    return this.#handoff.ease(elapsedS) || hasMoved;
  }

  /** Under the camera. */
  #groundM(): number {
    const { x, z } = this.#view.camera.position;
    return this.obstacles.groundAtM(x, z);
  }

  #reframe(nowMs: number): void {
    const before = this.#lens;
    const lens = this.#measureLens();
    this.#lens = lens;
    const isResized = lens.across !== before.across || lens.up !== before.up;
    if (isResized && this.#isAwayFromSwarm && this.#framedM) {
      this.#moveTo(frameBox(this.#framedM, this.#wantedShot(), lens), SMOOTH_TIME_S.asked);
    }
    const view = this.following.peek();
    const move = view && this.#framer.follow(view, lens, nowMs, isResized);
    if (move) this.#moveTo(move.shot, move.smoothTimeS);
    const selectedM = !view && isResized && this.locateSelected(nowMs);
    if (!selectedM) return;
    const [shot, boxM] = [this.#wantedShot(), new Box3(selectedM, selectedM)];
    const wasInSight = holds(shot, boxM, { across: before.across * SIGHT_PER_LENS, up: before.up * SIGHT_PER_LENS });
    if (wasInSight && !holds(shot, boxM, lens)) this.#moveTo(pannedTo(shot, selectedM, lens), SMOOTH_TIME_S.asked);
  }

  #wantedShot(): Shot {
    const { radius, theta, phi } = this.#controls.getSpherical(new Spherical(), true);
    const targetM = this.#controls.getTarget(new Vector3(), true);
    return { targetM, distanceM: radius, azimuthRad: theta, elevationRad: Math.PI / 2 - phi };
  }

  #moveTo({ targetM, distanceM, azimuthRad, elevationRad }: Shot, smoothTimeS: number): void {
    const controls = this.#controls;
    const isAnimated = smoothTimeS > 0;
    if (isAnimated) controls.smoothTime = smoothTimeS;
    controls.maxPolarAngle = Math.PI;
    // The short way round, however many turns the user has made.
    const turns = Math.round((controls.azimuthAngle - azimuthRad) / (2 * Math.PI));
    void controls.moveTo(targetM.x, targetM.y, targetM.z, isAnimated);
    void controls.rotateTo(azimuthRad + turns * 2 * Math.PI, Math.PI / 2 - elevationRad, isAnimated);
    void controls.dollyTo(distanceM, isAnimated);
  }

  #measureLens(): Lens {
    return lensFor(this.#handoff.usualFovDeg, this.#view.camera.aspect, this.freeArea);
  }

  #takeManualControl(): void {
    this.noteSteering();
    this.reclaim();
    if (!this.following.peek()) return;
    this.following.value = undefined;
    const controls = this.#controls;
    controls.smoothTime = SMOOTH_TIME_S.asked;
    // Cancel any transition in progress.
    void controls.moveTo(this.targetM.x, this.targetM.y, this.targetM.z);
    void controls.rotateTo(controls.azimuthAngle, controls.polarAngle);
    void controls.dollyTo(controls.distance);
  }
}
