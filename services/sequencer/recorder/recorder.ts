import { setTimeout as delay } from "node:timers/promises";
import { proxy } from "comlink";
import type { RecordingSource } from "#contract/api/show-schemas.ts";
import { caughtMessage } from "#contract/messages/general.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { nowMs } from "#core/time/clock.ts";
import type { SetupSummary } from "#formats/recording/setup/setup-log.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { LASTING_YOUNG_MIB, Thread } from "#runtime/threads/thread.ts";
import { storeFailed } from "../library/refusals.ts";
import { Backlog } from "./backlog.ts";
import { type CapturedEntry, capture } from "./capture.ts";
import { standingPreflight } from "./command-events.ts";
import type { PreRoll } from "./pre-roll.ts";
import { type ClockReading, RecordingClock } from "./recording-clock.ts";
import type { RecordingStats } from "./recording-stats.ts";
import { RigSender } from "./rig-sender.ts";
import type { SetupMonitor } from "./setup-monitor.ts";
import { type ComparedMark, SetupSender, type Writer } from "./setup-sender.ts";
import type { Entry, Outcome, WriterOptions } from "./write-session.ts";
import type { writerCalls } from "./writer-thread.ts";

/** State republishes an unchanged swarm within this time. */
const FIRST_FRAME_MS = HEARTBEAT_MS * 2;
const SILENT_AFTER_MS = HEARTBEAT_MS * 3;

/** Where a recording begins, if not with the next frame. */
export interface Beginning {
  /** The last clock reading of a recording that is resumed. */
  reading?: ClockReading | undefined;
  preRoll?: PreRoll | undefined;
}

/** One recording in progress. This thread only passes frames on; another encodes and writes them. */
export class Recorder {
  /** Resolves once the file exists, or rejects with a 507. */
  readonly started: Promise<RecordingStats>;
  /** Resolves once the file is closed, for whatever reason. */
  readonly ended: Promise<Outcome>;
  /** The local time of the recording's first frame with drones, which is its time 0. */
  firstFrameAtMs: number | undefined;
  onProgress: (stats: RecordingStats) => void = () => {};
  /** It continues a file that was interrupted. */
  readonly isResumed: boolean;
  readonly isAutomatic: boolean;
  /** Its entries and its plan marks come through a pre-roll. */
  readonly hasPreRoll: boolean;
  readonly clock: RecordingClock;
  readonly #bus: Bus;
  readonly #thread = new Thread<typeof writerCalls>(new URL("./writer-thread.js", import.meta.url), {
    youngGenerationMib: LASTING_YOUNG_MIB,
  });
  readonly #setup: SetupSender;
  readonly #rigs: RigSender;
  readonly #monitor: SetupMonitor;
  readonly #asked: Promise<unknown>;
  readonly #backlog = new Backlog((captured) => this.#write(captured));
  readonly #firstFrame: Promise<void>;
  readonly #preRollWritten: Promise<void> | undefined;
  readonly #unsubscribe: () => void;
  #lastFrameAtMs = Number.NEGATIVE_INFINITY;

  constructor(
    bus: Bus,
    monitor: SetupMonitor,
    source: RecordingSource,
    options: WriterOptions,
    { reading, preRoll }: Beginning = {},
  ) {
    this.#bus = bus;
    this.#monitor = monitor;
    this.isAutomatic = options.isAutomatic === true;
    this.hasPreRoll = preRoll !== undefined;
    // Progress comes by a port of its own, so it may arrive after the outcome.
    const onChunk = proxy((stats: RecordingStats) => this.onProgress(stats));
    this.started = this.#thread.call("open", options, onChunk).catch((error: unknown) => {
      throw storeFailed(options.path, error);
    });
    const writer: Writer = {
      write: (entry) => void this.#write(entry),
      attach: (part) => this.#thread.call("attach", part),
    };
    this.#setup = new SetupSender(bus, writer);
    this.#rigs = new RigSender(bus, writer);
    const preflight = options.resumed?.chunks.length
      ? undefined
      : standingPreflight(bus).then((events) => void this.#write({ kind: "events", events, atMs: 0, bytes: 0 }));
    this.#asked = Promise.all([monitor.ask(), preflight]);
    const firstNs = options.resumed?.chunks.at(0)?.messageStartTime;
    this.isResumed = firstNs !== undefined;
    const lastNs = options.resumed?.chunks.at(-1)?.messageEndTime;
    const resumedClock = lastNs === undefined ? undefined : RecordingClock.resumed(Number(lastNs) / 1e6, reading);
    this.clock = resumedClock ?? preRoll?.clock ?? new RecordingClock();
    let onFrame = (): void => {};
    this.#firstFrame = new Promise((resolve) => (onFrame = resolve));
    const take = (entry: CapturedEntry): void => {
      if (entry.kind === "frame") {
        const { frame } = entry;
        this.#lastFrameAtMs = nowMs();
        // Convert from log time to the local clock.
        if (firstNs !== undefined) this.firstFrameAtMs ??= nowMs() - (frame.atMs - Number(firstNs) / 1e6);
        else if (frame.ids.length > 0) this.firstFrameAtMs ??= nowMs();
        onFrame();
      }
      if (entry.kind === "terrain") this.#setup.setTerrain(entry.terrain);
      else if (entry.kind === "rig") this.#rigs.add(entry);
      else this.#backlog.offer(entry);
    };
    // Subscribe now: frames that arrive while the thread starts wait in its queue.
    const followed = preRoll?.follow(take, (mark) => this.addMark(mark));
    this.#unsubscribe = followed?.stop ?? capture(bus, monitor, source, this.clock, take);
    if (followed) {
      this.firstFrameAtMs = followed.firstFrameAtMs;
      for (const entry of followed.entries) if (entry.kind === "rig") this.#rigs.add(entry);
      this.#preRollWritten = this.#writeInTurn(followed.entries);
      this.#backlog.waitFor(this.#preRollWritten);
    }

    this.ended = this.#thread
      .call("ended")
      .catch((error: unknown) => ({ stats: undefined, failure: { isDiskFull: false, reason: caughtMessage(error) } }))
      .finally(() => {
        this.onProgress = () => {};
        this.#unsubscribe();
        void this.#setup.close();
        void this.#rigs.close();
        return this.#thread.stop();
      });
  }

  addMark(mark: ComparedMark): void {
    this.#setup.addMark(mark);
  }

  /** The flight's setup so far, including what is not written yet. Unset if the recording has just ended. */
  async setupSummary(): Promise<SetupSummary | undefined> {
    await this.#setup.marksSent();
    return this.#thread.call("setupSummary").catch(() => undefined);
  }

  /**
   * Waits for at least one frame, so that even a short recording holds a motionless swarm. With `isStageStopping`,
   * state is not probed, since it may be stopping too. `lack` says why the end of the flight is missing, if it is.
   */
  async stop(isStageStopping: boolean, lack?: CodedMessage): Promise<void> {
    const firstFrame = Promise.race([this.#firstFrame, delay(FIRST_FRAME_MS, undefined, { ref: false })]);
    const [isStateThere] = await Promise.all([isStageStopping || this.#isStateThere(), firstFrame, this.#asked]);
    const isCutShort = !isStateThere || nowMs() - this.#lastFrameAtMs > SILENT_AFTER_MS;
    this.#monitor.lighting.flush();
    this.#unsubscribe();
    this.#backlog.markDropped();
    await this.#preRollWritten;
    await Promise.all([this.#setup.close(), this.#rigs.close()]);
    this.#thread.call("finish", isCutShort ? recorderMessages.recordingEndedWithoutState() : lack).catch(() => {});
  }

  /** Takes no more frames, and writes those that it has. The file gets no ending. */
  async suspend(): Promise<void> {
    this.#unsubscribe();
    await this.#preRollWritten;
    await this.#thread.call("flush").catch(() => {});
  }

  /** One at a time: copying a whole pre-roll to the writer at once would double it, and hold up the show clock. */
  async #writeInTurn(entries: CapturedEntry[]): Promise<void> {
    for (let entry = entries.shift(); entry; entry = entries.shift()) {
      if (entry.kind === "terrain") this.#setup.setTerrain(entry.terrain);
      else if (entry.kind !== "rig") await this.#write(entry);
    }
  }

  /** Never rejects: `ended` reports a writer that has failed. */
  #write(entry: Entry): Promise<void> {
    return this.#thread.call("write", entry).catch(() => {});
  }

  /** Probes state. A motionless swarm gives only one frame a second, so frames alone would miss a recent crash. */
  async #isStateThere(): Promise<boolean> {
    const askedAtMs = nowMs();
    const asked = this.#bus.request(StateService.method.getStatus, {});
    return asked.then(
      () => true,
      () => this.#lastFrameAtMs > askedAtMs,
    );
  }
}
