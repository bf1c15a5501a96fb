import { isDeepStrictEqual } from "node:util";
import { caughtMessage } from "#contract/messages/general.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { Playhead } from "#core/time/playhead.ts";
import { inverseOf, type Motion } from "#model/shows/placement.ts";
import type { SwarmFrame } from "#proto";
import { subscribeToLiveFrames } from "#runtime/backend/live-frames.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { Transport } from "../transport/transport.ts";
import { type Arming, armingOf, type Take, withTake } from "./take.ts";
import { LONGEST_SILENCE_MS, TakeCapture } from "./take-capture.ts";

const STORE_EVERY_MS = 3000;

/** Records live drones into the loaded show's armed sections while the clock runs. */
export class Takes {
  readonly #context: ServiceContext;
  readonly #transport: Transport;
  readonly #curves: CurveStore;
  readonly #storing = new Mutex();
  /** The takes that are not in their shows yet, in order. Those that cannot be written wait for the next try. */
  #unstored: Array<{ showId: string; take: Take; arming: Arming }> = [];
  #showId: string | undefined;
  /** Set while that show has recording sections. Only then is the live swarm listened to. */
  #armed: { showId: string; arming: Arming; unsubscribe: () => void } | undefined;
  #capture: TakeCapture | undefined;
  /** The show's placement when the capture began. */
  #motion: Motion | undefined;
  #latest: { frame: SwarmFrame; atMs: number } | undefined;
  /** The clock at the last check. */
  #seen: { head: Playhead; seeks: number };

  constructor(context: ServiceContext, transport: Transport, curves: CurveStore) {
    this.#context = context;
    this.#transport = transport;
    this.#curves = curves;
    this.#seen = { head: transport.clock.read(), seeks: transport.clock.seeks };
    transport.onChange(() => this.#onTransport());
    curves.onChange((id) => id === this.#showId && void this.#readArming());
    context.every(STORE_EVERY_MS, () => {
      this.#cut();
      void this.#flush();
    });
  }

  /** Stores the capture under way. */
  async close(): Promise<void> {
    this.#showId = undefined;
    this.#disarm();
    await this.#flush();
  }

  #onTransport(): void {
    if (this.#transport.showId !== this.#showId) {
      this.#showId = this.#transport.showId;
      this.#disarm();
      void this.#readArming();
    }
    this.#followClock();
  }

  async #readArming(): Promise<void> {
    const showId = this.#showId;
    if (showId === undefined || !this.#curves.summary(showId)) return;
    // The transport reads the same show, and reports it if that fails.
    const show = await this.#curves.showOf(showId).catch(() => undefined);
    if (!show || showId !== this.#showId) return;
    const arming = armingOf(show);
    if (isDeepStrictEqual(arming, this.#armed?.arming)) return;
    this.#disarm();
    if (arming.size === 0) return;
    const unsubscribe = subscribeToLiveFrames(this.#context.bus, (frame) => this.#onFrame(frame));
    this.#armed = { showId, arming, unsubscribe };
  }

  #disarm(): void {
    this.#endCapture();
    this.#armed?.unsubscribe();
    this.#armed = undefined;
    this.#latest = undefined;
  }

  #onFrame(frame: SwarmFrame): void {
    const { timeS } = this.#followClock();
    this.#latest = { frame, atMs: nowMs() };
    this.#capture?.add(frame, Math.floor(timeS * 1000) / 1000);
  }

  /** Ends the capture if the clock has stopped or jumped, and begins one if it runs. */
  #followClock(): Playhead {
    const { clock } = this.#transport;
    const before = this.#seen;
    const head = clock.read();
    this.#seen = { head, seeks: clock.seeks };
    const hasSought = clock.seeks !== before.seeks;
    const hasWrapped = !hasSought && head.timeS < before.head.timeS;
    const motion = this.#armed && this.#curves.motionOf(this.#armed.showId);
    if (head.state !== "playing" || hasSought || hasWrapped || !isDeepStrictEqual(motion, this.#motion))
      this.#endCapture();
    if (head.state !== "playing" || this.#capture || !this.#armed || !motion) return head;

    this.#motion = motion;
    this.#capture = new TakeCapture(Uint16Array.from(this.#armed.arming.keys()), inverseOf(motion));
    // Start at the clock's own starting time, so that an old key exactly there is replaced too.
    let startS = Math.floor(head.timeS * 100) / 100;
    if (hasWrapped) startS = head.loop?.startS ?? startS;
    else if (!hasSought && before.head.state !== "playing") startS = before.head.timeS;
    if (this.#latest && nowMs() - this.#latest.atMs < LONGEST_SILENCE_MS) this.#capture.add(this.#latest.frame, startS);
    return head;
  }

  #endCapture(): void {
    this.#cut();
    this.#capture = undefined;
  }

  #cut(): void {
    const take = this.#capture?.cut();
    if (!take || !this.#armed) return;
    this.#unstored.push({ showId: this.#armed.showId, take, arming: this.#armed.arming });
    void this.#flush();
  }

  /** Never rejects: a failure raises a problem. */
  #flush(): Promise<void> {
    return this.#storing.run(async () => {
      try {
        for (const showId of new Set(this.#unstored.map(({ showId }) => showId))) await this.#store(showId);
        this.#context.problems.report("takeNotSaved", undefined);
      } catch (error) {
        this.#context.problems.report("takeNotSaved", { count: 1, params: { reason: caughtMessage(error) } });
      }
    });
  }

  async #store(showId: string): Promise<void> {
    const due = this.#unstored.filter((unstored) => unstored.showId === showId);
    if (this.#curves.summary(showId)) {
      await this.#curves.storeTake(showId, (before) =>
        due.reduce((show, { take, arming }) => withTake(show, take, arming), before),
      );
    }
    this.#unstored = this.#unstored.filter((unstored) => !due.includes(unstored));
  }
}
