import { batch, effect, signal, untracked } from "@preact/signals";
import { Vector3 } from "three";
import type { CameraDriver, Focus } from "#scene/camera/camera-driver.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { PLAIN_LOOK } from "#scene/viewport/look.ts";
import { onceStaged } from "#session/staging/staged-show.ts";
import type { Picture } from "../director/camera-solver.ts";
import { Director, type Mode } from "../director/director.ts";
import type { Place } from "../director/motion/situation.ts";
import type { ShotName } from "../director/shots/shots.ts";
import { FreeAreaZoom } from "./free-area-zoom.ts";
import { LiveSituation } from "./live-situation.ts";
import { RulesStore } from "./rules-store.ts";
import { SubjectChoice } from "./subject-choice.ts";
import { locateTarget, type Target } from "./target.ts";
import { Waypoints } from "./waypoints.ts";

/** After a cockpit shot, manual control orbits a point this far ahead. */
const COCKPIT_FOCUS_M = 15;
const unusedM = new Vector3();

/** Runs the automatic director on the live scene: holds its settings, and drives the camera while it is on. */
export class LiveDirector implements CameraDriver {
  readonly mode = signal<Mode | "off">("off");
  /** The mode that it was in when a person took the camera. */
  readonly interruptedMode = signal<Mode | undefined>();
  readonly shot = signal<ShotName>("follow");
  readonly suggestion = signal<ShotName | undefined>();
  readonly target = signal<Target | undefined>();
  /** The lock was given up because its target is gone. It lasts until the next choice. */
  readonly hasLostTarget = signal(false);
  /** The name of one of the venue's seats. */
  readonly seat = signal<string | undefined>();
  readonly trouble = signal<"empty" | "lost" | undefined>();
  readonly showsDebug = signal(false);
  readonly prefersReducedMotion = signal(false);
  readonly rules: RulesStore;
  readonly subject: SubjectChoice;
  readonly waypoints: Waypoints;
  readonly live: LiveSituation;
  /** Undefined while it is off. */
  director: Director | undefined;
  readonly #scene: Scene;
  readonly #zoom = new FreeAreaZoom();
  /** The director that a person took the camera from, with its shot and target. */
  #interrupted: Director | undefined;
  #locked: Place | undefined;
  /** Undefined before the first frame of a new subject. */
  #placedAtMs: number | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
    const { session } = scene;
    const ofShow = onceStaged(session, "director", async () =>
      (await import("../of-show/show-rules.ts")).showRulesOf(session),
    );
    this.rules = new RulesStore(() => ofShow.value?.stored.value);
    this.subject = new SubjectChoice(scene.session.selection.id);
    this.waypoints = new Waypoints(scene.session.link, () => this.mode.value !== "off");
    this.live = new LiveSituation(scene, this.waypoints);
    const motion = matchMedia("(prefers-reduced-motion: reduce)");
    this.prefersReducedMotion.value = motion.matches;
    motion.addEventListener("change", () => (this.prefersReducedMotion.value = motion.matches));
    this.subject.text.subscribe(() => (this.#placedAtMs = undefined));
    effect(() => {
      const table = this.rules.inUse.value;
      const director = this.director ?? this.#interrupted;
      if (director) director.rules = table;
    });
    let names: string[] = [];
    scene.scenery.points.subscribe((points) => {
      const present = points.map(({ name }) => name);
      for (const name of names) if (!present.includes(name)) (this.director ?? this.#interrupted)?.release(name);
      names = present;
      this.#moveLock(performance.now());
    });
  }

  /** Where the audience's eyes are; undefined if no seat of the venue is chosen. */
  get seatM(): Vector3 | undefined {
    const seats = this.#scene.scenery.seats.peek();
    return seats.find(({ name }) => name === this.seat.peek())?.positionM;
  }

  /** Whether the lock is on `target`, and not on a place that the director chose. */
  get isLockedByHand(): boolean {
    return !!this.#locked && this.director?.target === this.#locked;
  }

  /** Makes a change as user input, which stops this station from following another. */
  steer(change: () => void): void {
    this.#scene.rig.noteSteering();
    batch(change);
  }

  /** The mode that was interrupted goes on with the shot and target that it had. */
  setMode(mode: Mode | "off"): void {
    this.steer(() => {
      if (mode === this.interruptedMode.peek()) this.director = this.#interrupted;
      if (mode === "off") this.#scene.rig.reclaim();
      else this.run(mode);
      this.interruptedMode.value = undefined;
      this.hasLostTarget.value = false;
    });
  }

  choose(shot: ShotName): void {
    this.steer(() => this.take(shot));
  }

  lock(target: Target | undefined): void {
    this.steer(() => {
      this.target.value = target;
      this.take("targetLock");
    });
  }

  sit(seat: string | undefined): void {
    this.steer(() => {
      this.seat.value = seat;
      this.#placedAtMs = undefined;
      this.take("audience");
    });
  }

  /**
   * Starts the director, or changes its mode. Automatic mode starts with a new director, which forgets earlier choices.
   */
  run(mode: Mode): Director {
    if (!this.director || (mode === "automatic" && this.director.mode !== mode)) {
      this.director = new Director(this.rules.inUse.peek());
      this.#placedAtMs = undefined;
    }
    this.director.mode = this.mode.value = mode;
    this.interruptedMode.value = this.#interrupted = undefined;
    this.#scene.rig.lend(this);
    return this.director;
  }

  take(shot: ShotName): void {
    const director = this.director ?? this.run("manual");
    const target = shot === "targetLock" ? this.target.peek() : undefined;
    this.#locked = target && { name: JSON.stringify(target), positionM: new Vector3() };
    this.#moveLock(performance.now());
    this.hasLostTarget.value = !!target && !this.#locked;
    if (this.#locked) director.lockOn(this.#locked);
    else director.choose(shot);
    this.shot.value = shot;
  }

  place(nowMs: number, focus: Focus): boolean {
    const { director, live } = this;
    const { settings } = this.#scene.session;
    const { swarm, viewport, rig } = this.#scene;
    const lastMs = this.#placedAtMs;
    const isThere = live.fill(this.subject.ids.peek(), nowMs, lastMs === undefined);
    this.trouble.value = isThere ? undefined : swarm.shownCount === 0 ? "empty" : "lost";
    this.#placedAtMs = isThere ? nowMs : undefined;
    if (!director || !isThere) return false;

    const elapsedS = (nowMs - (lastMs ?? nowMs)) / 1000;
    const { position: positionM, quaternion, fov, aspect } = viewport.camera;
    this.#zoom.follow(rig.freeArea, live.situation.subject.isGroup, elapsedS);
    if (lastMs === undefined) director.takeOverFrom({ positionM, quaternion, fovDeg: this.#zoom.directorFovDeg(fov) });
    live.situation.aspect = this.#zoom.directorAspect(aspect);
    live.situation.seatM = this.seatM;
    live.situation.reducedMotion = this.prefersReducedMotion.peek();
    this.#moveLock(nowMs);
    const picture = director.step(elapsedS, live.situation);
    this.shot.value = director.shot;
    this.suggestion.value = director.suggestion?.shot;
    focus.distanceM = picture.isInside ? COCKPIT_FOCUS_M : picture.rangeM;
    // The near plane clips the subject's own airframe and light.
    focus.clearM = picture.isInside ? picture.rangeM + settings.current.peek().droneScale / 100 : 0;
    return this.#show(picture);
  }

  onReturned(): void {
    this.#interrupted = this.director;
    this.#placedAtMs = undefined;
    untracked(() =>
      batch(() => {
        this.interruptedMode.value = this.director?.mode;
        this.mode.value = "off";
        this.director = this.suggestion.value = this.trouble.value = undefined;
      }),
    );
    Object.assign(this.#scene.viewport.look, PLAIN_LOOK);
  }

  /** Keeps the lock on its target, or gives it up if that is gone. */
  #moveLock(nowMs: number): void {
    const target = this.target.peek();
    if (!target || locateTarget(this.#scene, target, nowMs, this.#locked?.positionM ?? unusedM)) return;
    this.hasLostTarget.value = this.isLockedByHand;
    if (this.#locked) (this.director ?? this.#interrupted)?.release(this.#locked.name);
    this.target.value = this.#locked = undefined;
  }

  /** Returns whether the camera has moved. */
  #show(picture: Picture): boolean {
    const { positionM, quaternion, look } = picture;
    const fovDeg = this.#zoom.cameraFovDeg(picture.fovDeg);
    const { viewport } = this.#scene;
    const { camera } = viewport;
    Object.assign(viewport.look, look);
    const change = camera.position.distanceTo(positionM) + camera.quaternion.angleTo(quaternion);
    if (change + Math.abs(camera.fov - fovDeg) < 1e-5) return false;
    camera.position.copy(positionM);
    camera.quaternion.copy(quaternion);
    camera.fov = fovDeg;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return true;
  }
}

export const liveDirectorOf = perScene((scene) => new LiveDirector(scene));
