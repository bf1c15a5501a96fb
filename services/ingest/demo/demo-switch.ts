import type { Logger } from "pino";
import { Thread } from "#runtime/threads/thread.ts";
import { type Origin, plainAddress } from "../network/origin.ts";
import type { demoCalls } from "./demo-thread.ts";

/** After the feed has stopped, its last datagrams may still wait in the socket. Later, its port may be anyone's. */
const IN_FLIGHT_MS = 2000;
const LOOPBACK = "127.0.0.1";
const STOPPED = Symbol("stopped");

interface DemoFeed {
  /** The port that the demo's datagrams come from, which tells them from a real sender's. */
  port: number;
  stop(): Promise<void>;
}

/** Owns the demo feed, which cannot restart once it has ended, and recognises its datagrams. */
export class DemoSwitch {
  /** Where the demo must send to reach a socket bound to `boundAddress`. */
  readonly #host: string;
  readonly #onEnd: () => void;
  readonly #now: () => number;
  #feed: DemoFeed | undefined;
  #started: { drones: number; atMs: number } | undefined;
  #hasEnded = false;
  #stopping: Promise<void> | undefined;
  #portFreeAtMs = Number.POSITIVE_INFINITY;

  constructor(boundAddress: string, onEnd: () => void, now: () => number) {
    this.#host = boundAddress === "0.0.0.0" || boundAddress === "::" ? LOOPBACK : boundAddress;
    this.#onEnd = onEnd;
    this.#now = now;
  }

  get isRunning(): boolean {
    return this.#feed !== undefined && !this.#hasEnded;
  }

  /** Sends the demo show to `port` as real LDLink, from a thread of its own so that it never delays a packet. */
  async start(port: number, drones: number, log: Logger): Promise<void> {
    const thread = new Thread<typeof demoCalls>(new URL("./demo-thread.js", import.meta.url));
    const stop = (): Promise<void> => thread.stop(STOPPED);
    const onError = async (error: unknown): Promise<void> => {
      if (error === STOPPED) return;
      log.error({ err: error }, "The demo has failed. Real senders are still received.");
      this.end();
      await stop();
    };
    // Its port must be known before the first packet arrives, or the demo would be taken for a real sender.
    await thread.call("open", { host: this.#host, port }).then((from) => this.run({ port: from, stop }), onError);
    const send = async (): Promise<void> => {
      await thread.call("plan", drones);
      this.#started = { drones, atMs: this.#now() };
      await thread.call("send");
    };
    send().catch(onError);
  }

  clockAt(nowMs: number): { drones: number; timeS: number } | undefined {
    return this.#started && { drones: this.#started.drones, timeS: (nowMs - this.#started.atMs) / 1000 };
  }

  /** Takes over a feed that has not sent anything yet. If real data came while it was starting, it stops at once. */
  run(feed: DemoFeed): void {
    this.#feed = feed;
    if (this.#hasEnded) this.#stopping = this.#stopFeed(feed);
  }

  end(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    if (!this.#feed) return;
    this.#stopping = this.#stopFeed(this.#feed);
    this.#onEnd();
  }

  /** Ends the demo and waits for its feed to stop. */
  async stop(): Promise<void> {
    this.end();
    await this.#stopping;
  }

  isFrom({ address, port }: Origin, nowMs: number): boolean {
    if (port !== this.#feed?.port || nowMs >= this.#portFreeAtMs) return false;
    return address === this.#host || plainAddress(address) === LOOPBACK;
  }

  async #stopFeed(feed: DemoFeed): Promise<void> {
    await feed.stop();
    this.#portFreeAtMs = this.#now() + IN_FLIGHT_MS;
  }
}
