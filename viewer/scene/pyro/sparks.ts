import type { Box3 } from "three";
import type { Obstacles } from "../viewport/obstacles.ts";
import { SparkMesh } from "./spark-mesh.ts";
import { widenBySparks } from "./spark-reach.ts";
import { loadWindow, type PyroPlan, type SparkWindow, WINDOW_S } from "./spark-window.ts";

const RETRY_AFTER_MS = 3000;
/** How many emitters check the ground's height at each frame, for terrain may arrive or move at any time. */
const GROUND_CHECKS = 8;

interface Load {
  done: Promise<SparkWindow>;
  cancel: AbortController;
  window?: SparkWindow;
  failedAtMs?: number;
}

/** A show's pyro at any time. It holds the window of that time and the two beside it, and nothing else. */
export class Sparks {
  readonly mesh = new SparkMesh();
  /** Why the picture lacks effects that it should have. */
  trouble: "unloaded" | "tooMany" | undefined;
  readonly #ground: Pick<Obstacles, "groundAtM">;
  readonly #loads = new Map<number, Load>();
  #plan: PyroPlan | undefined;
  #shown: SparkWindow | undefined;

  constructor(ground: Pick<Obstacles, "groundAtM">) {
    this.#ground = ground;
  }

  setPlan(plan: PyroPlan | undefined): void {
    if (plan !== this.#plan) this.#keepOnly(() => false);
    this.#plan = plan;
  }

  /** Draws nothing without a time, or until that time's window has loaded. Returns whether the picture has changed. */
  update(timeS: number | undefined): boolean {
    const load = timeS === undefined ? undefined : this.#loadAround(timeS);
    const window = load?.window;
    const isNew = window !== this.#shown;
    this.#shown = window;
    this.trouble = load?.failedAtMs !== undefined ? "unloaded" : window?.isCut ? "tooMany" : undefined;
    const hasChanged = this.mesh.show(window, timeS ?? 0);
    return this.mesh.standOn(this.#ground, isNew ? Infinity : GROUND_CHECKS) || hasChanged;
  }

  /** For a video, which may miss nothing. Rejects if the drones' paths cannot be had. */
  async showExactly(timeS: number): Promise<void> {
    await this.#loadAround(timeS)?.done;
    this.update(timeS);
    this.mesh.standOn(this.#ground);
  }

  /** Adds the sparks of the seconds around those that are drawn, so that a camera has made room before a break. */
  widen(boxM: Box3): void {
    if (!this.#shown) return;
    for (const { window } of this.#loads.values()) if (window) widenBySparks(boxM, window, this.#ground);
  }

  /** Adds the sparks of a span, for a video. */
  async widenOver(boxM: Box3, startS: number, endS: number, signal: AbortSignal): Promise<void> {
    for (let index = Math.floor(startS / WINDOW_S); this.#plan && index * WINDOW_S < endS; index++) {
      widenBySparks(boxM, await loadWindow(this.#plan, index, signal), this.#ground);
    }
  }

  #loadAround(timeS: number): Load | undefined {
    const plan = this.#plan;
    if (!plan || timeS < 0) return undefined;
    const index = Math.floor(timeS / WINDOW_S);
    this.#keepOnly((other) => Math.abs(other - index) <= 1);
    const load = this.#load(plan, index);
    if (load.window) this.#load(plan, index + 1);
    return load;
  }

  #load(plan: PyroPlan, index: number): Load {
    const known = this.#loads.get(index);
    if (known && performance.now() < (known.failedAtMs ?? Infinity) + RETRY_AFTER_MS) return known;
    const cancel = new AbortController();
    const load: Load = { cancel, done: loadWindow(plan, index, cancel.signal) };
    load.done.then(
      (window) => (load.window = window),
      () => (load.failedAtMs = performance.now()),
    );
    this.#loads.set(index, load);
    return load;
  }

  #keepOnly(isKept: (index: number) => boolean): void {
    for (const [index, { cancel }] of this.#loads) {
      if (isKept(index)) continue;
      cancel.abort();
      this.#loads.delete(index);
    }
  }
}
