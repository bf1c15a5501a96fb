import type { WebGLRenderer } from "three";
import { QUALITIES, type Quality, type QualityChoice } from "#contract/limits/picture.ts";

const SOFTWARE = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i;
/** Under 22 frames a second, so that a 24 Hz video output is not taken for a slow GPU. */
const SLOW_FRAME_MS = 45;
/** Frames are judged in runs that are long enough to outlast a shader's compilation. */
const RUN = { frames: 8, ms: 2000 };

export function gpuNameOf(renderer: WebGLRenderer): string {
  const context = renderer.getContext();
  const names = context.getExtension("WEBGL_debug_renderer_info");
  return String(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
}

export function isSoftware(gpuName: string): boolean {
  return SOFTWARE.test(gpuName);
}

/** Chooses the level for `auto`. It only steps down, so the picture never swings between two. */
export class QualityGovernor {
  readonly #isSoftware: boolean;
  #level: Quality;
  readonly #run = { frames: 0, slowFrames: 0, ms: 0 };

  constructor(gpuName: string) {
    this.#isSoftware = isSoftware(gpuName);
    this.#level = this.#isSoftware ? "low" : "high";
  }

  levelFor(choice: QualityChoice): Quality {
    return choice === "auto" ? this.#level : choice;
  }

  /** A frame that is drawn in software holds the page up, and one of a second would make fresh data stale. */
  isCoarseFor(choice: QualityChoice): boolean {
    return choice === "auto" && this.#isSoftware;
  }

  /** Takes the time from a frame that was rendered at its level to the next animation frame. */
  observe(frameMs: number): void {
    const run = this.#run;
    run.frames++;
    run.ms += frameMs;
    if (frameMs > SLOW_FRAME_MS) run.slowFrames++;
    if (run.frames < RUN.frames || run.ms < RUN.ms) return;
    if (run.slowFrames > run.frames / 2) this.#level = QUALITIES[Math.max(0, QUALITIES.indexOf(this.#level) - 1)];
    this.interrupt();
  }

  /** For a still picture or a hidden page. Their frames are late for other reasons than the GPU, and must not add up. */
  interrupt(): void {
    this.#run.frames = this.#run.slowFrames = this.#run.ms = 0;
  }
}
