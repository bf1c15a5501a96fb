import { PATHS } from "#contract/limits/drone-paths.ts";
import type { PathRequest } from "#model/shows/sample-paths.ts";

const STEPS_PER_SPAN = 10 * PATHS.rateHz;
const RETRY_AFTER_MS = 3000;

/** Which way a show has its drones face. The plan's frames do not say, so it is fetched, a span ahead. */
export class PlannedYaws {
  readonly #pathsOf: (request: PathRequest) => Promise<Float32Array>;
  readonly #spans = new Map<string, Float32Array | undefined>();

  constructor(pathsOf: (request: PathRequest) => Promise<Float32Array>) {
    this.#pathsOf = pathsOf;
  }

  /** Undefined until it has been fetched. */
  degAt(droneId: number, timeS: number): number | undefined {
    const step = Math.max(0, Math.floor(timeS * PATHS.rateHz));
    const firstStep = step - (step % STEPS_PER_SPAN);
    const path = this.#span(droneId, firstStep);
    this.#span(droneId, firstStep + STEPS_PER_SPAN);
    return path?.[(step - firstStep) * PATHS.sampleSize + 3];
  }

  #span(droneId: number, firstStep: number): Float32Array | undefined {
    const key = `${droneId} ${firstStep}`;
    if (this.#spans.has(key)) return this.#spans.get(key);
    this.#spans.set(key, undefined);
    this.#pathsOf({ ids: Uint16Array.of(droneId), firstStep, steps: STEPS_PER_SPAN }).then(
      (path) => this.#spans.set(key, path),
      () => setTimeout(() => this.#spans.delete(key), RETRY_AFTER_MS),
    );
    return undefined;
  }
}
