import { protocolsOfToken } from "#contract/stream/token-protocol.ts";

/** The part of a WebSocket that browsers and `ws` have in common. */
interface Socket {
  binaryType: string;
  onopen: (() => void) | null;
  onclose: (() => void) | null;
  onerror: ((event: { message?: string }) => void) | null;
  onmessage: ((event: { data: ArrayBuffer | Uint8Array }) => void) | null;
  send(data: Uint8Array): void;
  close(): void;
  /** Only `ws` has it: closes without waiting for a peer that may be gone. */
  terminate?(): void;
}

type SocketClass = new (url: string, protocols: string[]) => Socket;

export interface SocketHandlers {
  onOpen(): void;
  onMessage(bytes: Uint8Array): void;
  /** Called for a connection that dropped, and for an attempt that failed. */
  onDown(reason: string): void;
}

const RETRY_MS = { first: 100, longest: 1000 };
/** The gateway sends at least every 250 ms, so a connection that stays silent for this many checks is dead. */
const SILENT_CHECKS = 4;
const CHECK_MS = 1000;

/** A WebSocket that reconnects by itself, also when the network went away without closing it. */
export class StreamSocket {
  readonly #url: string;
  readonly #protocols: string[];
  readonly #handlers: SocketHandlers;
  readonly #watchdog: ReturnType<typeof setInterval>;
  #socket: Socket | undefined;
  #isOpen = false;
  #isClosed = false;
  #silentChecks = 0;
  #retryMs = RETRY_MS.first;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(url: URL, handlers: SocketHandlers, token?: string) {
    this.#protocols = token ? protocolsOfToken(token) : [];
    this.#url = url.href.replace(/^http/, "ws");
    this.#handlers = handlers;
    // It counts checks, not time: a thread that was blocked has messages waiting, and must not close the socket before it reads them.
    this.#watchdog = setInterval(() => {
      if (this.#socket && ++this.#silentChecks > SILENT_CHECKS) this.#reconnect("it fell silent");
    }, CHECK_MS);
    void this.#open();
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Dropped unless the socket is open. */
  send(bytes: Uint8Array): void {
    if (this.#isOpen) this.#socket?.send(bytes);
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#watchdog);
    clearTimeout(this.#retry);
    this.#discard();
  }

  async #open(): Promise<void> {
    const socketClass = await loadSocketClass();
    if (this.#isClosed) return;
    const socket = new socketClass(this.#url, this.#protocols);
    let reason = "the connection closed";
    this.#socket = socket;
    this.#silentChecks = 0;
    if (!socket.terminate) socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#isOpen = true;
      this.#retryMs = RETRY_MS.first;
      this.#handlers.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.#silentChecks = 0;
      this.#handlers.onMessage(data instanceof Uint8Array ? data : new Uint8Array(data));
    };
    socket.onerror = (event) => {
      reason = event.message || reason;
    };
    socket.onclose = () => this.#reconnect(reason);
  }

  #reconnect(reason: string): void {
    this.#discard();
    // Jitter keeps a venue's stations from all reconnecting in the same instant.
    this.#retry = setTimeout(() => void this.#open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(this.#retryMs * 2, RETRY_MS.longest);
    this.#handlers.onDown(reason);
  }

  #discard(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#isOpen = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    if (socket.terminate) socket.terminate();
    else socket.close();
  }
}

/** Node 20 has no WebSocket of its own. */
async function loadSocketClass(): Promise<SocketClass> {
  const builtIn: unknown = Reflect.get(globalThis, "WebSocket");
  return (builtIn ?? (await import("ws")).WebSocket) as SocketClass;
}
