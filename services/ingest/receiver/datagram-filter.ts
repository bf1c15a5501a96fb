import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { AddressSet } from "#runtime/network/address-set.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { nameOf, type Origin, plainAddress } from "../network/origin.ts";
import { markOn, OwnMark } from "../network/relay-marks.ts";

/** Bounds the memory that forged addresses can take. */
const MAX_REMEMBERED = 8192;

/** Counts the datagrams rejected for one reason. It resets when none has come for a while. */
class RejectionCounter {
  count = 0;
  latest: Origin = { address: "", port: 0 };
  #atMs = 0;

  note(origin: Origin, nowMs: number): false {
    this.count++;
    this.latest = origin;
    this.#atMs = nowMs;
    return false;
  }

  expire(nowMs: number): void {
    if (nowMs - this.#atMs >= TIMEOUTS_MS.problemClears) this.count = 0;
  }
}

/** Decides which datagrams reach the receiver: input must be on, the sender allowed, and the packet not our own. */
export class DatagramFilter {
  readonly ownMark = new OwnMark(Math.random);
  readonly #refused = new RejectionCounter();
  readonly #echoes = new RejectionCounter();
  /** Asking the allow-list takes microseconds, so each address is asked about once. */
  readonly #isAllowedByAddress = new Map<string, boolean>();
  /** When each sender that is a stage's output was last heard. */
  readonly #relays = new Map<string, number>();
  #allowed: AddressSet | undefined;
  #isOpen = true;

  configure({ enableInput, allowedSenders }: Pick<ReceiverSettings, "enableInput" | "allowedSenders">): void {
    this.#isOpen = enableInput;
    this.#allowed = allowedSenders.length > 0 ? new AddressSet(allowedSenders) : undefined;
    this.#isAllowedByAddress.clear();
    if (this.#refused.count > 0 && this.#allows(this.#refused.latest.address)) this.#refused.count = 0;
  }

  admits(datagram: Uint8Array, origin: Origin, nowMs: number, isDemo: boolean): boolean {
    if (!this.#isOpen) return false;
    if (isDemo) return true;
    if (!this.#allows(origin.address)) return this.#refused.note(origin, nowMs);
    const mark = markOn(datagram);
    if (mark === 0) return true;
    if (this.ownMark.isEcho(mark, nowMs)) return this.#echoes.note(origin, nowMs);
    if (this.#relays.size >= MAX_REMEMBERED) this.#relays.clear();
    this.#relays.set(nameOf(origin), nowMs);
    return true;
  }

  /** Whether the sender is a stage's output. */
  isRelay(senderName: string): boolean {
    return this.#relays.has(senderName);
  }

  /** Raises and clears its problems. Call it a few times a second. */
  check(problems: ProblemBoard, nowMs: number): void {
    for (const [name, atMs] of this.#relays) if (nowMs - atMs >= TIMEOUTS_MS.problemClears) this.#relays.delete(name);
    const [refused, echoes] = [this.#refused, this.#echoes];
    refused.expire(nowMs);
    echoes.expire(nowMs);
    problems.report("inputOff", { count: Number(!this.#isOpen), params: {} });
    const address = plainAddress(refused.latest.address);
    problems.report("senderRefused", { count: refused.count, params: { address } });
    problems.report("outputLoop", { count: echoes.count, params: { sender: nameOf(echoes.latest) } });
  }

  #allows(address: string): boolean {
    if (!this.#allowed) return true;
    let verdict = this.#isAllowedByAddress.get(address);
    if (verdict === undefined) {
      if (this.#isAllowedByAddress.size >= MAX_REMEMBERED) this.#isAllowedByAddress.clear();
      verdict = this.#allowed.has(address);
      this.#isAllowedByAddress.set(address, verdict);
    }
    return verdict;
  }
}
