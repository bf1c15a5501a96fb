import type { Timers } from "#core/time/pacer.ts";
import { PLAYBACK_RATE_HZ, type Playhead } from "#core/time/playhead.ts";
import type { Player, Poses } from "#model/swarm/player.ts";
import type { ShowClock } from "../clock/show-clock.ts";

const FRAME_MS = 1000 / PLAYBACK_RATE_HZ;
/** A paused frame is repeated this often, so that consumers do not time out. */
const STILL_MS = 250;
/** State forwards 60 frames a second at most, so a recording that plays faster than that skips some. */
const SHORTEST_GAP_MS = 1000 / 60;
/** A recorded frame that is overdue by less than this is still shown, not skipped. */
const CATCH_UP_MS = 100;

export interface PlayedFrame {
  poses: Poses;
  head: Playhead;
  isCut: boolean;
}

/** Samples one player at the show clock's time, frame after frame, until it is stopped. */
export class PlaybackLoop {
  readonly #player: Player;
  readonly #clock: ShowClock;
  readonly #timers: Timers;
  readonly #onFrame: (frame: PlayedFrame) => void;
  readonly #ended: Promise<void>;
  #isStopped = false;
  #isWoken = false;
  #endSleep: (() => void) | undefined;
  #last: { seeks: number; nudges: number; timeS: number; nextFrameS: number | undefined } | undefined;

  constructor(
    player: Player,
    clock: ShowClock,
    timers: Timers,
    onFrame: (frame: PlayedFrame) => void,
    onError: (error: unknown) => void,
  ) {
    this.#player = player;
    this.#clock = clock;
    this.#timers = timers;
    this.#onFrame = onFrame;
    this.#ended = this.#run().catch(onError);
  }

  /** Emits the next frame at once, after a command to the clock. */
  wake(): void {
    this.#isWoken = true;
    this.#endSleep?.();
  }

  /** Resolves when the player is no longer in use. */
  stop(): Promise<void> {
    this.#isStopped = true;
    this.wake();
    return this.#ended;
  }

  async #run(): Promise<void> {
    let dueMs = this.#timers.now();
    while (!this.#isStopped) {
      this.#isWoken = false;
      const { seeks, nudges } = this.#clock;
      const head = this.#clock.read();
      const isCut = seeks !== this.#last?.seeks || (head.timeS < this.#last.timeS && nudges === this.#last.nudges);
      const timeS = isCut ? head.timeS : this.#timeToShow(head);
      const poses = await this.#player.sample(timeS);
      if (this.#isStopped) return;
      this.#onFrame({ poses, head: { ...head, timeS }, isCut });

      const isPlaying = head.state === "playing";
      const nextFrameS = isPlaying ? await this.#player.frameBeside?.(timeS, 1) : undefined;
      this.#last = { seeks, nudges, timeS, nextFrameS };
      if (!isPlaying) dueMs = head.atMs + STILL_MS;
      else if (nextFrameS === undefined) dueMs = Math.max(Math.min(dueMs, head.atMs) + FRAME_MS, head.atMs);
      else dueMs = head.atMs + this.#gapMs(head, timeS, nextFrameS);
      await this.#sleepUntil(dueMs);
    }
  }

  /** Catches up on a recorded frame that jitter or a late timer would skip, at normal speed or slower. */
  #timeToShow({ timeS, rate }: Playhead): number {
    const owedS = this.#last?.nextFrameS;
    return owedS !== undefined && owedS <= timeS && rate <= 1 && (timeS - owedS) / rate < CATCH_UP_MS / 1000
      ? owedS
      : timeS;
  }

  #gapMs({ timeS, rate, loop }: Playhead, shownS: number, nextFrameS: number): number {
    const untilS = loop && shownS < loop.endS ? Math.min(nextFrameS, loop.endS) : nextFrameS;
    return Math.min(Math.max(((untilS - timeS) / rate) * 1000, SHORTEST_GAP_MS), STILL_MS);
  }

  /** Always yields to the event loop, even when overdue. */
  #sleepUntil(dueMs: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.#timers.after(this.#isWoken ? 0 : Math.ceil(dueMs - this.#timers.now()), resolve);
      this.#endSleep = () => {
        cancel();
        resolve();
      };
    });
  }
}
