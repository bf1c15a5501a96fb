import type { MessageInitShape } from "@bufbuild/protobuf";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { nowMs } from "#core/time/clock.ts";
import {
  BackendFrameSchema,
  BackendHelloSchema,
  BackendService,
  BindingStatus,
  type Mode,
  type Offer,
  OwnershipSchema,
} from "#proto";
import type { ServiceContext } from "../service/service.ts";

const HELLO_MS = 500;
/** A list of bindings that was published before one was accepted may still arrive this long after. */
const SETTLE_MS = 3000;

export interface BackendRole {
  name: string;
  mode: Mode;
  fixedStepS: number;
  /** To refuse, throw a `RequestFailure`. */
  accept(offer: Offer): void;
  /** `error` says why, unless someone simply released it. */
  release(bindingId: string, error: CodedMessage | undefined): void;
  /** State ended before it had stored the binding. Return true to bind again, in place of having it released. */
  forgotten?(bindingId: string): boolean;
}

/** A service's side of the public backend protocol. */
export class BackendLink {
  readonly #context: ServiceContext;
  readonly #role: BackendRole;
  /** `knownTo` is the epoch of the last state that had it. */
  readonly #accepted = new Map<string, { atMs: number; knownTo: string }>();
  #stateEpoch = "";

  constructor(context: ServiceContext, role: BackendRole) {
    const { bus, peers, every } = context;
    this.#context = context;
    this.#role = role;
    const addressee = { instance: role.name };
    const accept = (offer: Offer): object => {
      role.accept(offer);
      this.#accepted.set(offer.bindingId, { atMs: nowMs(), knownTo: this.#stateEpoch });
      return {};
    };
    bus.respond(BackendService.method.accept, accept, addressee);
    bus.respond(BackendService.method.release, ({ id }) => this.#release(id), addressee);

    // A release can be lost with the bus. A binding that is only missing its backend will be offered again.
    bus.subscribeLatest(OwnershipSchema, ({ bindings, epoch }) => {
      this.#stateEpoch = epoch;
      for (const [id, accepted] of this.#accepted) {
        const { status, errorNote } = bindings.find((binding) => binding.id === id) ?? {};
        const stands = status === BindingStatus.BOUND || status === BindingStatus.BACKEND_MISSING;
        if (status !== undefined) accepted.knownTo = epoch;
        if (accepted.knownTo !== epoch && role.forgotten?.(id)) continue;
        if (!stands && nowMs() - accepted.atMs > SETTLE_MS) this.#release(id, errorNote && messageFromWire(errorNote));
      }
    });
    every(HELLO_MS, () => this.hello());
    peers.onNewcomer(() => this.hello());
    bus.onConnect(() => this.hello());
    this.hello();
  }

  hello({ leaving = false } = {}): void {
    const { name, mode, fixedStepS } = this.#role;
    this.#context.bus.publish(BackendHelloSchema, { name, mode, fixedStepS, epoch: this.#context.epoch, leaving });
  }

  publish(frame: Omit<MessageInitShape<typeof BackendFrameSchema>, "$typeName" | "backend" | "sentAtMs">): void {
    this.#context.bus.publish(BackendFrameSchema, { ...frame, backend: this.#role.name, sentAtMs: nowMs() });
  }

  #release(id: string, error?: CodedMessage): object {
    if (this.#accepted.delete(id)) this.#role.release(id, error);
    return {};
  }
}
