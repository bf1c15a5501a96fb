import { signal } from "@preact/signals";
import { type Object3D, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { CostMeter } from "./cost-meter.ts";
import { canDraw, type PictureSize, type ViewSize, viewSizeFor } from "./picture-size.ts";

/** Something that takes part in each picture. Layers are updated and drawn in the order in which they were added. */
export interface StageLayer {
  object?: Object3D;
  /** Called before every possible picture, on the page's clock. Returns whether the picture must be drawn again. */
  update(nowMs: number): boolean;
}

/** A pointer that travels further than this over the stage is dragging, not clicking. */
export const CLICK_SLACK_PX = 5;
const FIELD_OF_VIEW_DEG = 45;
/** Beyond this, more pixels cost fill rate and show nothing new. */
const MAX_PIXEL_RATIO = 2;

/** The canvas, and the loop that redraws it when a layer has changed. */
export class StageView {
  readonly canvas = document.createElement("canvas");
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.2, 200_000);
  readonly graphics = signal<"working" | "missing" | "lost">("working");
  readonly size = signal<ViewSize>({ width: 1, height: 1, pixelRatio: 1 });
  readonly #scene = new Scene();
  readonly #layers: StageLayer[] = [];
  readonly #renderer: WebGLRenderer | undefined;
  #isDirty = true;
  #belowPx = 0;
  #isMisfit = false;

  constructor(meter: CostMeter) {
    this.canvas.className = "stage";
    const context = this.canvas.getContext("webgl2", { antialias: false, powerPreference: "high-performance" });
    if (!context) {
      this.graphics.value = "missing";
      return;
    }
    const renderer = new WebGLRenderer({ canvas: this.canvas, context });
    this.#renderer = renderer;
    this.canvas.addEventListener("webglcontextlost", () => {
      this.graphics.value = "lost";
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.graphics.value = "working";
      this.invalidate();
    });
    addEventListener("resize", () => this.#resize(renderer));
    this.#resize(renderer);
    renderer.setAnimationLoop((nowMs) => {
      const startMs = performance.now();
      if (this.#isMisfit) this.#resize(renderer);
      for (const layer of this.#layers) if (layer.update(nowMs)) this.#isDirty = true;
      if (this.#isDirty) {
        this.#isDirty = false;
        renderer.render(this.#scene, this.camera);
        meter.countRenderedFrame(renderer.info.render.calls);
      }
      meter.spend(performance.now() - startMs);
    });
  }

  add(layer: StageLayer): void {
    this.#layers.push(layer);
    if (!layer.object) return;
    layer.object.renderOrder = this.#layers.length;
    this.#scene.add(layer.object);
    this.invalidate();
  }

  invalidate(): void {
    this.#isDirty = true;
  }

  /** The canvas ends this far above the window's foot. Resizing blanks it, so that waits for the next picture. */
  leaveBelow(heightPx: number): void {
    this.#belowPx = Math.round(heightPx);
    this.#isMisfit = true;
  }

  /** The present picture as a PNG, drawn afresh at any size. Null if the graphics cannot draw it. */
  async photograph(size: PictureSize): Promise<Blob | null> {
    const renderer = this.#renderer;
    if (!renderer) return null;
    renderer.setDrawingBufferSize(size.widthPx, size.heightPx, 1);
    this.#aim(viewSizeFor(size, this.size.peek().height));
    renderer.render(this.#scene, this.camera);
    // The pixels are copied at the call, so the window has its own picture back before it is next painted.
    const isDrawn = canDraw(renderer.getContext(), size);
    const png = isDrawn ? new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve)) : null;
    this.#resize(renderer);
    return png;
  }

  #resize(renderer: WebGLRenderer): void {
    this.#isMisfit = false;
    const width = Math.max(1, innerWidth);
    const height = Math.max(1, innerHeight - this.#belowPx);
    this.canvas.style.height = `${height}px`;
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
