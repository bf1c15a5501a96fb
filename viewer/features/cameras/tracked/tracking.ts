import { batch, effect, signal } from "@preact/signals";
import { Object3D, PerspectiveCamera, Vector4, type WebGLRenderer } from "three";
import type { CameraDriver } from "#scene/camera/camera-driver.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { onceStaged } from "#session/staging/staged-show.ts";
import { language } from "#ui/language/strings.ts";
import { liveDrones } from "./flights.ts";
import { mountCamera } from "./mount.ts";
import { PinRenderer } from "./pin-renderer.ts";
import { PinStore, type Refusal } from "./pin-store.ts";
import type { PinState, Tracker } from "./tracker.ts";

/** How far ahead of a pin's camera the orbit's centre is, when the user takes over. */
const FOCUS_M = 20;
const wholePicture = new Vector4();

/** The pins in the live scene, and their cameras. It allocates nothing until there is a pin. */
class Tracking implements SceneLayer, CameraDriver {
  readonly object = new Object3D();
  readonly pins: PinStore;
  /** The drone whose pin is unfolded in the list. */
  readonly openId = signal<number | undefined>();
  /** The drone whose camera fills the viewport. */
  readonly throughId = signal<number | undefined>();
  /** Where the inset is on the canvas, while it is shown. */
  insetBox: DOMRect | undefined;
  readonly #scene: Scene;
  readonly #insetCamera = new PerspectiveCamera(1, 1, 0.1, 200_000);
  #pinRenderer: PinRenderer | undefined;
  #ownFovDeg = 0;
  #steppedAtMs = 0;
  #hasChanged = false;

  constructor(scene: Scene) {
    const { session } = scene;
    this.#scene = scene;
    this.pins = new PinStore(
      onceStaged(session, "pins", async () => (await import("../of-show/show-pins.ts")).showPinsOf(session)),
    );
    scene.leds.aircraft.push(() => this.pins.all.peek());
    // Another tab's pins would otherwise be overwritten by the next change in this one.
    addEventListener("storage", () => this.pins.load());
    effect(() => {
      const pins = this.pins.all.value;
      void language.value;
      if (pins.length > 0 && !this.#pinRenderer) {
        this.#pinRenderer = new PinRenderer(liveDrones(scene));
        this.object.add(this.#pinRenderer.object);
      }
      this.#pinRenderer?.fit(pins, scene.session.settings.current.value.droneScale, scene.viewport.size.value);
      this.#hasChanged = true;
      const throughId = this.throughId.value;
      if (throughId !== undefined && !this.pins.find(throughId)?.hasCamera) scene.rig.reclaim();
    });
  }

  /** A component that calls this is redrawn at every tick. */
  stateOf(droneId: number): PinState {
    void this.#scene.session.link.tick.value;
    return this.#trackerOf(droneId)?.state ?? "silent";
  }

  /** Adds a pin, and unfolds it in the list. */
  pin(droneId: number): Refusal | undefined {
    const refusal = this.pins.add(droneId);
    if (!refusal) this.openId.value = droneId;
    return refusal;
  }

  move(fromId: number, droneId: number): Refusal | undefined {
    return batch(() => {
      const refusal = this.pins.move(fromId, droneId);
      for (const id of [this.openId, this.throughId]) if (!refusal && id.value === fromId) id.value = droneId;
      return refusal;
    });
  }

  /** Lasts until the user moves the camera, or the rig reclaims it. */
  lookThrough(droneId: number): void {
    const { rig, viewport } = this.#scene;
    rig.lend(this);
    if (this.throughId.value === undefined) this.#ownFovDeg = viewport.camera.fov;
    this.throughId.value = droneId;
  }

  place(nowMs: number, focus: { distanceM: number }): boolean {
    // The rig updates before this layer, and a camera one frame behind its aircraft would shake.
    this.#step(nowMs);
    const tracker = this.#trackerOf(this.throughId.peek());
    if (tracker?.isPlaced) this.#mount(this.#scene.viewport.camera, tracker);
    focus.distanceM = FOCUS_M;
    return this.#hasChanged;
  }

  onReturned(): void {
    const { viewport } = this.#scene;
    viewport.camera.fov = this.#ownFovDeg;
    viewport.camera.updateProjectionMatrix();
    viewport.invalidate();
    this.throughId.value = undefined;
  }

  update(nowMs: number): boolean {
    this.#step(nowMs);
    const hasChanged = this.#hasChanged;
    this.#hasChanged = false;
    return hasChanged;
  }

  drawOver(renderer: WebGLRenderer): void {
    const box = this.insetBox;
    const tracker = box && this.#pinRenderer?.trackers.find(({ pin }) => pin.hasCamera && pin.isInset);
    if (!box || !tracker?.isPlaced) return;
    const { world, size } = this.#scene.viewport;
    const camera = this.#insetCamera;
    const area = [box.left, size.peek().height - box.bottom, box.width, box.height] as const;
    camera.aspect = box.width / box.height;
    this.#mount(camera, tracker);
    renderer.getViewport(wholePicture);
    renderer.setViewport(...area);
    renderer.setScissor(...area);
    renderer.setScissorTest(true);
    this.#pinRenderer?.withoutLabels(() => renderer.render(world, camera));
    renderer.setScissorTest(false);
    renderer.setScissor(wholePicture);
    renderer.setViewport(wholePicture);
  }

  #step(nowMs: number): void {
    const pinRenderer = this.#pinRenderer;
    if (!pinRenderer || nowMs === this.#steppedAtMs || (pinRenderer.trackers.length === 0 && !this.#hasChanged)) return;
    this.#steppedAtMs = nowMs;
    if (pinRenderer.update(nowMs, this.#scene.viewport.camera.position)) this.#hasChanged = true;
  }

  #mount(camera: PerspectiveCamera, tracker: Tracker): void {
    mountCamera(camera, tracker, (xM, zM) => this.#scene.rig.obstacles.groundAtM(xM, zM));
  }

  #trackerOf(droneId: number | undefined): Tracker | undefined {
    return this.#pinRenderer?.trackers.find(({ pin }) => pin.droneId === droneId);
  }
}

export const trackingOf = perScene((scene) => new Tracking(scene));
