import { setTimeout as delay } from "node:timers/promises";
import { create } from "@bufbuild/protobuf";
import { rehearsedShowOf, SIMULATOR_BACKEND, type Simulator } from "#contract/api/simulator-schemas.ts";
import { transportMessages } from "#contract/messages/transport.ts";
import { conditionsCodec, simulatorCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import {
  type Binding,
  BindingService,
  BindingStatus,
  type Conditions,
  EmptySchema,
  LoadShowSchema,
  PlayState,
  SimulatorService,
  type StartRehearsalRequest,
  type TransportCommand,
  TransportMode,
  type TransportState,
} from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { Library } from "../library/library.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { Purpose, Transport } from "../transport/transport.ts";

const { bind, unbind, getOwnership } = BindingService.method;
/** How much of a show's name goes into that of its recording. */
const NAME_LENGTH = 40;
/** The time-out for the simulator to place the drones: a show may have none at its start. */
const PLACES_WITHIN_MS = 3000;
/** State handles binding requests serially, and each may wait a second for its backend. */
const BIND_OPTIONS = { timeoutMs: 10_000 };
const PLAY = { case: "play", value: create(EmptySchema) } as const;
const PAUSE = { case: "pause", value: create(EmptySchema) } as const;

interface RehearsalIds {
  showId: string;
  bindingId: string;
  recordingId: string;
}

interface Rehearsal extends RehearsalIds {
  /** The show was already in compare mode, so its limits stay in force after the rehearsal. */
  wasCompared: boolean;
  /** The show's first id when its drones were bound. */
  firstId: number;
}

interface RehearsalParts {
  library: Library;
  recordings: RecordingStore;
  transport: Transport;
}

/**
 * A rehearsal is a show in compare mode, its drones bound to the simulator, and optionally a recording. It ends when
 * the show or the binding goes. It is not persisted, so a binding from before a restart is released.
 */
export class Rehearsals {
  readonly #bus: Bus;
  readonly #parts: RehearsalParts;
  readonly #mutex = new Mutex();
  #current: Rehearsal | undefined;
  #isReviewing = false;

  constructor(bus: Bus, parts: RehearsalParts) {
    this.#bus = bus;
    this.#parts = parts;
    // Runs under the transport's lock. Taking our own lock here could deadlock.
    parts.transport.beforeUnload = async () => this.#current && this.#release(this.#current);
  }

  describe(rehearsal = this.#current): RehearsalIds {
    const { showId = "", bindingId = "", recordingId = "" } = rehearsal ?? {};
    return { showId, bindingId, recordingId: this.#parts.library.has(recordingId) ? recordingId : "" };
  }

  start(asked: StartRehearsalRequest, deadline: Deadline): Promise<RehearsalIds> {
    return this.#mutex.run(async () => {
      if (this.#current) throw new RequestFailure(409, transportMessages.rehearsalUnderWay());
      const { transport, recordings, library } = this.#parts;
      const { showId } = asked;
      const simulatorBefore = await this.#simulator();
      const before = { state: transport.state(), purpose: transport.purpose, saved: transport.toSaved() };
      const { firstId } = library.find(showId).summary;
      const wasCompared = transport.limitsShowId === showId;
      const rehearsal = { showId, bindingId: "", recordingId: "", wasCompared, firstId };
      const action = loading(showId, TransportMode.COMPARE);
      await transport.command({ action, overrideAircraft: false, purpose: "rehearsal" }, deadline);
      try {
        await this.#launch(rehearsal, asked, countOf(simulatorBefore), deadline);
        return this.describe(rehearsal);
      } catch (error) {
        const isStillLoaded = this.#current === rehearsal;
        await this.#release(rehearsal);
        // Roll back, and report the original error even if that fails.
        await Promise.allSettled([
          rehearsal.recordingId && recordings.remove(rehearsal.recordingId, undefined),
          asked.conditions && this.#simulator(conditionsCodec.toWire(simulatorBefore.conditions)),
          isStillLoaded &&
            this.#restoreTransport(before.state, before.purpose, before.saved?.overrideAircraft ?? false),
        ]);
        throw error;
      }
    });
  }

  /** Also releases an orphaned binding. */
  end(bindingId: string, deadline: Deadline): Promise<RehearsalIds> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const rehearsal = this.#current?.bindingId === bindingId ? this.#current : undefined;
      await (rehearsal ? this.#end(rehearsal) : this.#unbind(bindingId));
      return rehearsal ? this.describe(rehearsal) : { showId: "", bindingId: "", recordingId: "" };
    });
  }

  /** Reconciles with state's published bindings. They may be stale, so it asks state before ending anything. */
  async review(heard: Binding[]): Promise<void> {
    if (this.#isReviewing || (!this.#hasLostBinding(heard) && this.#orphansIn(heard).length === 0)) return;
    this.#isReviewing = true;
    await this.#mutex
      .run(async () => {
        const { bindings } = await this.#bus.request(getOwnership, {});
        if (this.#current && this.#hasLostBinding(bindings)) await this.#end(this.#current);
        for (const { id } of this.#orphansIn(bindings)) await this.#unbind(id);
      })
      .finally(() => (this.#isReviewing = false));
  }

  /** Ends the rehearsal if its show was renumbered, since the bound ids no longer match. */
  async reviewShow(id: string): Promise<void> {
    const { library } = this.#parts;
    if (id !== this.#current?.showId) return;
    await this.#mutex.run(async () => {
      const rehearsal = this.#current;
      if (rehearsal?.showId !== id || !library.has(id)) return;
      if (library.find(id).summary.firstId !== rehearsal.firstId) await this.#end(rehearsal);
    });
  }

  async #launch(
    rehearsal: Rehearsal,
    asked: StartRehearsalRequest,
    otherDrones: number,
    deadline: Deadline,
  ): Promise<void> {
    const { transport, recordings, library } = this.#parts;
    const { showId, droneIds, overrideAircraft, maker } = asked;
    if (transport.purpose === "rehearsal") this.#current = rehearsal;
    const stillWanted: Deadline = {
      confirm: async () => {
        await deadline.confirm();
        if (this.#current === rehearsal) return;
        throw new RequestFailure(409, transportMessages.rehearsalShowUnloaded());
      },
    };
    await stillWanted.confirm();
    const options = { rehearsal: { showId } };
    const request = { backend: SIMULATOR_BACKEND, droneIds, overrideAircraft, options, maker };
    rehearsal.bindingId = (await this.#bus.request(bind, request, BIND_OPTIONS)).id;
    if (asked.conditions) await this.#simulator(asked.conditions);
    // Pausing at 0 publishes the plan, so that the drones are in position before the clock runs.
    await transport.command({ action: PAUSE, overrideAircraft }, stillWanted);
    await this.#untilPlaced(otherDrones);
    if (asked.record) {
      await stillWanted.confirm();
      const name = recordingNameOf(library.find(showId).summary.name);
      rehearsal.recordingId = (await recordings.start(name, "shown", { isRehearsal: true })).id;
    }
    await transport.command({ action: PLAY, overrideAircraft }, stillWanted);
  }

  async #restoreTransport(
    { showId, mode, state, timeS }: TransportState,
    purpose: Purpose,
    overrideAircraft: boolean,
  ): Promise<void> {
    const run = (action: TransportCommand["action"]) => this.#parts.transport.command({ action, overrideAircraft });
    await this.#parts.transport.command({ action: loading(showId, mode), overrideAircraft, purpose });
    if (state === PlayState.STOPPED) return;
    await run({ case: "seekToS", value: timeS });
    await run(state === PlayState.PLAYING ? PLAY : PAUSE);
  }

  /** Waits for the simulator to load the venue, so that every rehearsal starts at the same show time. */
  async #untilPlaced(otherDrones: number): Promise<void> {
    const endMs = performance.now() + PLACES_WITHIN_MS;
    while (performance.now() < endMs && countOf(await this.#simulator()) <= otherDrones) await delay(20);
  }

  async #simulator(conditions?: Conditions): Promise<Simulator> {
    const action = conditions ? ({ case: "conditions", value: conditions } as const) : undefined;
    return simulatorCodec.fromWire(await this.#bus.request(SimulatorService.method.commandSimulator, { action }));
  }

  /** The clock stops before the live drones are back, or they would be compared with the plan. */
  async #end(rehearsal: Rehearsal): Promise<void> {
    await this.#stopRecording(rehearsal);
    await this.#parts.transport.endRehearsal(rehearsal.wasCompared ? "asked" : "nextRehearsal");
    await this.#release(rehearsal);
  }

  /** The recording stops first, so that it does not run on into live data. */
  async #release(rehearsal: Rehearsal): Promise<void> {
    if (this.#current === rehearsal) this.#current = undefined;
    await this.#stopRecording(rehearsal);
    if (rehearsal.bindingId) await this.#unbind(rehearsal.bindingId);
  }

  /** Ignores failure: the recording may have been deleted, and a disk failure is reported separately. */
  async #stopRecording({ recordingId }: Rehearsal): Promise<void> {
    if (recordingId) await this.#parts.recordings.stop(recordingId).catch(() => {});
  }

  /** If state does not answer, `review` retries. */
  async #unbind(id: string): Promise<void> {
    await this.#bus.request(unbind, { id }).catch(() => {});
  }

  #hasLostBinding(bindings: Binding[]): boolean {
    const own = this.#current?.bindingId;
    return own !== undefined && !bindings.some(({ id, status }) => id === own && status === BindingStatus.BOUND);
  }

  #orphansIn(bindings: Binding[]): Binding[] {
    return bindings.filter((binding) => binding.id !== this.#current?.bindingId && rehearsedShowOf(binding));
  }
}

function loading(showId: string, mode: TransportMode): TransportCommand["action"] {
  return { case: "load", value: create(LoadShowSchema, { showId, mode }) };
}

function countOf({ drones }: Simulator): number {
  return drones.flying + drones.failing + drones.down;
}

function recordingNameOf(showName: string): string {
  const when = new Date().toISOString().slice(0, 19).replace("T", " ");
  return `SIMULATED ${[...showName].slice(0, NAME_LENGTH).join("")} ${when} UTC`;
}
