import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { caughtMessage } from "#contract/messages/general.ts";
import { columnOf } from "#core/drones/columns.ts";
import { swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mode, RelayedDronesSchema, type SwarmFrame, SwarmFrameSchema } from "#proto";
import { formatTarget } from "#runtime/network/udp-target.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { OwnMark } from "../network/relay-marks.ts";
import { portsOf } from "../network/sockets.ts";
import type { Snapshot } from "./change-tracker.ts";
import type { OutputHealth, outputCalls } from "./output-thread.ts";

const HEALTH_INTERVAL_MS = 250;

type Context = Pick<ServiceContext, "bus" | "log" | "problems">;
type OutputThread = Thread<typeof outputCalls>;

/** Re-sends the swarm as LDLink, from a thread of its own. While it is off there is no thread and no subscription. */
export class Output {
  readonly #context: Context;
  readonly #ownMark: OwnMark;
  #thread: OutputThread | undefined;
  #cleanUps: Array<() => void> = [];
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
    const thread = this.#thread;
    this.#targetNames = outputs.map(formatTarget).join(", ");
    thread.call("setTargets", outputs, portsOf(settings), nowMs()).catch((error) => this.#fail(thread, error));
  }

  async stop(): Promise<void> {
    const thread = this.#thread;
    this.#thread = this.#waiting = undefined;
    this.#isThreadBusy = false;
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
    this.#report({ failures: [], relayedDrones: 0 });
    await thread?.stop();
  }

  #start(): OutputThread {
    const { bus } = this.#context;
    const onCrash = (error: unknown): void => this.#fail(thread, error);
    const thread: OutputThread = new Thread(new URL("./output-thread.js", import.meta.url), { onCrash });
    const timer = setInterval(() => {
      thread.call("health", nowMs() - TIMEOUTS_MS.problemClears).then((health) => this.#report(health), onCrash);
    }, HEALTH_INTERVAL_MS);
    this.#cleanUps = [
      () => clearInterval(timer),
      bus.subscribeLatest(SwarmFrameSchema, (frame) => this.#offer(thread, frame)),
      bus.subscribe(RelayedDronesSchema, ({ ids, sender }) => {
        this.#latestRelay = sender;
        thread.call("markRelayed", columnOf(Uint16Array, ids), nowMs()).catch(onCrash);
      }),
    ];
    return thread;
  }

  #offer(thread: OutputThread, frame: SwarmFrame): void {
    // The demo never shares the stage with real data.
    if (frame.feeds.some(({ mode }) => mode === Mode.DEMO)) return;
    this.#waiting = { ...swarmColumnsOf(frame), sentAtMs: frame.sentAtMs, receivedAtMs: nowMs() };
    if (!this.#isThreadBusy) this.#sendWaiting(thread).catch((error) => this.#fail(thread, error));
  }

  async #sendWaiting(thread: OutputThread): Promise<void> {
    this.#isThreadBusy = true;
    for (let swarm = this.#waiting; swarm; swarm = this.#waiting) {
      this.#waiting = undefined;
      await thread.call("send", swarm, this.#ownMark.use(nowMs()));
    }
    this.#isThreadBusy = false;
  }

  #report({ failures, relayedDrones }: OutputHealth): void {
    const { problems } = this.#context;
    const first = failures.at(0);
    problems.report("outputFailed", first && { count: failures.length, params: first });
    problems.report("outputLoopAvoided", { count: relayedDrones, params: { sender: this.#latestRelay } });
  }

  /** Calls to a thread that was stopped reject too, and that is no failure. */
  #fail(thread: OutputThread, error: unknown): void {
    if (thread !== this.#thread) return;
    const { log, problems } = this.#context;
    log.error({ err: error }, "The output has failed. Turn it off and on to start it again.");
    void this.stop();
    problems.report("outputFailed", { count: 1, params: { target: this.#targetNames, reason: caughtMessage(error) } });
  }
}
