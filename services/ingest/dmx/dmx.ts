import { hostname } from "node:os";
import { proxy } from "comlink";
import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { DMX_LIMITS } from "#contract/limits/dmx-limits.ts";
import { ingestMessages } from "#contract/messages/ingest.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import {
  ArtNetPortChangedSchema,
  ArtTimecodeHeardSchema,
  DmxFrameSchema,
  DmxService,
  RigUniversesSchema,
  type ShareTimecodePortRequest,
  TakeUniversesSchema,
} from "#proto";
import type { PortSettings } from "#runtime/network/udp-port.ts";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { Thread } from "#runtime/threads/thread.ts";
import { DMX_PORT_FIELDS, dmxPortClash } from "./dmx-settings.ts";
import type { dmxCalls } from "./dmx-thread.ts";
import type { PublishLevels } from "./level-publisher.ts";
import type { ListenerPlan, ListenerStatus, RelayTimecode } from "./listener.ts";

const OFF: ListenerStatus = { ports: {}, failures: {}, silentUniverses: [] };
const NO_PORT: PortSettings = { enabled: false, bind: "", port: 0 };
const FLAGS = { dmxArtnetPort: "--dmx-artnet-port", dmxSacnPort: "--dmx-sacn-port" };

/** Runs the thread that listens to lighting desks, and publishes what it hears. While all is off, there is no thread. */
export class Dmx {
  settings: ReceiverSettings;
  readonly #context: ServiceContext;
  readonly #mutex = new Mutex();
  #thread: Thread<typeof dmxCalls> | undefined;
  #status = OFF;
  #rigUniverses: number[] = [];
  #take: { universes: ReadonlySet<number>; atMs: number } | undefined;
  #timecode: { asked: ShareTimecodePortRequest; atMs: number } | undefined;
  #isStopped = false;

  constructor(context: ServiceContext, settings: ReceiverSettings) {
    this.#context = context;
    this.settings = settings;
  }

  /** Throws if a flag's port cannot be opened. A stored one is only a problem. */
  async start(): Promise<void> {
    const { bus, instance, options, peers, every } = this.#context;
    const clash = dmxPortClash(this.settings);
    const flagged = DMX_PORT_FIELDS.filter((field) => typeof options[field] === "number");
    if (flagged.some((field) => options[field] === clash) && clash)
      throw new UserError(ingestMessages.dmxPortTwice({ port: clash }).detail);
    const { ports, failures } = await this.#sync();
    for (const field of flagged) {
      if (failures[field]) throw new UserError(`${FLAGS[field]}: ${failures[field].detail}`);
      // 0 has picked a free one.
      this.settings = { ...this.settings, [field]: ports[field] };
    }
    await this.#sync();

    bus.respond(DmxService.method.getDmx, () => this.#report(), { instance });
    bus.respond(DmxService.method.shareTimecodePort, (asked) => this.#share(asked), { instance });
    bus.subscribe(RigUniversesSchema, ({ universes }) => {
      const before = this.#rigUniverses;
      this.#rigUniverses = [...new Set(universes)].sort((a, b) => a - b).slice(0, DMX_LIMITS.rigUniverses);
      if (`${before}` !== `${this.#rigUniverses}`) void this.#sync();
    });
    bus.subscribe(TakeUniversesSchema, ({ universes }) => {
      this.#take = { universes: new Set(universes), atMs: nowMs() };
      this.#reportProblems(this.#status);
    });
    peers.onNewcomer(() => void this.#sync());
    every(HEARTBEAT_MS, () => void this.#sync());
  }

  /** Throws a 409 if a port cannot be opened, unless it was failing already. `adopt` then goes back. */
  async moveTo(next: ReceiverSettings): Promise<void> {
    const [old, oldFailures] = [this.settings, this.#status.failures];
    const { failures } = await this.adopt(next);
    for (const field of DMX_PORT_FIELDS) {
      const isOldFailure = oldFailures[field] && old[field] === next[field];
      if (failures[field] && !isOldFailure) throw new RequestFailure(409, failures[field], { field });
    }
  }

  adopt(settings: ReceiverSettings): Promise<ListenerStatus> {
    this.settings = settings;
    return this.#sync();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#sync();
  }

  async #report() {
    const { dmxArtnetPort: artnetPort, dmxSacnPort: sacnPort } = this.#status.ports;
    const isOn = DMX_PORT_FIELDS.some((field) => this.settings[field] !== null);
    return { ...(isOn && (await this.#thread?.call("report"))), artnetPort, sacnPort };
  }

  async #share(asked: ShareTimecodePortRequest): Promise<{ port: number | undefined }> {
    this.#timecode = { asked, atMs: nowMs() };
    return { port: (await this.#sync()).ports.timecode };
  }

  #timecodePort(): PortSettings {
    if (!this.#timecode || nowMs() - this.#timecode.atMs > SILENCE_MS) return NO_PORT;
    const { enabled, bind, port, machine } = this.#timecode.asked;
    const isOurs = machine === undefined || (machine === hostname() && port === this.settings.dmxArtnetPort);
    return isOurs ? { enabled, bind, port } : NO_PORT;
  }

  /** Brings the thread into line with what is wanted now. Never rejects. */
  #sync(): Promise<ListenerStatus> {
    return this.#mutex.run(async () => {
      const { bus, log, options } = this.#context;
      const { settings } = this;
      const timecode = this.#timecodePort();
      const plan = { settings, timecode, rigUniverses: this.#rigUniverses, stageName: options.stageName };
      const isOn = !this.#isStopped && (timecode.enabled || DMX_PORT_FIELDS.some((field) => settings[field] !== null));
      let status = OFF;
      try {
        if (isOn) status = await (this.#thread ?? (await this.#startThread(plan))).call("configure", plan);
      } catch (error) {
        log.error({ err: error }, "The reader of DMX has failed, and is started again.");
      }
      if (status === OFF) await this.#stopThread();
      if (status.ports.dmxArtnetPort !== this.#status.ports.dmxArtnetPort) bus.publish(ArtNetPortChangedSchema, {});
      this.#status = status;
      this.#reportProblems(status);
      return status;
    });
  }

  async #startThread(plan: ListenerPlan): Promise<Thread<typeof dmxCalls>> {
    const { bus, instance } = this.#context;
    const thread = new Thread<typeof dmxCalls>(new URL("./dmx-thread.js", import.meta.url));
    const publish: PublishLevels = (update, drivers) => {
      if (thread === this.#thread) bus.publish(DmxFrameSchema, { instance, update, ...drivers });
    };
    const relay: RelayTimecode = (datagram, origin) =>
      bus.publish(ArtTimecodeHeardSchema, { instance, datagram, ...origin });
    this.#thread = thread;
    await thread.call("start", plan, proxy(publish), proxy(relay));
    return thread;
  }

  async #stopThread(): Promise<void> {
    const { bus, instance } = this.#context;
    const thread = this.#thread;
    if (!thread) return;
    this.#thread = undefined;
    bus.publish(DmxFrameSchema, { instance, update: {} });
    await thread.stop();
  }

  #reportProblems({ failures, groupFailure, silentUniverses }: ListenerStatus): void {
    const { problems } = this.#context;
    const take = this.#take && nowMs() - this.#take.atMs < SILENCE_MS ? this.#take : undefined;
    const silent = silentUniverses.filter((universe) => !take?.universes.has(universe));
    const reason = failures.dmxArtnetPort ?? failures.dmxSacnPort;
    problems.report("dmxPortUnavailable", reason && { count: 1, params: { reason } });
    problems.report("dmxMulticastFailed", groupFailure && { count: 1, params: groupFailure });
    problems.report("dmxDeskSilent", { count: silent.length, params: { universes: formatIdRanges(silent) } });
  }
}
