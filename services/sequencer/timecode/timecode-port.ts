import { hostname } from "node:os";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { ArtTimecodeHeardSchema, DmxService } from "#proto";
import { type Origin, type PortFailure, type PortSettings, placeOf, UdpPort } from "#runtime/network/udp-port.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { RelayedTimecode } from "./relayed-timecode.ts";

/** Below the heartbeat, at which it is asked again. */
const ASK_TIMEOUT_MS = 700;

type Context = Pick<ServiceContext, "bus" | "options" | "peers">;

/**
 * Where Art-Net timecode comes in. Only one socket gets a unicast packet, so while an ingest takes DMX on the same port,
 * that ingest listens for both and passes timecode on. Its calls mean what `UdpPort`'s do, and must not overlap.
 */
export class TimecodePort {
  readonly #context: Context;
  readonly #own: UdpPort;
  #isEnabled = false;
  #portAtIngest: number | undefined;

  constructor(context: Context, onDatagram: (datagram: Uint8Array, origin: Origin) => void) {
    this.#context = context;
    // Shared, since all Art-Net programs on a machine bind the same port.
    this.#own = new UdpPort("timecode", onDatagram, { isShared: true });
    const relayed = new RelayedTimecode();
    context.bus.subscribe(ArtTimecodeHeardSchema, (heard) => {
      const { datagram, address, port } = heard;
      if (this.#isEnabled && !relayed.isCopy(heard, nowMs())) onDatagram(datagram, { address, port });
    });
  }

  get number(): number | undefined {
    return this.#portAtIngest ?? this.#own.number;
  }

  get failure(): PortFailure | undefined {
    return this.#own.failure;
  }

  /** While it is enabled, call it once a second, or ingest stops listening. */
  async keepAt(settings: PortSettings): Promise<void> {
    const concernsIngest = this.#isEnabled || settings.enabled;
    this.#isEnabled = settings.enabled;
    this.#portAtIngest = concernsIngest ? await this.#askIngests(settings) : undefined;
    await this.#own.keepAt({ ...settings, enabled: settings.enabled && this.#portAtIngest === undefined });
  }

  async change(from: PortSettings, to: PortSettings): Promise<void> {
    if (placeOf(from) === placeOf(to)) return;
    await this.keepAt(to);
    if (this.failure) throw new RequestFailure(409, this.failure.reason);
  }

  retake(): void {
    this.#own.retake();
  }

  close(): Promise<void> {
    return this.#own.close();
  }

  /** The port on which one of them listens. One that does not answer does not. */
  async #askIngests({ enabled, bind, port }: PortSettings): Promise<number | undefined> {
    const { bus, options, peers } = this.#context;
    const request = { enabled, bind, port, machine: options.timecodeListener === "ingest" ? undefined : hostname() };
    const asked = peers
      .list()
      .filter(({ name }) => name === "ingest")
      .map(({ instance }) =>
        bus.request(DmxService.method.shareTimecodePort, request, { instance, timeoutMs: ASK_TIMEOUT_MS }),
      );
    const answers = await Promise.allSettled(asked);
    return answers.flatMap((answer) => (answer.status === "fulfilled" ? (answer.value.port ?? []) : [])).at(0);
  }
}
