import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Bus } from "../../../lib/bus/bus.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { describeProblem } from "../../../lib/problems/catalog.ts";
import type { RecordingSource } from "../../../lib/recording/request.ts";
import { HEARTBEAT_MS } from "../../../lib/service/peers.ts";
import { nowMs } from "../../../lib/time/clock.ts";
import { Backlog } from "./backlog.ts";
import type { Facts } from "./facts.ts";
import { tapStage } from "./tap.ts";
import type { WriteFailure, WriterAnswer, WriterOrder, WriterSetup } from "./writer-thread.ts";

/** State repeats a swarm that stands still within this time. */
const FIRST_FRAME_MS = HEARTBEAT_MS * 2;

export interface Outcome {
  /** Unset if the thread died, and left the file as a crash does. */
  facts: Facts | undefined;
  failure: WriteFailure | undefined;
}

/** One recording in progress. This thread only passes frames on; another encodes and writes them. */
export class Recorder {
  /** Resolves once the file exists, or rejects with a 507. */
  readonly started: Promise<Facts>;
  /** Resolves once the file is closed, for whatever reason. */
  readonly ended: Promise<Outcome>;
  /** When the recording's time 0 was, which is its first frame with drones. */
  firstFrameAtMs: number | undefined;
  onProgress: (facts: Facts) => void = () => {};
  readonly #thread: Worker;
  readonly #backlog = new Backlog((tapped) => this.#order(tapped));
  readonly #firstFrame: Promise<void>;
  #untap: () => void = () => {};

  constructor(bus: Bus, source: RecordingSource, setup: WriterSetup) {
    const thread = new Worker(new URL("./writer-thread.js", import.meta.url), { workerData: setup });
    this.#thread = thread;
    const firstNs = setup.resumed?.chunks.at(0)?.messageStartTime;
    // At once: what arrives while the thread is starting waits in its queue.
    this.#firstFrame = new Promise((heard) => {
      this.#untap = tapStage(bus, source, (tapped) => {
        this.#backlog.offer(tapped);
        if (tapped.kind !== "frame") return;
        // The file's times are on state's clock, which may be another machine's.
        if (firstNs !== undefined) this.firstFrameAtMs ??= nowMs() - (tapped.frame.atMs - Number(firstNs) / 1e6);
        else if (tapped.frame.ids.length > 0) this.firstFrameAtMs ??= nowMs();
        heard();
      });
    });

    this.ended = new Promise<Outcome>((resolve) => {
      thread.on("error", (error: Error) => {
        resolve({ facts: undefined, failure: { isDiskFull: false, reason: error.message } });
      });
      thread.on("message", (answer: WriterAnswer) => {
        if (answer.kind === "taken") this.#backlog.taken();
        else if (answer.kind === "written") this.onProgress(answer.facts);
        else resolve(answer);
      });
    }).finally(() => {
      this.#untap();
      return thread.terminate();
    });

    this.started = new Promise((resolve, reject) => {
      thread.once("message", (answer: WriterAnswer) => answer.kind === "written" && resolve(answer.facts));
      thread.once("error", (error: NodeJS.ErrnoException) => {
        const params = { file: setup.path, reason: error.code ?? error.message };
        reject(new RequestFailure(507, describeProblem({ code: "storeFailed", count: 1, params }, "en")));
      });
    });
  }

  /** However short the recording, it waits for one frame, so that a swarm that stands still is in it. */
  async stop(): Promise<void> {
    await Promise.race([this.#firstFrame, delay(FIRST_FRAME_MS, undefined, { ref: false })]);
    this.#untap();
    this.#backlog.markDropped();
    this.#order({ kind: "finish" });
  }

  #order(order: WriterOrder): void {
    this.#thread.postMessage(order);
  }
}
