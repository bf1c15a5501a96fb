import type { Socket } from "node:dgram";
import { once } from "node:events";
import { codeOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { listenFailure } from "./listen-error.ts";
import { UdpBinder } from "./udp-binder.ts";

export interface Origin {
  address: string;
  port: number;
}

export interface PortSettings {
  enabled: boolean;
  bind: string;
  /** 0 picks a free one. */
  port: number;
}

export interface PortFailure {
  /** The cause and the remedy. */
  reason: CodedMessage;
  isInUse: boolean;
}

export function nameOf({ address, port }: Origin): string {
  return address.includes(":") ? `[${address}]:${port}` : `${address}:${port}`;
}

/** A UDP port that is opened, moved and closed by a setting. Its calls must not overlap. */
export class UdpPort {
  /** Why it is not open where it was last told to be. */
  failure: PortFailure | undefined;
  readonly #setting: string;
  readonly #onDatagram: (datagram: Uint8Array, origin: Origin) => void;
  readonly #isShared: boolean;
  #open: { socket: Socket; place: string } | undefined;
  readonly #binder = new UdpBinder();

  /** `setting` is the name under which the user finds its `port` and `bind`. Other programs may bind a shared port too. */
  constructor(setting: string, onDatagram: (datagram: Uint8Array, origin: Origin) => void, { isShared = false } = {}) {
    this.#isShared = isShared;
    this.#setting = setting;
    this.#onDatagram = onDatagram;
  }

  /** Unset while it is closed. */
  get number(): number | undefined {
    return this.#open?.socket.address().port;
  }

  /** Unset while it is closed. */
  get socket(): Socket | undefined {
    return this.#open?.socket;
  }

  /** Never rejects: see `failure`. Call it again to try again; a port that was in use is left alone until `retake`. */
  async keepAt(settings: PortSettings): Promise<void> {
    const place = placeOf(settings);
    this.#binder.forget(({ host, port }) => placeOf({ enabled: true, bind: host, port }) !== place);
    if (place !== this.#open?.place) await this.close();
    this.failure = settings.enabled && !this.#open ? await this.#listen(settings) : undefined;
  }

  /** Lets the next `keepAt` try a port that was in use. */
  retake(): void {
    this.#binder.forget();
  }

  /** Throws a 409 if the settings name a new place that cannot be had. `keepAt` then goes back. */
  async change(from: PortSettings, to: PortSettings, isTolerated = (_: PortFailure): boolean => false): Promise<void> {
    if (placeOf(from) === placeOf(to)) return;
    await this.keepAt(to);
    if (this.failure && !isTolerated(this.failure)) throw new RequestFailure(409, this.failure.reason);
  }

  async close(): Promise<void> {
    const socket = this.#open?.socket;
    this.#open = undefined;
    if (socket) await once(socket.close(), "close");
  }

  async #listen(settings: PortSettings): Promise<PortFailure | undefined> {
    const { bind, port } = settings;
    try {
      const socket = await this.#binder.bind({ host: bind, port }, { isShared: this.#isShared });
      // An error means one datagram lost, which UDP allows anyway.
      socket.on("message", this.#onDatagram).on("error", () => {});
      this.#open = { socket, place: placeOf(settings) };
      return undefined;
    } catch (error) {
      const remedies = { portFlag: `the ${this.#setting} port setting`, hostFlag: `the ${this.#setting} bind setting` };
      const reason = listenFailure(error, { protocol: "UDP", host: bind, port, ...remedies });
      return { reason, isInUse: codeOf(error) === "EADDRINUSE" };
    }
  }
}

export function placeOf({ enabled, bind, port }: PortSettings): string {
  return enabled ? `${bind} ${port}` : "";
}
