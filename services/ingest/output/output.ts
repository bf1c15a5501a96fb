import { Worker } from "node:worker_threads";
import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { columnOf } from "#core/drones/columns.ts";
import { swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mode, RelayedDronesSchema, type SwarmFrame, SwarmFrameSchema } from "#proto";
import { formatTarget } from "#runtime/network/udp-target.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { OwnMark } from "../network/relay-marks.ts";
import { portsOf } from "../network/sockets.ts";
import type { Snapshot } from "./change-tracker.ts";
import type { OutputAnswer, OutputOrder } from "./output-thread.ts";

type Context = Pick<ServiceContext, "bus" | "log" | "problems">;

/** Re-sends the swarm as LDLink, from a thread of its own. While it is off there is no thread and no subscription. */
export class Output {
  readonly #context: Context;
  readonly #ownMark: OwnMark;
  #thread: Worker | undefined;
  #subscriptions: Array<() => void> = [];
  /** The thread is handed one snapshot at a time, so none can queue up. */
  #isThreadBusy = false;
  #waiting: Snapshot | undefined;
  #targetNames = "";
  #latestRelay = "";

  constructor(context: Context, ownMark: OwnMark) {
    this.#context = context;
    this.#ownMark = ownMark;
  }

  configure(settings: ReceiverSettings): void {
    const { enableOutput, outputs } = settings;
    if (!enableOutput || outputs.length === 0) {
      void this.stop();
      return;
    }
    this.#thread ??= this.#start();
    this.#targetNames = outputs.map(formatTarget).join(", ");
    this.#order({ kind: "aim", targets: outputs, ownPorts: portsOf(settings), atMs: nowMs() });
  }

  async stop(): Promise<void> {
    const thread = this.#thread;
    this.#thread = this.#waiting = undefined;
    this.#isThreadBusy = false;
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.#hear({ kind: "health", failures: [], relayedDrones: 0 });
    await thread?.removeAllListeners("message").terminate();
  }

  #start(): Worker {
    const { bus, log, problems } = this.#context;
    this.#subscriptions = [
      bus.subscribeLatest(SwarmFrameSchema, (frame) => this.#offer(frame)),
      bus.subscribe(RelayedDronesSchema, ({ ids, sender }) => {
        this.#latestRelay = sender;
        this.#order({ kind: "relayed", ids: columnOf(Uint16Array, ids), atMs: nowMs() });
      }),
    ];
    const thread = new Worker(new URL("./output-thread.js", import.meta.url));
    thread.on("message", (answer: OutputAnswer) => this.#hear(answer));
    thread.on("error", (error) => {
      log.error({ err: error }, "The output has failed. Turn it off and on to start it again.");
      void this.stop();
      problems.report("outputFailed", { count: 1, params: { target: this.#targetNames, reason: String(error) } });
    });
    return thread;
  }

  #offer(frame: SwarmFrame): void {
    // The demo never shares the stage with real data.
    if (frame.feeds.some(({ mode }) => mode === Mode.DEMO)) return;
    this.#waiting = { ...swarmColumnsOf(frame), sentAtMs: frame.sentAtMs, receivedAtMs: nowMs() };
    this.#handOver();
  }

  #handOver(): void {
    if (this.#isThreadBusy || !this.#waiting) return;
    this.#order({ kind: "send", swarm: this.#waiting, mark: this.#ownMark.use(nowMs()) });
    this.#waiting = undefined;
    this.#isThreadBusy = true;
  }

  #hear(answer: OutputAnswer): void {
    if (answer.kind === "taken") {
      this.#isThreadBusy = false;
      this.#handOver();
      return;
    }
    const { problems } = this.#context;
    const first = answer.failures.at(0);
    problems.report("outputFailed", first && { count: answer.failures.length, params: first });
    problems.report("outputLoopAvoided", { count: answer.relayedDrones, params: { sender: this.#latestRelay } });
  }

  #order(order: OutputOrder): void {
    this.#thread?.postMessage(order);
  }
}
