import { signal } from "@preact/signals";
import { NO_DMX } from "#contract/stream/dmx-levels.ts";
import type { WorkerStage } from "./worker-stage.ts";

/** The desks' levels now. The gateway sends them only while something here watches. */
export class LiveDmx {
  /** Empty while nothing watches or there is no connection, so that old levels never pass for present ones. */
  readonly levels = signal(NO_DMX);
  readonly #stage: WorkerStage;
  #watchers = 0;

  constructor(stage: WorkerStage) {
    this.#stage = stage;
    stage.on("dmx", (levels) => {
      if (this.#watchers > 0) this.levels.value = levels;
    });
    stage.on("connection", (isOpen) => {
      if (!isOpen) this.levels.value = NO_DMX;
    });
  }

  /** Returns the function that ends the watch: `effect(() => (hasRig.value ? link.dmx.watch() : undefined))`. */
  watch(): () => void {
    if (++this.#watchers === 1) this.#stage.watchDmx(true);
    return () => {
      if (--this.#watchers > 0) return;
      this.#stage.watchDmx(false);
      this.levels.value = NO_DMX;
    };
  }
}
