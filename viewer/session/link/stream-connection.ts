import { type Remote, transfer, wrap } from "comlink";
import type { Layer, StationLabel } from "#client/index.ts";
import type { FrameRequest, StreamUpdate } from "./stream-messages.ts";
import type { Connect, StreamCalls } from "./stream-worker.ts";
// Inline, because a worker that the gateway was not there to serve would never connect.
import StreamWorker from "./stream-worker.ts?worker&inline";

/** The worker reports once a second. Checks are counted, not time, so that a machine's sleep is no failure. */
const SILENCE = { checkMs: 1000, mostChecks: 10 };

export interface StreamAddress {
  gatewayUrl: string;
  station: StationLabel;
  layer: Layer;
}

interface Listener {
  onUpdate(event: MessageEvent<StreamUpdate>): void;
  /** Called once. The worker has been ended, since its state can no longer be trusted. */
  onFailure(cause: unknown): void;
}

/** One run of the stream's worker, until it throws or falls silent. */
export class StreamConnection {
  readonly #worker = new StreamWorker({ name: "stream" });
  readonly #calls: Remote<StreamCalls>;
  readonly #framePort: MessagePort;
  readonly #listener: Listener;
  readonly #watchdog: ReturnType<typeof setInterval>;
  #silentChecks = 0;
  #hasFailed = false;

  constructor({ gatewayUrl, station, layer }: StreamAddress, listener: Listener) {
    this.#listener = listener;
    const [calls, frames] = [new MessageChannel(), new MessageChannel()];
    const handOver = (port: MessagePort): MessagePort => transfer(port, [port]);
    wrap<Connect>(this.#worker)(gatewayUrl, station, layer, handOver(calls.port2), handOver(frames.port2)).catch(
      this.#fail,
    );
    this.#calls = wrap(calls.port1);
    this.#framePort = frames.port1;
    this.#framePort.onmessage = (event: MessageEvent<StreamUpdate>) => {
      this.#silentChecks = 0;
      listener.onUpdate(event);
    };
    // The lost message may have held a buffer, or a notice that is not sent twice.
    this.#framePort.onmessageerror = () => this.#fail("A message could not be unpacked.");
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message);
    };
    this.#watchdog = setInterval(() => {
      if (++this.#silentChecks > SILENCE.mostChecks) this.#fail("It fell silent.");
    }, SILENCE.checkMs);
  }

  call(work: (calls: Remote<StreamCalls>) => Promise<unknown>): void {
    if (!this.#hasFailed) work(this.#calls).catch(this.#fail);
  }

  ask(request: FrameRequest): void {
    this.#framePort.postMessage(request, request.buffers);
  }

  readonly #fail = (cause: unknown): void => {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    clearInterval(this.#watchdog);
    this.#framePort.onmessage = null;
    this.#framePort.close();
    this.#worker.terminate();
    this.#listener.onFailure(cause);
  };
}
