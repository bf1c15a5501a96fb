import { batch, signal } from "@preact/signals";

/** A review's own playhead, in seconds of its recording. It is derived from timestamps, and never ticked. */
export class ReviewClock {
  readonly isPlaying = signal(false);
  readonly rate = signal(1);
  /** It grows while the recording does. Unset until it is known. */
  readonly durationS = signal<number | undefined>();
  readonly isGrowing = signal(false);
  /** Counts the jumps. */
  readonly seeks = signal(0);
  readonly #nowMs: () => number;
  #from = { timeS: 0, atMs: 0 };

  constructor(nowMs = () => performance.now()) {
    this.#nowMs = nowMs;
  }

  timeS(): number {
    const { timeS, atMs } = this.#from;
    const playedS = this.isPlaying.peek() ? ((this.#nowMs() - atMs) / 1000) * this.rate.peek() : 0;
    return Math.min(timeS + playedS, this.durationS.peek() ?? Number.POSITIVE_INFINITY);
  }

  get isAtEnd(): boolean {
    return this.timeS() === this.durationS.peek();
  }

  seek(timeS: number): void {
    if (Number.isNaN(timeS)) return;
    this.#restart(Math.max(0, timeS));
    this.seeks.value++;
  }

  /** From the start, if a finished recording is at its end. */
  play(): void {
    if (this.isAtEnd && !this.isGrowing.peek()) this.seek(0);
    this.#restart();
    this.isPlaying.value = true;
  }

  pause(): void {
    this.#restart();
    this.isPlaying.value = false;
  }

  toggle(): void {
    if (this.isPlaying.peek()) this.pause();
    else this.play();
  }

  setRate(rate: number): void {
    this.#restart();
    this.rate.value = rate;
  }

  /** A playhead that has waited at the end goes on from there, and skips nothing. */
  setDuration(durationS: number, isGrowing: boolean): void {
    this.#restart(Math.min(this.timeS(), durationS));
    batch(() => {
      this.durationS.value = durationS;
      this.isGrowing.value = isGrowing;
    });
  }

  #restart(timeS = this.timeS()): void {
    this.#from = { timeS, atMs: this.#nowMs() };
  }
}
