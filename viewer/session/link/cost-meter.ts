/** Totals since the page opened, except `drawCalls`. */
export interface Cost {
  renderedFrames: number;
  dataFrames: number;
  /** Spent on stream messages, updating attributes, the camera and the render call. */
  mainThreadMs: number;
  /** In the last rendered frame, scenery included. */
  drawCalls: number;
}

export class CostMeter {
  readonly #cost: Cost = { renderedFrames: 0, dataFrames: 0, mainThreadMs: 0, drawCalls: 0 };

  spend(durationMs: number): void {
    this.#cost.mainThreadMs += durationMs;
  }

  time(work: () => void): void {
    const startMs = performance.now();
    work();
    this.spend(performance.now() - startMs);
  }

  countDataFrames(count: number): void {
    this.#cost.dataFrames += count;
  }

  countRenderedFrame(drawCalls: number): void {
    this.#cost.renderedFrames++;
    this.#cost.drawCalls = drawCalls;
  }

  read(): Cost {
    return { ...this.#cost };
  }
}
