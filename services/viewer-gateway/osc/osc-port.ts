import { hostname } from "node:os";
import {
  OSC_DEFAULTS,
  type OscSettings,
  type OscStatus,
  oscSettings,
  oscStatus,
  type ShowControl,
  type ShowControlChange,
} from "#contract/api/show-control-schemas.ts";
import { oscStatusCodec, partialPortSettingsCodec } from "#contract/wire/codecs.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { OscReportSchema, type StoredOsc, StoredOscSchema } from "#proto";
import { type PortFailure, UdpPort } from "#runtime/network/udp-port.ts";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { givenIn, oscFlagsOf } from "#runtime/service/show-control-options.ts";
import { OscReceiver, type RunAction } from "./osc-receiver.ts";

/** Keeps this gateway's OSC port open as the settings say. While another gateway has the port, it stands by. */
export class OscPort {
  readonly #context: ServiceContext;
  readonly #receiver: OscReceiver;
  readonly #port: UdpPort;
  readonly #mutex = new Mutex();
  readonly #others = new Map<string, { machine: string; status: OscStatus; atMs: number }>();
  #settings: OscSettings;
  #editsAtStart: StoredOsc["edits"] | undefined;
  #failingSinceMs: number | undefined;
  /** The port that another gateway had, which this one takes over without being asked. */
  #standingByFor: number | undefined;
  #isClosed = false;

  constructor(context: ServiceContext, run: RunAction) {
    const { bus, epoch, options, every } = context;
    this.#context = context;
    this.#receiver = new OscReceiver(run, nowMs);
    this.#port = new UdpPort("OSC", (datagram, origin) => this.#receiver.receive(datagram, origin));
    this.#settings = { ...OSC_DEFAULTS, ...oscFlagsOf(options) };
    bus.subscribe(StoredOscSchema, (stored) => {
      const settings = this.#settingsBy(stored);
      void this.#mutex.run(() => this.#apply(settings));
    });
    bus.subscribe(OscReportSchema, ({ epoch: from, machine, status }) => {
      if (from === epoch) return;
      this.#others.set(from, { machine, status: oscStatus.parse(oscStatusCodec.fromWire(status)), atMs: nowMs() });
    });
    every(HEARTBEAT_MS, () => void this.#mutex.run(() => this.#apply(this.#settings)));
  }

  /** Opens the new port first, so that `store` is not called if it cannot be opened. */
  change<Answer extends { osc?: StoredOsc | undefined }>(
    change: ShowControlChange["osc"],
    store: () => Promise<Answer>,
  ): Promise<Answer> {
    return this.#mutex.run(async () => {
      let settings = this.#settings;
      if (change?.enabled || change?.port !== undefined) this.#port.retake();
      try {
        const wanted = { ...settings, ...givenIn(change ?? {}) };
        await this.#port.change(settings, wanted, (failure) => this.#isServedByAnother(wanted, failure));
        const answer = await store();
        if (answer.osc) settings = this.#settingsBy(answer.osc);
        return answer;
      } finally {
        await this.#apply(settings);
      }
    });
  }

  /** For the venue as a whole, so that every gateway gives the same answer. `stored` is as of now. */
  async describe(stored: StoredOsc | undefined): Promise<ShowControl["osc"]> {
    const settings = stored ? this.#settingsBy(stored) : this.#settings;
    if (JSON.stringify(settings) !== JSON.stringify(this.#settings)) {
      await this.#mutex.run(() => this.#apply(settings));
    }
    const all = [this.#ownStatus(), ...this.#othersAlive().map(({ status }) => status)];
    const listeningPort = all.find((status) => status.listeningPort !== null)?.listeningPort ?? null;
    const status = {
      ...(listeningPort === null ? all[0] : { listeningPort, failure: null }),
      lastCommand: latestOf(all.map(({ lastCommand }) => lastCommand)),
      lastRefusal: latestOf(all.map(({ lastRefusal }) => lastRefusal)),
    };
    return { ...settings, status };
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#mutex.run(() => this.#port.close());
  }

  #settingsBy({ settings, edits }: StoredOsc): OscSettings {
    this.#editsAtStart ??= edits;
    const flags = Object.entries(oscFlagsOf(this.#context.options));
    const flagsInForce = flags.filter(([field]) => edits[field] === this.#editsAtStart?.[field]);
    return oscSettings.parse({
      ...OSC_DEFAULTS,
      ...partialPortSettingsCodec.fromWire(settings),
      ...Object.fromEntries(flagsInForce),
    });
  }

  async #apply(settings: OscSettings): Promise<void> {
    if (this.#isClosed) return;
    const { bus, epoch, problems } = this.#context;
    const isWorthReporting = settings.enabled || this.#settings.enabled;
    this.#settings = settings;
    this.#receiver.allow(settings.allow);
    if (this.#standingByFor === settings.port) this.#port.retake();
    await this.#port.keepAt(settings);

    const { failure } = this.#port;
    const isFault = failure && !this.#isServedByAnother(settings, failure);
    if (!isFault) this.#standingByFor = failure && settings.port;
    this.#failingSinceMs = isFault ? (this.#failingSinceMs ?? nowMs()) : undefined;
    const isCertain = isFault && nowMs() - (this.#failingSinceMs ?? 0) > SILENCE_MS;
    problems.report("oscPortUnavailable", isCertain ? { count: 1, params: { reason: failure.reason } } : undefined);
    problems.report("oscRefused", this.#receiver.refusals());
    if (!isWorthReporting) return;
    bus.publish(OscReportSchema, { epoch, machine: hostname(), status: oscStatusCodec.toWire(this.#ownStatus()) });
  }

  /** By one on this machine if the port is in use; by any if the address is another machine's. */
  #isServedByAnother({ port }: OscSettings, { isInUse }: PortFailure): boolean {
    const isThere = (machine: string): boolean => (machine === hostname()) === isInUse;
    return this.#othersAlive().some(({ machine, status }) => status.listeningPort === port && isThere(machine));
  }

  #othersAlive(): Array<{ machine: string; status: OscStatus }> {
    for (const [epoch, { atMs }] of this.#others) if (nowMs() - atMs > SILENCE_MS) this.#others.delete(epoch);
    return [...this.#others.values()];
  }

  #ownStatus(): OscStatus {
    const { number, failure } = this.#port;
    return {
      listeningPort: number ?? null,
      failure: failure?.reason.detail ?? null,
      ...(failure && { failureNote: failure.reason }),
      ...this.#receiver.history(),
    };
  }
}

function latestOf<Event extends { time: string }>(events: Array<Event | null>): Event | null {
  return events.reduce((latest, event) => (event && event.time > (latest?.time ?? "") ? event : latest), null);
}
