import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { RecordingSource } from "#contract/api/recording-schemas.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import type { SetupSummary } from "#formats/recording/setup/setup-log.ts";
import { IngestReportSchema, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { Backlog } from "./backlog.ts";
import type { ContextMonitor } from "./context-monitor.ts";
import { type ComparedMark, ContextSender } from "./context-sender.ts";
import { captureFrames } from "./frame-capture.ts";
import { OUTAGE_TICK_MS, OutageDetector } from "./outage-detector.ts";
import { type ClockReading, RecordingClock } from "./recording-clock.ts";
import type { RecordingStats } from "./recording-stats.ts";
import { WriterLink } from "./writer-link.ts";
import type { WriteFailure, WriterAnswer, WriterSetup } from "./writer-thread.ts";

/** State republishes an unchanged swarm within this time. */
const FIRST_FRAME_MS = HEARTBEAT_MS * 2;
const SILENT_AFTER_MS = HEARTBEAT_MS * 3;

export interface Outcome {
  /** Unset if the thread crashed, which leaves the file unfinished. */
  stats: RecordingStats | undefined;
  failure: WriteFailure | undefined;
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
  readonly clock: RecordingClock;
  readonly #bus: Bus;
  readonly #writer: WriterLink;
  readonly #context: ContextSender;
  readonly #asked: Promise<void>;
  readonly #backlog = new Backlog((captured) => this.#writer.order(captured));
  readonly #firstFrame: Promise<void>;
  readonly #unfollow: () => void;
  #stopCapture: () => void = () => {};
  #lastFrameAtMs = Number.NEGATIVE_INFINITY;

  /** `reading` is the last clock reading of a recording that is resumed. */
  constructor(bus: Bus, monitor: ContextMonitor, source: RecordingSource, setup: WriterSetup, reading?: ClockReading) {
    const thread = new Worker(new URL("./writer-thread.js", import.meta.url), { workerData: setup });
    this.#bus = bus;
    this.#writer = new WriterLink(thread);
    this.#context = new ContextSender(bus, this.#writer);
    const outages = new OutageDetector(monitor.kernelDrops, (gap) => this.#backlog.offer({ kind: "gap", gap }));
    const ticker = setInterval(() => outages.tick(), OUTAGE_TICK_MS).unref();
    const stops = [
      () => clearInterval(ticker),
      bus.subscribe(IngestReportSchema, (report) => outages.hearIngest(report)),
      monitor.follow(source, (change) => {
        if (change.kind === "status") outages.hearStatus(change.status);
        if (change.kind === "terrain") this.#context.setTerrain(change.terrain);
        else this.#writer.order(change);
      }),
    ];
    this.#unfollow = () => {
      for (const stop of stops.splice(0)) stop();
    };
    this.#asked = monitor.ask();
    const firstNs = setup.resumed?.chunks.at(0)?.messageStartTime;
    this.isResumed = firstNs !== undefined;
    const lastNs = setup.resumed?.chunks.at(-1)?.messageEndTime;
    this.clock = lastNs === undefined ? new RecordingClock() : RecordingClock.resumed(Number(lastNs) / 1e6, reading);
    let followsGap = false;
    // Subscribe now: frames that arrive while the thread starts wait in its queue.
    this.#firstFrame = new Promise((heard) => {
      this.#stopCapture = captureFrames(
        bus,
        source,
        (captured) => {
          if (captured.kind === "frame") {
            outages.hearFrame(
              { atMs: captured.frame.atMs, isLive: captured.isLive, connections: monitor.connections },
              followsGap,
            );
          }
          followsGap = captured.kind === "gap";
          this.#backlog.offer(captured);
          if (captured.kind !== "frame") return;
          this.#lastFrameAtMs = nowMs();
          // Convert from log time to the local clock.
          if (firstNs !== undefined) this.firstFrameAtMs ??= nowMs() - (captured.frame.atMs - Number(firstNs) / 1e6);
          else if (captured.frame.ids.length > 0) this.firstFrameAtMs ??= nowMs();
          heard();
        },
        this.clock,
      );
    });

    this.ended = new Promise<Outcome>((resolve) => {
      thread.on("error", (error: Error) => {
        resolve({ stats: undefined, failure: { isDiskFull: false, reason: error.message } });
      });
      thread.on("message", (answer: WriterAnswer) => {
        if (answer.kind === "taken") this.#backlog.taken();
        else if (answer.kind === "written") this.onProgress(answer.stats);
        else if (answer.kind === "ended") resolve(answer);
      });
    }).finally(() => {
      this.#stopCapture();
      this.#unfollow();
      void this.#context.close();
      return thread.terminate();
    });

    this.started = new Promise((resolve, reject) => {
      thread.once("message", (answer: WriterAnswer) => answer.kind === "written" && resolve(answer.stats));
      thread.once("error", (error: NodeJS.ErrnoException) => {
        const params = { file: setup.path, reason: error.code ?? error.message };
        reject(new RequestFailure(507, runtimeMessages.storeFailed(params)));
      });
    });
  }

  addMark(mark: ComparedMark): void {
    this.#context.addMark(mark);
  }

  /** The context so far, including what is not written yet. Unset if the recording has just ended. */
  async outline(): Promise<SetupSummary | undefined> {
    await this.#context.marksSent();
    return this.#writer.outline().catch(() => undefined);
  }

  /**
   * Waits for at least one frame, so that even a short recording holds a motionless swarm. With `isStageStopping`,
   * state is not probed, since it may be stopping too.
   */
  async stop(isStageStopping: boolean): Promise<void> {
    const firstFrame = Promise.race([this.#firstFrame, delay(FIRST_FRAME_MS, undefined, { ref: false })]);
    const [isStateThere] = await Promise.all([isStageStopping || this.#isStateThere(), firstFrame, this.#asked]);
    const isCutShort = !isStateThere || nowMs() - this.#lastFrameAtMs > SILENT_AFTER_MS;
    this.#stopCapture();
    this.#unfollow();
    this.#backlog.markDropped();
    await this.#context.close();
    this.#writer.order({ kind: "finish", isCutShort });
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
