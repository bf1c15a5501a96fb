import type { Socket } from "node:dgram";
import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { isSameAddress, UdpBinder } from "#runtime/network/udp-binder.ts";
import { type InputPort, MAIN_INPUT } from "./input-port.ts";
import { KernelDrops } from "./kernel-drops.ts";
import type { Origin } from "./origin.ts";
import { enlargeReceiveBuffer, RECEIVE_BUFFER_BYTES } from "./receive-buffer.ts";

export type SocketPlan = Pick<ReceiverSettings, "udpBind" | "udpPort" | "mavlinkPorts">;
type DatagramListener = (datagram: Uint8Array, origin: Origin, input: InputPort) => void;

/** Where a socket is to listen, and what it takes. */
interface SocketSpec {
  host: string;
  port: number;
  input: InputPort;
}

interface OpenSocket extends SocketSpec {
  udp: Socket;
  address: string;
  /** What the kernel granted. */
  receiveBufferBytes: number;
}

export interface BindFailure extends SocketSpec {
  error: Error;
  /** The system's name for the error, like `EADDRINUSE`. */
  code: string;
}

/** All of ingest's UDP sockets. Changes must not overlap. */
export class Sockets {
  readonly kernelDrops = new KernelDrops();
  /** The ports of the plan that are not open. */
  failures: BindFailure[] = [];
  #plan: SocketPlan;
  #open: OpenSocket[] = [];
  readonly #binder = new UdpBinder();
  #hasReceived = false;
  #onDatagram: DatagramListener = () => {};
  readonly #onError: (error: unknown) => void;

  constructor(plan: SocketPlan, onError: (error: unknown) => void) {
    this.#plan = plan;
    this.#onError = onError;
  }

  /** Of the main socket. */
  get address(): string {
    return this.#main?.address ?? this.#plan.udpBind;
  }

  /** Of the main socket; 0 while that is not open. */
  get port(): number {
    return this.#main?.port ?? 0;
  }

  /** The main port, whether it is open or not. */
  get plannedPort(): number {
    return this.#plan.udpPort;
  }

  get receiveBufferBytes(): number {
    return Math.min(RECEIVE_BUFFER_BYTES, ...this.#open.map((socket) => socket.receiveBufferBytes));
  }

  get #main(): OpenSocket | undefined {
    return this.#open.find(({ input }) => input === MAIN_INPUT);
  }

  /** What arrives before this is called is dropped. */
  onDatagram(listener: DatagramListener): void {
    this.#onDatagram = listener;
  }

  /** The kernel drops only what comes on top of a full buffer, so its tables are not read while nothing arrives. */
  lookForDrops(): void {
    if (this.#hasReceived) void this.kernelDrops.update();
    this.#hasReceived = false;
  }

  send(datagram: Uint8Array, to: Origin): void {
    // A sender that wants no answer may state port 0, for which `send` throws.
    if (to.port !== 0) this.#main?.udp.send(datagram, to.port, to.address, (error) => error && this.#onError(error));
  }

  /** Opens what it can of the plan, and closes all else. A socket that stays is not disturbed. */
  async open(): Promise<void> {
    const specs = specsOf(this.#plan);
    await this.#close(this.#open.filter((socket) => !specs.some((spec) => isSameAddress(spec, socket))));
    const failures: BindFailure[] = [];
    for (const spec of specs) {
      const socket = this.#open.find((candidate) => isSameAddress(candidate, spec));
      // A flag may give the main port a number that is stored as a MAVLink port.
      const isTaken = spec.input !== MAIN_INPUT && spec.port === this.#plan.udpPort;
      if (socket && !isTaken) socket.input = spec.input;
      else failures.push(...(await this.#bind(spec)));
    }
    this.failures = failures;
    const isOurs = (port: number): boolean => this.#open.some((socket) => socket.port === port);
    this.#binder.forget((held) => isOurs(held.port) || !specs.some((spec) => isSameAddress(spec, held)));
    if (this.#plan.udpPort === 0) return this.adopt({ ...this.#plan, udpPort: this.port || (await this.#freePort()) });
    await this.kernelDrops.watch(this.#open.map(({ port }) => port));
  }

  /** On a user's request, retries those of these ports that another program held. Returns a failure if none opens. */
  async retake(ports: number[]): Promise<BindFailure | undefined> {
    const held = this.failures.filter((failure) => ports.includes(failure.port) && this.#binder.isHeld(failure));
    if (held.length === 0) return undefined;
    this.#binder.forget(({ port }) => ports.includes(port));
    await this.open();
    const failing = this.failures.filter((failure) => held.some((spec) => isSameAddress(spec, failure)));
    return failing.length === held.length ? failing[0] : undefined;
  }

  /** Changes to another plan, or stays with the old one and says why. Ports that were failing may go on failing. */
  async moveTo(plan: SocketPlan): Promise<BindFailure | undefined> {
    const [oldPlan, oldFailures] = [this.#plan, this.failures];
    const isNew = (spec: SocketSpec): boolean => !oldFailures.some((old) => isSameAddress(old, spec));
    await this.kernelDrops.update();

    // New ports open first, while the old ones still listen. Only a port that changes its address has to close first.
    let failure: BindFailure | undefined;
    for (const spec of specsOf(plan).filter(isNew)) {
      if (!failure && !this.#open.some(({ port }) => port === spec.port)) [failure] = await this.#bind(spec);
    }
    if (!failure) {
      await this.adopt(plan);
      failure = this.failures.find(isNew);
    }
    if (failure) await this.adopt(oldPlan);
    return failure;
  }

  /** Switches to a plan, even if some of its ports fail to open. */
  adopt(plan: SocketPlan): Promise<void> {
    this.#plan = plan;
    return this.open();
  }

  close(): Promise<void> {
    return this.#close(this.#open);
  }

  async #bind(spec: SocketSpec): Promise<BindFailure[]> {
    try {
      const udp = await this.#binder.bind(spec);
      const { address, port } = udp.address();
      const receiveBufferBytes = enlargeReceiveBuffer(udp, process.platform);
      const socket: OpenSocket = { ...spec, udp, address, port, receiveBufferBytes };
      udp.on("error", this.#onError).on("message", (datagram, origin) => {
        this.#hasReceived = true;
        this.#onDatagram(datagram, origin, socket.input);
      });
      this.#open.push(socket);
      return [];
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      return [{ ...spec, error, code: String(error.code) }];
    }
  }

  /** Port 0 must become a real one even while its address cannot be bound, or the settings would not be valid. */
  async #freePort(): Promise<number> {
    const probe = await this.#binder.bind({ host: "127.0.0.1", port: 0 });
    const { port } = probe.address();
    await closeSocket(probe);
    return port;
  }

  async #close(sockets: readonly OpenSocket[]): Promise<void> {
    this.#open = this.#open.filter((socket) => !sockets.includes(socket));
    await Promise.all(sockets.map(({ udp }) => closeSocket(udp)));
  }
}

/** Whether the port is to blame, rather than the address. */
export function blamesPort({ code }: BindFailure): boolean {
  return code === "EADDRINUSE" || code === "EACCES";
}

export function portsOf(plan: SocketPlan): number[] {
  return specsOf(plan).map(({ port }) => port);
}

function closeSocket(udp: Socket): Promise<void> {
  return new Promise((resolve) => udp.close(resolve));
}

function specsOf({ udpBind: host, udpPort, mavlinkPorts }: SocketPlan): SocketSpec[] {
  return [
    { host, port: udpPort, input: MAIN_INPUT },
    ...mavlinkPorts.map(({ port, idOffset }) => ({ host, port, input: { port, idOffset, mavlinkOnly: true } })),
  ];
}
