import { effect, signal } from "@preact/signals";
import { Object3D, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Quality, QualityChoice } from "#contract/limits/picture.ts";
import type { CostMeter } from "#session/link/cost-meter.ts";
import { isSameLook, type Look, PLAIN_LOOK, smearLastsMs, visibleLook } from "./look.ts";
import { canDraw, type PictureSize, type ViewSize, viewSizeFor } from "./picture-size.ts";
import { PostProcessor } from "./post-processor.ts";
import { gpuNameOf, QualityGovernor } from "./quality.ts";

/** A part of the scene. Layers are updated and drawn in the order in which they were added. */
export interface SceneLayer {
  object?: Object3D;
  /** Without it, the layer is the crew's: it is left out of the programme, and of a clean picture. */
  isForAudience?: boolean;
  /** For a layer that the audience sees: leaves out, or puts back, what it draws for the crew alone. */
  showMarks?(areShown: boolean): void;
  /** Called at every animation frame, with the page's clock. Returns whether the frame must be rendered. */
  update(nowMs: number): boolean;
  /** Draws on top of the finished frame, as an inset does. It must restore the GL viewport and scissor. */
  drawOver?(renderer: WebGLRenderer): void;
}

const FIELD_OF_VIEW_DEG = 45;
/** Beyond this, more pixels cost fill rate and show nothing new. */
const MAX_PIXEL_RATIO = 2;
/** A lost context that the browser has not restored by then is given up. */
const RESTORE_WITHIN_MS = 3000;

/** The canvas, and the loop that redraws it when a layer has changed. */
export class Viewport {
  readonly canvas = document.createElement("canvas");
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.2, 200_000);
  readonly graphics = signal<"working" | "missing" | "lost">("working");
  readonly size = signal<ViewSize>({ width: 1, height: 1, pixelRatio: 1 });
  /** Mutate it before or in any layer's `update`: the viewport detects the change. */
  readonly look: Look = { ...PLAIN_LOOK };
  readonly world = new Scene();
  readonly postProcessor = new PostProcessor(this.world);
  qualityChoice: QualityChoice = "auto";
  /** The level of the last frame. */
  readonly quality = signal<Quality>("low");
  readonly #layers: SceneLayer[] = [];
  readonly #crewObjects = new Object3D();
  readonly #meter: CostMeter;
  #renderer: WebGLRenderer | undefined;
  #governor: QualityGovernor | undefined;
  #askedQuality: Quality = "low";
  /** Whether the last animation frame was rendered. */
  #wasDrawn = false;
  #isDirty = true;
  #drawnLook: Readonly<Look> = PLAIN_LOOK;
  #drawnAtMs = 0;
  #changedAtMs = 0;
  #area: DOMRectReadOnly | undefined;
  #needsResize = false;

  constructor(meter: CostMeter) {
    this.#meter = meter;
    this.#crewObjects.userData.isCrews = true;
    this.world.add(this.#crewObjects);
    this.canvas.className = "stage";
    if (!this.#drawOn(this.canvas)) this.graphics.value = "missing";
    addEventListener("resize", () => this.#renderer && this.#resize(this.#renderer));
    effect(() => {
      if (this.graphics.value !== "lost") return undefined;
      const timer = setInterval(() => this.#replaceCanvas(), RESTORE_WITHIN_MS);
      return () => clearInterval(timer);
    });
  }

  /** The canvas that is rendered to. It is `canvas` unless that has lost its context for good. */
  get picture(): HTMLCanvasElement {
    return this.#renderer?.domElement ?? this.canvas;
  }

  /** Do not store it: it is replaced after a context loss. */
  get renderer(): WebGLRenderer | undefined {
    return this.#renderer;
  }

  add(layer: SceneLayer): void {
    this.#layers.push(layer);
    layer.showMarks?.(this.#crewObjects.visible);
    if (!layer.object) return;
    layer.object.renderOrder = this.#layers.length;
    (layer.isForAudience ? this.world : this.#crewObjects).add(layer.object);
    this.invalidate();
  }

  /** Without marks the picture is clean: it has only the lights and the scenery. */
  showMarks(areShown: boolean): void {
    this.#crewObjects.visible = areShown;
    for (const layer of this.#layers) layer.showMarks?.(areShown);
    this.invalidate();
  }

  invalidate(): void {
    this.#isDirty = true;
  }

  /**
   * Keeps the canvas to a part of the window, or with none lets it fill the window. Resizing clears a canvas, so that
   * is deferred to the next frame.
   */
  placeAt(area: DOMRectReadOnly | undefined): void {
    this.#area = area;
    this.#needsResize = true;
  }

  /** Where a pointer is, in CSS pixels from the canvas's top left corner. */
  pixelUnder({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    return { x: clientX - this.canvas.offsetLeft, y: clientY - this.canvas.offsetTop };
  }

  /** Renders the current view to a PNG of any size. Null if the GPU cannot. `finish` may return an edited copy. */
  async renderPng(
    size: PictureSize,
    hasMarks: boolean,
    finish: (picture: HTMLCanvasElement) => HTMLCanvasElement,
  ): Promise<Blob | null> {
    const renderer = this.#renderer;
    if (!renderer) return null;
    renderer.setDrawingBufferSize(size.widthPx, size.heightPx, 1);
    this.#aim(viewSizeFor(size, this.size.peek().height));
    const hadMarks = this.#crewObjects.visible;
    this.showMarks(hasMarks);
    this.postProcessor.isCoarse = false;
    this.postProcessor.draw(renderer, this.camera, this.look, performance.now());
    this.showMarks(hadMarks);
    // `toBlob` copies the pixels synchronously, so the canvas can be restored before the next paint.
    const isDrawn = canDraw(renderer.getContext(), size);
    const png = isDrawn ? new Promise<Blob | null>((resolve) => finish(this.picture).toBlob(resolve)) : null;
    this.#resize(renderer);
    return png;
  }

  /** Returns whether the canvas got a WebGL context. */
  #drawOn(canvas: HTMLCanvasElement): boolean {
    const context = canvas.getContext("webgl2", { antialias: false, powerPreference: "high-performance" });
    if (!context || context.isContextLost()) return false;
    this.#renderer?.dispose();
    const renderer = new WebGLRenderer({ canvas, context });
    this.#renderer = renderer;
    const become = (state: "working" | "lost"): void => {
      if (renderer === this.#renderer) this.graphics.value = state;
      // A browser whose GPU has failed may come back drawing in software.
      if (state === "working") this.#governor = new QualityGovernor(gpuNameOf(renderer));
      this.invalidate();
    };
    canvas.addEventListener("webglcontextlost", () => become("lost"));
    canvas.addEventListener("webglcontextrestored", () => become("working"));
    become("working");
    this.#resize(renderer);
    renderer.setAnimationLoop((nowMs) => this.#onAnimationFrame(renderer, nowMs));
    return true;
  }

  /** The first canvas stays on top, transparent, because the camera and the features listen to its events. */
  #replaceCanvas(): void {
    const former = this.picture;
    const fresh = Object.assign(document.createElement("canvas"), { className: "stage", ariaHidden: "true" });
    if (!this.#drawOn(fresh)) return;
    if (former !== this.canvas) former.remove();
    this.canvas.style.opacity = "0";
    this.canvas.before(fresh);
  }

  #onAnimationFrame(renderer: WebGLRenderer, nowMs: number): void {
    const startMs = performance.now();
    if (this.#needsResize) this.#resize(renderer);
    this.#chooseQuality(nowMs);
    for (const layer of this.#layers) if (layer.update(nowMs)) this.#isDirty = true;
    const look = visibleLook(this.look);
    if (this.#isDirty || !isSameLook(look, this.#drawnLook)) this.#changedAtMs = nowMs;
    // Motion blur needs one last frame after it has faded, however late that comes.
    if (this.#changedAtMs === nowMs || this.#drawnAtMs < this.#changedAtMs + smearLastsMs(look.motionBlur)) {
      this.#drawnAtMs = nowMs;
      this.#wasDrawn = true;
      this.quality.value = this.postProcessor.qualityOn(renderer);
      this.#isDirty = false;
      this.#drawnLook = look;
      this.#meter.countRenderedFrame(this.postProcessor.draw(renderer, this.camera, look, nowMs));
      if (this.#crewObjects.visible) for (const layer of this.#layers) layer.drawOver?.(renderer);
    }
    this.#meter.spend(performance.now() - startMs);
  }

  #chooseQuality(nowMs: number): void {
    // Some browsers give a hidden page a frame each second.
    const isTimed = this.#wasDrawn && this.qualityChoice === "auto" && !document.hidden;
    if (isTimed) this.#governor?.observe(nowMs - this.#drawnAtMs);
    else this.#governor?.interrupt();
    this.#wasDrawn = false;
    const isCoarse = this.#governor?.isCoarseFor(this.qualityChoice) ?? false;
    if (isCoarse !== this.postProcessor.isCoarse) this.invalidate();
    this.postProcessor.isCoarse = isCoarse;
    const quality = this.#governor?.levelFor(this.qualityChoice) ?? "low";
    if (quality === this.#askedQuality) return;
    this.#askedQuality = quality;
    // If the code cannot be fetched, the picture stays at the lowest level, which `quality` tells.
    this.postProcessor.setQuality(quality).then(() => this.invalidate(), console.warn);
  }

  #resize(renderer: WebGLRenderer): void {
    this.#needsResize = false;
    const area = this.#area ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const width = Math.max(1, Math.round(area.width));
    const height = Math.max(1, Math.round(area.height));
    const box = { left: `${area.left}px`, top: `${area.top}px`, width: `${width}px`, height: `${height}px` };
    for (const { style } of [this.canvas, this.picture]) Object.assign(style, box);
    const pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.#aim({ width, height, pixelRatio });
  }

  #aim(size: ViewSize): void {
    this.camera.aspect = size.width / size.height;
    this.camera.updateProjectionMatrix();
    this.size.value = size;
    this.invalidate();
  }
}
