import { randomUUID } from "node:crypto";
import {
  type DescMessage,
  type DescMethod,
  fromBinary,
  getOption,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import { MethodOptions_IdempotencyLevel } from "@bufbuild/protobuf/wkt";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { ReplySchema, request_subject, subject, TimeLeftSchema } from "#proto";
import { acknowledged } from "../storage/changes.ts";
import { type Carrier, DEFAULT_PREFIX, type Delivery, INBOX } from "./carrier.ts";
import { type Deadline, deadlineOf, inboxWithin, NO_DEADLINE } from "./deadline.ts";
import { watchEcho } from "./echo-watch.ts";
import { encode } from "./encode.ts";
import type { Generations } from "./generations.ts";

const REQUEST_TIMEOUT_MS = 2000;
/** The end of a time-out is kept for the answer, so that work which begins in time is not reported as failed. */
const ANSWER_MARGIN = { share: 0.1, mostMs: 500 };
const IS_AWAITED = encode(ReplySchema, { outcome: { case: "isAwaited", value: {} } });
/** Room for the heartbeats of a large venue. */
const MOST_REPEATS = 32;

type Method<I extends DescMessage, O extends DescMessage> = DescMethod & { input: I; output: O };
type Outcome = MessageInitShape<typeof ReplySchema>["outcome"];
type Unsubscribe = () => void;

export interface BusOptions {
  /** Keeps apart the stages that share a NATS server. */
  prefix?: string;
  /** Told of a message that could not be read, or whose handler threw. The bus carries on. */
  onError: (error: unknown, subject: string) => void;
  /** What the carrier is fenced by, for those who also reach a service in another way, or keep what it told them. */
  generations?: Generations;
}

export interface Addressee {
  /** Ends the subject: which instance of a service is meant, or which variant of a message. */
  instance?: string;
}

/** Typed messages between services. Each message and method takes its subject from its definition in `proto/`. */
export class Bus {
  readonly generations?: Generations | undefined;
  readonly #carrier: Carrier;
  readonly #prefix: string;
  readonly #onError: BusOptions["onError"];
  readonly #subjects = new Map<DescMessage | DescMethod, string>();
  /** The cancel function of each request that awaits its answer. */
  readonly #waiting = new Set<() => void>();

  constructor(carrier: Carrier, { prefix = DEFAULT_PREFIX, onError, generations }: BusOptions) {
    this.generations = generations;
    this.#carrier = carrier;
    this.#prefix = prefix;
    this.#onError = onError;
    // What was under way on the connection before may have been lost with it.
    carrier.onConnect(() => {
      for (const cancel of this.#waiting) cancel();
    });
  }

  get connected(): boolean {
    return this.#carrier.connected;
  }

  /** Calls back whenever the bus becomes connected, which is the time to repeat what others may have missed. */
  onConnect(listener: () => void): void {
    this.#carrier.onConnect(listener);
  }

  /** The message is encoded before this returns, so its columns may be reused. It is dropped while disconnected. */
  publish<D extends DescMessage>(schema: D, message: MessageInitShape<D>, { instance }: Addressee = {}): void {
    this.#carrier.send(this.#subjectOf(schema, instance), encode(schema, message));
  }

  /** Hands over every message, in order. */
  subscribe<D extends DescMessage>(
    schema: D,
    handler: (message: MessageShape<D>) => void,
    { instance }: Addressee = {},
  ): Unsubscribe {
    return this.#carrier.listen(this.#subjectOf(schema, instance), ({ payload }) =>
      this.#handle(schema, payload, handler),
    );
  }

  /** For small messages that mostly say the same again. A repeat is handed over as the same object, so never change one. */
  subscribeRepeated<D extends DescMessage>(schema: D, handler: (message: MessageShape<D>) => void): Unsubscribe {
    const known = new Map<string, MessageShape<D>>();
    const read = (payload: Uint8Array): MessageShape<D> => {
      const key = Buffer.from(payload.buffer, payload.byteOffset, payload.length).toString("latin1");
      const message = known.get(key) ?? fromBinary(schema, payload);
      if (known.size >= MOST_REPEATS) known.clear();
      known.set(key, message);
      return message;
    };
    return this.#carrier.listen(this.#subjectOf(schema), ({ payload }) => this.#handle(schema, payload, handler, read));
  }

  /**
   * Latest-wins, for frames: of the messages that queued while the thread was busy, delivers only the last; or the last
   * `keep`, as far as they fit in `keepBytes`.
   */
  subscribeLatest<D extends DescMessage>(
    schema: D,
    handler: (message: MessageShape<D>) => void,
    { keep = 1, keepBytes = Number.POSITIVE_INFINITY } = {},
  ): Unsubscribe {
    const queued: Uint8Array[] = [];
    let pending: NodeJS.Immediate | undefined;
    const unsubscribe = this.#carrier.listen(this.#subjectOf(schema), ({ payload }) => {
      queued.push(payload);
      while (queued.length > Math.max(1, Math.min(keep, keepBytes / payload.length))) queued.shift();
      pending ??= setImmediate(() => {
        pending = undefined;
        for (const kept of queued.splice(0)) this.#handle(schema, kept, handler);
      });
    });
    return () => {
      clearImmediate(pending);
      unsubscribe();
    };
  }

  /**
   * Rejects with a `RequestFailure`: the responder's own, or a 503 that names the service that did not answer. That
   * service then does not begin the work any more.
   */
  async request<I extends DescMessage, O extends DescMessage>(
    method: Method<I, O>,
    request: MessageInitShape<I>,
    { instance, timeoutMs = REQUEST_TIMEOUT_MS }: Addressee & { timeoutMs?: number } = {},
  ): Promise<MessageShape<O>> {
    const [service] = getOption(method, request_subject).split(".");
    if (!this.connected) throw busDown(service);
    const endMs = nowMs() + timeoutMs - Math.min(timeoutMs * ANSWER_MARGIN.share, ANSWER_MARGIN.mostMs);
    const payload = encode(method.input, request);
    const answer = await this.#exchange(this.#subjectOf(method, instance), payload, timeoutMs, endMs);
    if (!answer) throw new RequestFailure(503, runtimeMessages.busWentDown({ service }));
    const { outcome } = fromBinary(ReplySchema, answer);
    if (outcome.case === "result") return fromBinary<O>(method.output, outcome.value);
    if (outcome.case === "failure")
      throw new RequestFailure(outcome.value.status, messageFromWire(outcome.value), outcome.value.fields);
    throw new RequestFailure(503, runtimeMessages.serviceNotAnswering({ service }));
  }

  /**
   * Answers a method. To refuse a request, throw a `RequestFailure`. The deadline is confirmed before the handler runs,
   * unless the method's `idempotency_level` says that it does no harm late: a reading, or an audit entry.
   */
  respond<I extends DescMessage, O extends DescMessage>(
    method: Method<I, O>,
    handler: (request: MessageShape<I>, deadline: Deadline) => MessageInitShape<O> | Promise<MessageInitShape<O>>,
    { instance }: Addressee = {},
  ): Unsubscribe {
    const requestSubject = this.#subjectOf(method, instance);
    const mayBeLate = method.idempotency !== MethodOptions_IdempotencyLevel.IDEMPOTENCY_UNKNOWN;
    const outcomeOf = async (payload: Uint8Array, replyTo: string): Promise<Outcome> => {
      try {
        const deadline = mayBeLate ? NO_DEADLINE : deadlineOf(replyTo, (ms) => this.#askLeftMs(replyTo, ms));
        if (!mayBeLate) await deadline.confirm();
        const result = await acknowledged(() => handler(fromBinary<I>(method.input, payload), deadline));
        return { case: "result", value: encode<O>(method.output, result) };
      } catch (error) {
        if (error instanceof RequestFailure) {
          return { case: "failure", value: { status: error.status, ...error.reason, fields: error.fields } };
        }
        this.#onError(error, requestSubject);
        const reason = runtimeMessages.serviceFailed({ method: method.name, cause: String(error) });
        return { case: "failure", value: { status: 500, ...reason } };
      }
    };
    return this.#carrier.listen(requestSubject, async ({ payload, replyTo }: Delivery) => {
      if (replyTo) this.#carrier.send(replyTo, encode(ReplySchema, { outcome: await outcomeOf(payload, replyTo) }));
    });
  }

  close(): Promise<void> {
    return this.#carrier.close();
  }

  async #askLeftMs(replyTo: string, timeoutMs: number): Promise<number> {
    const answer = await this.#exchange(replyTo, IS_AWAITED, timeoutMs);
    return answer ? fromBinary(TimeLeftSchema, answer).leftMs : 0;
  }

  /**
   * Unset if the bus fails. No bytes if time runs out, which is also how NATS says at once that nobody listens.
   * `endMs` is the deadline that the responder is told when it asks.
   */
  #exchange(
    requestSubject: string,
    payload: Uint8Array,
    timeoutMs: number,
    endMs?: number,
  ): Promise<Uint8Array | undefined> {
    return new Promise((resolve) => {
      const inbox = endMs === undefined ? INBOX + randomUUID() : inboxWithin(timeoutMs);
      const finish = (answer?: Uint8Array): void => {
        clearTimeout(timer);
        stopWatching();
        this.#waiting.delete(finish);
        stopListening();
        resolve(answer);
      };
      const timer = setTimeout(finish, timeoutMs, new Uint8Array());
      const stopWatching = watchEcho(this.#carrier, finish);
      this.#waiting.add(finish);
      const stopListening = this.#carrier.listen(inbox, ({ payload: answer, replyTo }) => {
        const isQuestion = replyTo && endMs !== undefined && Buffer.compare(answer, IS_AWAITED) === 0;
        if (isQuestion) this.#carrier.send(replyTo, encode(TimeLeftSchema, { leftMs: endMs - nowMs() }));
        else finish(answer);
      });
      this.#carrier.send(requestSubject, payload, inbox);
    });
  }

  #handle<D extends DescMessage>(
    schema: D,
    payload: Uint8Array,
    handler: (message: MessageShape<D>) => void,
    read = (bytes: Uint8Array) => fromBinary(schema, bytes),
  ): void {
    try {
      handler(read(payload));
    } catch (error) {
      this.#onError(error, this.#subjectOf(schema));
    }
  }

  #subjectOf(definition: DescMessage | DescMethod, instance?: string): string {
    let known = this.#subjects.get(definition);
    if (known === undefined) {
      const name = definition.kind === "rpc" ? getOption(definition, request_subject) : getOption(definition, subject);
      if (!name) throw new TypeError(`${definition.name} has no subject in proto/`);
      known = `${this.#prefix}.${name}`;
      this.#subjects.set(definition, known);
    }
    return instance === undefined ? known : `${known}.${instance}`;
  }
}

export function busDown(service: string): RequestFailure {
  return new RequestFailure(503, runtimeMessages.busDown({ service }));
}
