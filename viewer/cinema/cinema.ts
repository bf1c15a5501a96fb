import { batch, effect, signal, untracked } from "@preact/signals";
import { type Quaternion, Vector3 } from "three";
import type { Borrower, Focus } from "../camera/orbit-rig.ts";
import { Director, type Mode } from "../director/director.ts";
import type { Picture } from "../director/rig.ts";
import type { Place } from "../director/scene.ts";
import type { ShotName } from "../director/shots/shots.ts";
import { perStation } from "../shell/per-station.ts";
import { PLAIN_LOOK } from "../stage/look.ts";
import type { Station } from "../station.ts";
import { venueOf } from "../venue/venue-state.ts";
import { FreePart } from "./free-part.ts";
import { LiveScene } from "./live-scene.ts";
import { RuleBook } from "./rule-book.ts";
import { SubjectChoice } from "./subject-choice.ts";
import { locateTarget, type Target } from "./target.ts";
import { Waypoints } from "./waypoints.ts";

/** In a cockpit, whoever takes the camera over orbits a point this far ahead. */
const COCKPIT_FOCUS_M = 15;

/** The director of one station: how it is set up, and its hand on the camera. */
export class Cinema implements Borrower {
  readonly mode = signal<Mode | "off">("off");
  /** The mode that it was in when a person took the camera. */
  readonly interruptedMode = signal<Mode | undefined>();
  readonly shot = signal<ShotName>("follow");
  readonly suggestion = signal<ShotName | undefined>();
  readonly target = signal<Target | undefined>();
  /** The name of one of the venue's seats. */
  readonly seat = signal<string | undefined>();
  readonly trouble = signal<"empty" | "lost" | undefined>();
  readonly showsWorkings = signal(false);
  readonly prefersReducedMotion = signal(false);
  readonly rules = new RuleBook(() => localStorage);
  readonly freePart = new FreePart();
  readonly subject: SubjectChoice;
  readonly waypoints: Waypoints;
  readonly live: LiveScene;
  /** Undefined while it is off. */
  director: Director | undefined;
  readonly #station: Station;
  #locked: Place | undefined;
  /** Undefined when the next picture is the first of a subject. */
  #placedAtMs: number | undefined;

  constructor(station: Station) {
    this.#station = station;
    this.subject = new SubjectChoice(station.selectedId);
    this.waypoints = new Waypoints(station.link, () => this.mode.value !== "off");
    this.live = new LiveScene(station, this.waypoints);
    const motion = matchMedia("(prefers-reduced-motion: reduce)");
    this.prefersReducedMotion.value = motion.matches;
    motion.addEventListener("change", () => (this.prefersReducedMotion.value = motion.matches));
    this.subject.text.subscribe(() => (this.#placedAtMs = undefined));
    effect(() => {
      const table = this.rules.table.value;
      if (this.director) this.director.rules = table;
    });
  }

  /** Where the audience's eyes are; undefined if no seat of the venue is chosen. */
  get seatM(): Vector3 | undefined {
    const seats = venueOf(this.#station).seats.peek();
    return seats.find(({ name }) => name === this.seat.peek())?.positionM;
  }

  /** Whether the lock is on `target`, and not on a place that the director chose. */
  get isLockedByHand(): boolean {
    return !!this.#locked && this.director?.target === this.#locked;
  }

  /** Makes a change as the person at this station, which therefore follows no other. */
  steer(change: () => void): void {
    this.#station.director.noteSteering();
    batch(change);
  }

  setMode(mode: Mode | "off"): void {
    this.steer(() => {
      if (mode === "off") this.#station.director.reclaim();
      else this.run(mode);
      this.interruptedMode.value = undefined;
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

  /** Starts the director, or changes its mode. The automatic one starts afresh, bound by no earlier choice. */
  run(mode: Mode): Director {
    if (!this.director || (mode === "automatic" && this.director.mode !== mode)) {
      this.director = new Director(this.rules.table.peek());
      this.#placedAtMs = undefined;
    }
    this.director.mode = this.mode.value = mode;
    this.interruptedMode.value = undefined;
    this.#station.director.lend(this);
    return this.director;
  }

  take(shot: ShotName): void {
    const director = this.director ?? this.run("manual");
    const target = shot === "targetLock" ? this.target.peek() : undefined;
    this.#locked = target && { name: JSON.stringify(target), positionM: new Vector3() };
    this.#moveLock(performance.now());
    if (this.#locked) director.lockOn(this.#locked);
    else director.choose(shot);
    this.shot.value = shot;
  }

  place(nowMs: number, focus: Focus): boolean {
    const { director, live } = this;
    const { swarm, view, settings } = this.#station;
    const lastMs = this.#placedAtMs;
    const isThere = live.fill(this.subject.ids.peek(), nowMs, lastMs === undefined);
    this.trouble.value = isThere ? undefined : swarm.shownCount === 0 ? "empty" : "lost";
    this.#placedAtMs = isThere ? nowMs : undefined;
    if (!director || !isThere) return false;

    const { position: positionM, quaternion, fov: fovDeg } = view.camera;
    if (lastMs === undefined) {
      director.takeOverFrom({ positionM, quaternion, fovDeg });
      this.freePart.reset();
    }
    live.scene.aspect *= this.freePart.share;
    live.scene.seatM = this.seatM;
    live.scene.reducedMotion = this.prefersReducedMotion.peek();
    this.#moveLock(nowMs);
    const elapsedS = (nowMs - (lastMs ?? nowMs)) / 1000;
    const picture = director.step(elapsedS, live.scene);
    this.shot.value = director.shot;
    this.suggestion.value = director.suggestion?.shot;
    focus.distanceM = picture.isInside ? COCKPIT_FOCUS_M : picture.rangeM;
    // The near plane cuts away the subject's own airframe and light, whoever draws them.
    focus.clearM = picture.isInside ? picture.rangeM + settings.current.peek().droneScale / 100 : 0;
    return this.#show(picture, this.freePart.pan(picture, view.camera.aspect, elapsedS));
  }

  onReturned(): void {
    untracked(() =>
      batch(() => {
        this.interruptedMode.value = this.director?.mode;
        this.mode.value = "off";
        this.director = this.suggestion.value = this.trouble.value = undefined;
      }),
    );
    Object.assign(this.#station.view.look, PLAIN_LOOK);
  }

  #moveLock(nowMs: number): void {
    const target = this.target.peek();
    if (target && this.#locked) locateTarget(this.#station, target, nowMs, this.#locked.positionM);
  }

  /** Returns whether the camera has moved. */
  #show({ positionM, fovDeg, look }: Picture, quaternion: Quaternion): boolean {
    const { view } = this.#station;
    const { camera } = view;
    Object.assign(view.look, look);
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

export const cinemaOf = perStation((station) => new Cinema(station));
