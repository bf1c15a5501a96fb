import type { Logger } from "pino";
import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import type { Options } from "#runtime/service/options.ts";
import type { Endpoints } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { HangWatch, idleProcessorMs } from "./hang-watch.ts";
import { type Host, hostInProcess, hostInThread } from "./host.ts";
import type { HostEvent } from "./messages.ts";

const RESTART_MS = { first: 100, longest: 5000 };
/** A service that ran this long was healthy, and its next restart is prompt again. */
const HEALTHY_AFTER_MS = 10_000;
const STOP_TIMEOUT_MS = 5000;

/** Keeps one service running: in a thread on the embedded bus, in a process on NATS. */
export class SupervisedService {
  /** The outcome of the first start. If that fails there is no second. */
  readonly started: Promise<Endpoints>;
  readonly #name: ServiceName;
  readonly #options: Options;
  readonly #log: Promise<Logger>;
  #firstStart: { resolve(endpoints: Endpoints): void; reject(error: Error): void } | undefined;
  #host: Host;
  #restartMs = RESTART_MS.first;
  #restart: NodeJS.Timeout | undefined;
  #hasSteppedDown = false;
  #isStopping = false;

  constructor(name: ServiceName, options: Options, log: Promise<Logger>) {
    this.#name = name;
    this.#options = { ...options };
    this.#log = log;
    this.started = new Promise((resolve, reject) => {
      this.#firstStart = { resolve, reject };
    });
    this.#host = this.#spawn();
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    clearTimeout(this.#restart);
    const deadline = setTimeout(this.#host.kill, STOP_TIMEOUT_MS);
    this.#host.send({ type: "stop" });
    await this.#host.ended;
    clearTimeout(deadline);
  }

  #spawn(): Host {
    const spawnedAtMs = performance.now();
    const hostIn = this.#options.nats === undefined ? hostInThread : hostInProcess;
    const host = hostIn(this.#name, (event) => {
      watch.heard(event.type);
      if (event.type !== "pong") this.#onEvent(event);
    });
    let hang: string | undefined;
    const watch = new HangWatch({
      limitMs: TIMEOUTS_MS.serviceHangs,
      now: Date.now,
      idleProcessorMs,
      isSuspended: host.isSuspended,
      ping: () => host.send({ type: "ping" }),
      // A terminal in which text is selected blocks whoever logs. This then blocks too, and the count starts again.
      onSilent: () => void this.#log.then((log) => log.warn(`${this.#name} is not answering.`)),
      onHung: (silentMs) => {
        hang = `it hung, and answered nothing for ${Math.round(silentMs / 1000)} s`;
        host.kill();
      },
    });
    host.send({ type: "start", name: this.#name, options: this.#options });
    void host.ended.then((reason) => {
      watch.stop();
      this.#ended(hang ?? reason, performance.now() - spawnedAtMs);
    });
    return host;
  }

  #onEvent(event: Exclude<HostEvent, { type: "pong" }>): void {
    if (event.type === "started") {
      this.#keepPickedPorts(event.endpoints);
      this.#firstStart?.resolve(event.endpoints);
      this.#firstStart = undefined;
    } else if (event.type === "steppedDown") {
      this.#hasSteppedDown = true;
    } else if (this.#firstStart) {
      this.#firstStart.reject(new UserError(event.reason));
    } else {
      void this.#log.then((log) => log.error(`${this.#name} cannot start: ${event.reason}`));
      this.#host.send({ type: "stop" });
    }
  }

  /** Stations and senders must find a restarted service where it was. */
  #keepPickedPorts({ url, udpPort }: Endpoints): void {
    if (this.#options.port === 0 && url) this.#options.port = Number(new URL(url).port);
    if (this.#options.udpPort === 0 && udpPort) this.#options.udpPort = udpPort;
  }

  #ended(reason: string, ranMs: number): void {
    if (this.#isStopping) return;
    if (this.#firstStart) {
      this.#firstStart.reject(new UserError(`${this.#name} ended while starting: ${reason}`));
      return;
    }
    // A show may be on by now, and the demo must never come back in the middle of one.
    this.#options.demo = false;
    if (this.#hasSteppedDown) {
      this.#hasSteppedDown = false;
      this.#host = this.#spawn();
      return;
    }
    if (ranMs > HEALTHY_AFTER_MS) this.#restartMs = RESTART_MS.first;
    this.#restart = setTimeout(() => {
      void this.#log.then((log) => log.error(`Restarting ${this.#name}, which ended: ${reason}`));
      this.#host = this.#spawn();
    }, this.#restartMs);
    this.#restartMs = Math.min(this.#restartMs * 2, RESTART_MS.longest);
  }
}
