import { randomUUID } from "node:crypto";
import { caughtMessage } from "#contract/messages/general.ts";
import { bindingMessages } from "#contract/messages/state.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type BackendHello, BindingStatus } from "#proto";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import { Backends, type RegisteredBackend } from "./backends.ts";
import { availableDrones, BindingRefusal, checkFixedStep, registeredBackend } from "./checks.ts";

const { UNBOUND, BOUND, BACKEND_MISSING, REJECTED } = BindingStatus;
const OBSOLETE = 410;
const UNANSWERED = 503;

export interface BindingTerms {
  backend: string;
  overrideAircraft: boolean;
  /** The backend's own options, as they are stored. Empty if there are none. */
  optionsJson: string;
  /** Who first requested it. Repeating the request does not change this. */
  maker?: { id: string; name: string } | undefined;
}

export interface Binding extends BindingTerms {
  id: string;
  /** Ascending. */
  ids: Uint16Array;
  status: BindingStatus;
  /** Why it last failed. */
  error?: CodedMessage | undefined;
}

export interface BindingRequest extends BindingTerms {
  droneIds: ArrayLike<number>;
  /** The id of a binding that this one takes the place of. */
  replaces?: string;
}

/** What the bindings need from the rest of state, and from the backends. */
export interface BindingHost {
  isAircraft(id: number): boolean;
  /** Rejects unless the backend takes every drone. */
  offer(binding: Binding, isRestored: boolean): Promise<void>;
  release(binding: Binding): void;
  /** The drones now belong to this backend or, with none, to their live data. */
  assign(ids: Uint16Array, backend: RegisteredBackend | undefined): void;
  /** Resolves when the present bindings are stored. */
  changed(): Promise<void>;
}

/** Who owns each drone. Requests are serialised, so of two that race for a drone the second finds it taken. */
export class Bindings {
  readonly backends = new Backends();
  /** The last failure, until the next success or unbinding. */
  failure: { backend: string; refusal: BindingRefusal } | undefined;
  readonly #all = new Map<string, Binding>();
  readonly #ofDrone = new Array<Binding | undefined>(MAX_DRONES).fill(undefined);
  /** Backends that were too busy to answer when a binding was offered back. It is offered again at their next hello. */
  readonly #unanswered = new Set<string>();
  readonly #mutex = new Mutex();
  readonly #host: BindingHost;

  /** Bindings from before a restart reserve nothing until their backend is heard, and they pass the checks again. */
  constructor(host: BindingHost, stored: Array<Omit<Binding, "status" | "error">> = []) {
    this.#host = host;
    for (const binding of stored) {
      const error = bindingMessages.backendAwaited({ backend: binding.backend });
      this.#all.set(binding.id, { ...binding, status: BACKEND_MISSING, error });
    }
  }

  list(): Binding[] {
    return [...this.#all.values()];
  }

  of(droneId: number): Binding | undefined {
    return this.#ofDrone[droneId];
  }

  /** Binds every drone, or throws a `BindingRefusal` and changes no owner. */
  bind(request: BindingRequest, deadline = NO_DEADLINE): Promise<Binding> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const sameBackend = this.list().filter(({ backend }) => backend === request.backend);
      const repeated = sameBackend.find((binding) => isRepeat(request, binding));
      if (repeated?.status === BOUND) return repeated;
      try {
        return await this.#attempt(request, sameBackend.find(({ id }) => id === request.replaces) ?? repeated);
      } finally {
        await this.#host.changed();
      }
    });
  }

  unbind(id: string, deadline = NO_DEADLINE): Promise<Binding> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const binding = this.#all.get(id);
      if (!binding) throw new RequestFailure(404, bindingMessages.noSuchBinding({ quoted: JSON.stringify(id) }));
      this.#end(binding, UNBOUND);
      this.#all.delete(id);
      this.failure = undefined;
      this.#host.release(binding);
      await this.#host.changed();
      return binding;
    });
  }

  /** Resolves when the bindings of a backend that has just joined have been tried again. */
  async hear(hello: BackendHello, nowMs: number): Promise<void> {
    const { left, joined } = this.backends.hear(hello, nowMs);
    if (left) this.#lose(hello.name);
    const isBack = this.#unanswered.delete(hello.name) || joined;
    if (isBack) await this.#mutex.run(() => this.#restore(hello.name));
    if (left || isBack) await this.#host.changed();
  }

  /**
   * Takes back the drones of silent backends. It skips the mutex, whose holder may be waiting for that very backend.
   */
  expire(nowMs: number): void {
    const silent = this.backends.expire(nowMs);
    for (const name of silent) this.#lose(name);
    if (silent.length > 0) void this.#host.changed();
  }

  async #attempt(request: BindingRequest, before: Binding | undefined): Promise<Binding> {
    try {
      const backend = registeredBackend(this.backends, request.backend);
      // A confirmation covers the drones that it was given for, not those that join an active binding later.
      const mayHide = request.overrideAircraft && before?.status !== BOUND;
      const ids = availableDrones(request.droneIds, {
        rivalOf: (id) => (this.#ofDrone[id] === before ? undefined : this.#ofDrone[id]),
        isProtected: (id) => !mayHide && !this.#ofDrone[id] && this.#host.isAircraft(id),
      });
      checkFixedStep(backend);
      const { overrideAircraft, optionsJson } = request;
      const { maker } = before ?? request;
      const terms = { overrideAircraft, optionsJson, maker: maker && { id: maker.id, name: maker.name } };
      const binding = { ...terms, backend: backend.name, id: before?.id ?? randomUUID(), ids, status: BOUND };
      await this.#offer(binding, backend, before);
      this.#commit(binding, backend, before);
      this.failure = undefined;
      return binding;
    } catch (error) {
      if (error instanceof BindingRefusal) this.failure = { backend: request.backend, refusal: error };
      throw error;
    }
  }

  /** Check 4: the backend accepts. The other three are in checks.ts. */
  async #offer(binding: Binding, { name, epoch }: RegisteredBackend, before: Binding | undefined): Promise<void> {
    try {
      await this.#host.offer(binding, before !== undefined && before.status !== BOUND);
    } catch (error) {
      if (before?.status === BACKEND_MISSING && error instanceof RequestFailure && error.status === UNANSWERED) {
        this.#unanswered.add(name);
        throw new BindingRefusal("backendMissing", bindingMessages.backendAwaited({ backend: name }));
      }
      // A backend that was only slow may still accept, so the offer is taken back in every case.
      if (before?.status !== BOUND) this.#host.release(binding);
      if (before && before.status !== BOUND && error instanceof RequestFailure && error.status === OBSOLETE) {
        this.#all.delete(before.id);
        if (this.failure?.backend === name) this.failure = undefined;
        throw error;
      }
      const reason = caughtMessage(error);
      throw new BindingRefusal("rejected", bindingMessages.backendRefused({ backend: name, reason }));
    }
    if (this.backends.get(name)?.epoch === epoch) return;
    this.#host.release(binding);
    throw new BindingRefusal("backendMissing", bindingMessages.backendLeftDuringOffer({ backend: name }));
  }

  /** Synchronous, so that no frame or answer ever shows half a binding. */
  #commit(binding: Binding, backend: RegisteredBackend, before: Binding | undefined): void {
    const added = binding.ids.filter((id) => this.#ofDrone[id] === undefined);
    for (const id of binding.ids) this.#ofDrone[id] = binding;
    this.#all.set(binding.id, binding);
    this.#host.assign(added, backend);
    if (before) this.#end(before, UNBOUND);
  }

  #end(binding: Binding, status: BindingStatus, error?: CodedMessage): void {
    const owned = binding.ids.filter((id) => this.#ofDrone[id] === binding);
    for (const id of owned) this.#ofDrone[id] = undefined;
    Object.assign(binding, { status, error });
    if (owned.length > 0) this.#host.assign(owned, undefined);
  }

  #lose(backend: string): void {
    for (const binding of this.list()) {
      if (binding.backend !== backend || binding.status !== BOUND) continue;
      const reason = bindingMessages.backendGone({ backend });
      this.#end(binding, BACKEND_MISSING, reason);
      this.failure = { backend, refusal: new BindingRefusal("backendMissing", reason, Array.from(binding.ids)) };
    }
  }

  async #restore(backend: string): Promise<void> {
    for (const binding of this.list()) {
      if (binding.backend !== backend || binding.status !== BACKEND_MISSING) continue;
      await this.#attempt({ ...binding, droneIds: binding.ids }, binding).catch((error: unknown) => {
        if (!(error instanceof BindingRefusal)) return;
        this.#end(binding, error.bindingStatus === "rejected" ? REJECTED : BACKEND_MISSING, error.reason);
      });
    }
  }
}

/** The same drones, in any order, with the same options. */
function isRepeat({ droneIds, optionsJson }: BindingRequest, binding: Binding): boolean {
  if (droneIds.length !== binding.ids.length || optionsJson !== binding.optionsJson) return false;
  return Float64Array.from(droneIds)
    .sort()
    .every((id, i) => id === binding.ids[i]);
}
