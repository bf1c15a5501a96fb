// nats-server makes a publisher wait at every message for a subscriber that has much unread: from half of `max_pending`
// (32 MiB by default) in 2.9, from three quarters in 2.12. So a subscription to a bulky subject tells the server to end
// it after so many messages, and moves that end on as it reads. One that stops reading is sent no more, and slows nobody.
import { type DescMessage, getOption } from "@bufbuild/protobuf";
import type { Msg, NatsConnection, Subscription } from "@nats-io/transport-node";
import {
  BackendFrameSchema,
  DmxFrameSchema,
  FleetHealthSchema,
  InputFrameSchema,
  PlanSchema,
  RosterSchema,
  SwarmFrameSchema,
  subject as subjectOption,
} from "#proto";

/** What a connection's subscriptions of each kind may have unread between them. The sum is under the server's 32 MiB. */
const BUDGET_BYTES = { frames: 20e6, reports: 4e6, dmx: 4e6 };
/** Small messages are limited too, to this long at their present rate, since they may grow while nobody reads. */
const BACKLOG_S = 10;
/** Whatever their size, so that a message in parts can arrive whole. */
const FEWEST_MESSAGES = 8;
const RENEW_EVERY = 16;
/** Messages this much larger than reckoned shorten the limits at once. */
const GROWTH = 1.25;
/** The size reckoned falls slowly, since one sender's large frames may come between another's many small ones. */
const SHRINKAGE = 0.9;

interface Kind {
  budget: keyof typeof BUDGET_BYTES;
  /** How many may come at once on a quiet subject. */
  burst: number;
}

/** The publishers of these keep to a rate. */
const PACED = 100;
/** These come as fast as senders and backends like. */
const UNPACED = 4000;
const BULKY: ReadonlyArray<[DescMessage, Kind]> = [
  [InputFrameSchema, { budget: "frames", burst: UNPACED }],
  [BackendFrameSchema, { budget: "frames", burst: UNPACED }],
  [SwarmFrameSchema, { budget: "frames", burst: PACED }],
  [PlanSchema, { budget: "frames", burst: PACED }],
  [RosterSchema, { budget: "reports", burst: PACED }],
  [FleetHealthSchema, { budget: "reports", burst: PACED }],
  [DmxFrameSchema, { budget: "dmx", burst: UNPACED }],
];
const KINDS = BULKY.flatMap(([schema, kind]) => {
  const ending = `.${getOption(schema, subjectOption)}`;
  return [ending, `${ending}.live`].map((each) => ({ ending: each, kind }));
});

type Callback = (error: Error | null, message: Msg) => void;
export type Subscribed = Pick<Subscription, "unsubscribe">;

/** The subscriptions that share a budget. Each may have the same number of messages unread. */
class Budget {
  readonly members = new Set<LimitedSubscription>();
  /** The largest recent message. It outlasts a subscription, since the next may be paused before it reads one. */
  readonly bytesBySubject = new Map<string, number>();
  readonly #bytes: number;

  constructor(bytes: number) {
    this.#bytes = bytes;
  }

  get messages(): number {
    let roundBytes = 0;
    for (const { subject } of this.members) roundBytes += this.bytesBySubject.get(subject) ?? 0;
    return Math.max(FEWEST_MESSAGES, this.#bytes / roundBytes);
  }
}

const budgetsOf = new WeakMap<NatsConnection, Partial<Record<Kind["budget"], Budget>>>();

/** As `connection.subscribe`, but a bulky subject skips what comes while its reader is far behind. */
export function subscribeWithLimit(
  connection: NatsConnection,
  subject: string,
  { callback }: { callback: Callback },
): Subscribed {
  const kind = KINDS.find(({ ending }) => subject.endsWith(ending))?.kind;
  if (!kind) return connection.subscribe(subject, { callback });
  const budgets = budgetsOf.get(connection) ?? {};
  budgetsOf.set(connection, budgets);
  const budget = budgets[kind.budget] ?? new Budget(BUDGET_BYTES[kind.budget]);
  budgets[kind.budget] = budget;
  return new LimitedSubscription(connection, subject, callback, budget, kind.burst);
}

class LimitedSubscription {
  readonly subject: string;
  readonly #connection: NatsConnection;
  readonly #callback: Callback;
  readonly #budget: Budget;
  readonly #burst: number;
  #subscription: Subscription;
  /** The count of messages that the server is known to allow. A later end may have reached it too late. */
  #confirmedEnd = 0;
  /** The ends that the server has been told and has not yet answered for, oldest first. */
  #askedEnds: number[] = [];
  #perSecond = 0;
  #sample = { sinceMs: performance.now(), messages: 0, largestBytes: 0 };

  constructor(connection: NatsConnection, subject: string, callback: Callback, budget: Budget, burst: number) {
    this.subject = subject;
    this.#connection = connection;
    this.#callback = callback;
    this.#budget = budget;
    this.#burst = burst;
    budget.members.add(this);
    this.#subscription = this.#subscribe();
  }

  unsubscribe(): void {
    this.#budget.members.delete(this);
    this.#subscription.unsubscribe();
  }

  get #allowance(): number {
    return Math.floor(Math.min(this.#budget.messages, Math.max(this.#burst, this.#perSecond * BACKLOG_S)));
  }

  #subscribe(): Subscription {
    this.#askedEnds = [];
    this.#confirmedEnd = this.#allowance;
    return this.#connection.subscribe(this.subject, {
      max: this.#confirmedEnd,
      callback: (error, message) => {
        if (!error) this.#count(message.data.length);
        this.#callback(error, message);
      },
    });
  }

  #count(bytes: number): void {
    if (this.#connection.isClosed()) return;
    if (this.#subscription.getReceived() >= Math.min(this.#confirmedEnd, ...this.#askedEnds)) {
      this.#subscription.unsubscribe();
      this.#subscription = this.#subscribe();
    }
    const sample = this.#sample;
    sample.messages++;
    sample.largestBytes = Math.max(sample.largestBytes, bytes);
    const { bytesBySubject, members } = this.#budget;
    const reckonedBytes = bytesBySubject.get(this.subject) ?? 0;
    if (bytes > reckonedBytes * GROWTH) {
      bytesBySubject.set(this.subject, bytes);
      for (const member of members) member.#renew();
    } else if (sample.messages >= Math.min(RENEW_EVERY, this.#allowance / 4)) {
      const nowMs = performance.now();
      this.#perSecond = (1000 * sample.messages) / (nowMs - sample.sinceMs);
      bytesBySubject.set(this.subject, Math.max(sample.largestBytes, reckonedBytes * SHRINKAGE));
      this.#sample = { sinceMs: nowMs, messages: 0, largestBytes: 0 };
      this.#renew();
    }
  }

  #renew(): void {
    const askedEnds = this.#askedEnds;
    const end = this.#subscription.getReceived() + this.#allowance;
    askedEnds.push(end);
    // With a count, this only moves the end.
    this.#subscription.unsubscribe(end);
    // Had the server reached an earlier end first, that message would come before this answer, and start a new list.
    const confirm = (): void => {
      askedEnds.shift();
      if (askedEnds === this.#askedEnds) this.#confirmedEnd = end;
    };
    this.#connection.flush().then(confirm, () => {});
  }
}
