import { batch, signal } from "@preact/signals";

const SHORTEST_SPAN_S = 0.25;
/** An empty show still needs room for its first keys. */
const EMPTY_SPAN_S = 30;
/** Room after the show's end, as a share of its length, in which it can be made longer. */
const FIT_MARGIN = 0.05;
/** How far the axis may extend, as a multiple of the show's length. */
const REACH = 4;

/**
 * The stretch of show time that the ruler and everything under it draw. Each of them leaves `--timeline-gutter`
 * free on the left for labels, and `widthPx` is what remains.
 */
export class TimeAxis {
  readonly startS = signal(0);
  readonly endS = signal(EMPTY_SPAN_S);
  #durationS = 0;

  get spanS(): number {
    return this.endS.value - this.startS.value;
  }

  xOf(timeS: number, widthPx: number): number {
    return ((timeS - this.startS.value) / this.spanS) * widthPx;
  }

  timeOf(xPx: number, widthPx: number): number {
    return this.startS.value + (xPx / widthPx) * this.spanS;
  }

  /** Sets how far the view may go, without moving it. */
  setDuration(durationS: number): void {
    this.#durationS = durationS;
  }

  /** Shows the whole show. */
  fit(): void {
    this.#show(0, this.#durationS > 0 ? this.#durationS * (1 + FIT_MARGIN) : EMPTY_SPAN_S);
  }

  frame(startS: number, endS: number): void {
    this.#show(startS, endS - Math.max(0, startS));
  }

  /** A factor above 1 zooms in. `aboutS` stays where it is. */
  zoom(factor: number, aboutS: number): void {
    const spanS = this.#allowedSpanS(this.spanS / factor);
    this.#show(aboutS - this.xOf(aboutS, spanS), spanS);
  }

  pan(byS: number): void {
    this.#show(this.startS.value + byS, this.spanS);
  }

  /** Scrolls to the time, if it is out of view. */
  reveal(timeS: number): void {
    if (timeS < this.startS.value || timeS > this.endS.value) this.#show(timeS - this.spanS * FIT_MARGIN, this.spanS);
  }

  get #reachS(): number {
    return Math.max(this.#durationS, EMPTY_SPAN_S) * REACH;
  }

  #allowedSpanS(spanS: number): number {
    return Math.min(Math.max(spanS, SHORTEST_SPAN_S), this.#reachS);
  }

  #show(wantedStartS: number, wantedSpanS: number): void {
    const spanS = this.#allowedSpanS(wantedSpanS);
    const startS = Math.max(0, Math.min(wantedStartS, this.#reachS - spanS));
    batch(() => {
      this.startS.value = startS;
      this.endS.value = startS + spanS;
    });
  }
}
