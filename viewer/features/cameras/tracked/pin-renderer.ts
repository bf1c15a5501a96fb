import { Object3D, Vector2, type Vector3 } from "three";
import type { Pin } from "#contract/limits/pins.ts";
import { AIRCRAFT_ORDER, PinAircraft } from "./pin-aircraft.ts";
import { PinLabels } from "./pin-labels.ts";
import { PinLights } from "./pin-lights.ts";
import { PinSparks } from "./pin-sparks.ts";
import { PinTrails } from "./pin-trails.ts";
import { type DroneSource, Tracker } from "./tracker.ts";

/** An aircraft's width, for each centimetre of the swarm's drone size. */
const SPAN_M_PER_CM = 0.02;

/** Draws pinned aircraft with their labels, trails and lights, in at most six draw calls, live or in a video. */
export class PinRenderer {
  readonly object = new Object3D();
  trackers: readonly Tracker[] = [];
  readonly #source: DroneSource;
  readonly #spanM = { value: 1 };
  readonly #picturePx = new Vector2(1, 1);
  readonly #aircraft = new PinAircraft(this.#spanM);
  readonly #labels = new PinLabels(this.#spanM, this.#picturePx);
  readonly #trails = new PinTrails(this.#picturePx);
  readonly #lights = new PinLights();
  /** Made for the first pin that has them. */
  #sparks: PinSparks | undefined;
  #updatedAtMs: number | undefined;
  #isDirty = true;

  /** Aircraft and labels are the crew's marks. An audience sees the rest. */
  constructor(source: DroneSource, hasMarks = true) {
    this.#source = source;
    this.object.add(this.#aircraft.object, this.#trails.object, this.#lights.object, this.#labels.object);
    if (!hasMarks) this.object.remove(this.#aircraft.object, this.#labels.object);
  }

  /** Takes the pins, the drone size setting, and the viewport's size in CSS pixels. */
  fit(pins: readonly Pin[], droneScale: number, { width, height }: { width: number; height: number }): void {
    const known = new Map(this.trackers.map((tracker) => [tracker.pin.droneId, tracker]));
    this.trackers = pins.map((pin) => Object.assign(known.get(pin.droneId) ?? new Tracker(pin), { pin }));
    if (!this.#sparks && pins.some((pin) => pin.hasSparks)) {
      this.#sparks = new PinSparks();
      this.object.add(Object.assign(this.#sparks.object, { renderOrder: AIRCRAFT_ORDER + 1 }));
    }
    this.#spanM.value = droneScale * SPAN_M_PER_CM;
    this.#picturePx.set(width, height);
    this.#isDirty = true;
  }

  /** Returns whether the frame must be rendered again. */
  update(nowMs: number, eyeM: Vector3): boolean {
    const { trackers } = this;
    const elapsedS = Math.max(0, nowMs - (this.#updatedAtMs ?? nowMs)) / 1000;
    this.#updatedAtMs = nowMs;
    let isDirty = this.#isDirty;
    this.#isDirty = false;
    for (const tracker of trackers) if (tracker.follow(this.#source, nowMs, elapsedS)) isDirty = true;
    if (isDirty) {
      this.#aircraft.draw(trackers);
      this.#labels.draw(trackers);
    }
    isDirty ||= this.#trails.isFading;
    this.#trails.draw(trackers, nowMs);
    if (this.#sparks?.draw(trackers, nowMs)) isDirty = true;
    return this.#lights.draw(trackers, eyeM, elapsedS) || isDirty;
  }

  /** Labels are sized for the whole viewport, so an inset is drawn without them. */
  withoutLabels(draw: () => void): void {
    const { object } = this.#labels;
    const { visible } = object;
    object.visible = false;
    draw();
    object.visible = visible;
  }
}
