import { isDeepStrictEqual } from "node:util";
import { transportMessages } from "#contract/messages/transport.ts";
import { bytesOf, sameElements } from "#core/drones/columns.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import { type Binding, BindingService, Mode, type Offer, OwnershipSchema } from "#proto";
import { BackendLink } from "#runtime/backend/backend-link.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { HeldDrones } from "./held-drones.ts";

const BACKEND = "sequencer";
/** Marks the transport's binding, so that one left by a crash can be recognised and released. */
const TRANSPORT_OPTIONS = { transport: true };
const HOLD_MS = 250;
/** State handles binding requests serially, and each may wait a second for its backend. */
const BIND_TIMEOUT_MS = 5000;

/** The sequencer's bindings: the playing show's drones, and any that were bound to it by hand, which hover. */
export class DroneBindings {
  readonly link: BackendLink;
  /** Called when the transport's binding has been released by someone else, or has failed with `error`. */
  onLost: (error: CodedMessage | undefined) => void = () => {};
  /** Called, until `bindAgain` has succeeded, when a new state does not know the transport's binding. */
  onForgotten: () => void = () => {};
  readonly #context: ServiceContext;
  readonly #held: HeldDrones;
  #own: { id: string; ids: Uint16Array; overrideAircraft: boolean } | undefined;
  #isBinding = false;
  #hasClearedOrphans = false;

  constructor(context: ServiceContext) {
    this.#context = context;
    this.#held = new HeldDrones(context.bus);
    this.link = new BackendLink(context, {
      name: BACKEND,
      mode: Mode.PLAYBACK,
      fixedStepS: 1 / PLAYBACK_RATE_HZ,
      accept: (offer) => this.#accept(offer),
      release: (id, error) => this.#released(id, error),
      forgotten: (id) => {
        if (id === this.#own?.id) this.onForgotten();
        return id === this.#own?.id;
      },
    });
    context.bus.subscribeLatest(OwnershipSchema, ({ bindings }) => {
      if (!this.#isBinding) void this.#unbindOrphans(bindings);
    });
    context.every(HOLD_MS, () => {
      for (const { ids, positionsCm } of this.#held.byBinding.values()) {
        this.link.publish({ ids: bytesOf(ids), positionsCm: bytesOf(positionsCm) });
      }
    });
  }

  /** Whether the transport's binding may hide real aircraft. */
  get overridesAircraft(): boolean {
    return this.#own?.overrideAircraft ?? false;
  }

  /** Binds these drones to the transport, or throws state's 409 and changes nothing. */
  async take(ids: Uint16Array, overrideAircraft = this.overridesAircraft): Promise<void> {
    if (ids.length === 0) return this.release();
    if (this.#own && sameElements(this.#own.ids, ids)) return;
    await this.#bind(ids, overrideAircraft);
  }

  /** Throws if state refuses, but not if it does not answer. */
  async bindAgain(): Promise<void> {
    if (!this.#own) return;
    this.#hasClearedOrphans = false;
    await this.#bind(this.#own.ids, this.#own.overrideAircraft).catch((error: unknown) => {
      if (!isUnheard(error)) throw error;
    });
  }

  async #bind(ids: Uint16Array, overrideAircraft: boolean): Promise<void> {
    const request = {
      ...{ backend: BACKEND, droneIds: Array.from(ids), overrideAircraft },
      ...{ options: TRANSPORT_OPTIONS, replaces: this.#own?.id },
    };
    this.#isBinding = true;
    // State may have just started, and refuses a backend that has not announced itself.
    this.link.hello();
    try {
      // A binding from before a crash would conflict, and may not have been published yet.
      if (!this.#hasClearedOrphans) {
        await this.#unbindOrphans((await this.#context.bus.request(BindingService.method.getOwnership, {})).bindings);
        this.#hasClearedOrphans = true;
      }
      const { id } = await this.#context.bus.request(BindingService.method.bind, request, {
        timeoutMs: BIND_TIMEOUT_MS,
      });
      this.#own = { id, ids, overrideAircraft };
    } finally {
      this.#isBinding = false;
    }
  }

  /** Never rejects, since stopping must work while state or the bus is down. An orphaned binding is released later. */
  async release(): Promise<void> {
    const own = this.#own;
    this.#own = undefined;
    if (!own) return;
    await this.#unbind(own.id);
  }

  async #unbindOrphans(bindings: Binding[]): Promise<void> {
    const orphans = bindings.filter(
      ({ id, backend, options }) =>
        backend === BACKEND && isDeepStrictEqual(options, TRANSPORT_OPTIONS) && id !== this.#own?.id,
    );
    await Promise.all(orphans.map(({ id }) => this.#unbind(id)));
  }

  async #unbind(id: string): Promise<void> {
    await this.#context.bus.request(BindingService.method.unbind, { id }).catch(() => {});
  }

  #accept(offer: Offer): void {
    if (!isDeepStrictEqual(offer.options, TRANSPORT_OPTIONS)) this.#held.hold(offer);
    else if (!this.#isBinding && offer.bindingId !== this.#own?.id)
      throw new RequestFailure(410, transportMessages.playbackEnded());
  }

  #released(id: string, error: CodedMessage | undefined): void {
    this.#held.byBinding.delete(id);
    if (id !== this.#own?.id) return;
    this.#own = undefined;
    this.onLost(error);
  }
}

/** Whether `take` failed only because an answer did not come. The sequencer never refuses what it has asked for. */
export function isUnheard(error: unknown): boolean {
  if (!(error instanceof RequestFailure)) return false;
  const { status, fields, reason } = error;
  return status === 503 || fields.bindingStatus === "backendMissing" || reason.code === "backendRefused";
}
