import { MAX_DRONES } from "#core/drones/columns.ts";
import { SequenceCounter } from "#core/traffic/sequence-counter.ts";
import { PositionOrder } from "./position-order.ts";

/**
 * Room for the cameras and ground stations beside the largest fleet, and for ids from frames with an unverifiable
 * checksum.
 */
const SPARE_COMPONENTS = 4096;
export const MAX_COMPONENTS = MAX_DRONES + SPARE_COMPONENTS;
export const COMPONENT_EXPIRY_MS = 60_000;
/** Longer than LDLink's: a drone may send once a second, and a few lost packets must not pass for a restart. */
const RESTART_SILENCE_MS = 5000;
const MAX_LINKS = 4;

/** `equipment`: a camera, a companion computer or the like. `undecided`: it has sent no heartbeat and no position. */
export type Role = "undecided" | "vehicle" | "groundStation" | "equipment";

interface Link {
  sender: string;
  readonly counter: SequenceCounter;
}

/** What is known of one system and component on one port. */
export class Component {
  role: Role = "undecided";
  heardAtMs = 0;
  /** The lowest id that its BATTERY_STATUS has named, which we take for the flight battery. */
  batteryId: number | undefined;
  /** From its heartbeat. */
  isArduPilot = false;
  readonly order = new PositionOrder();
  /** The latest link, which is nearly always the only one, and the earlier ones, the latest first. */
  #sender = "";
  #counter: SequenceCounter | undefined;
  #earlier: Link[] = [];

  /** Two senders that claim one id count separately, and read as one counter they would look like heavy loss. */
  counterFor(sender: string): SequenceCounter {
    if (this.#counter && sender === this.#sender) return this.#counter;
    const counter = this.#earlier.find((link) => link.sender === sender)?.counter;
    const others = this.#earlier.filter((link) => link.sender !== sender);
    if (this.#counter)
      this.#earlier = [{ sender: this.#sender, counter: this.#counter }, ...others].slice(0, MAX_LINKS - 1);
    this.#sender = sender;
    this.#counter = counter ?? new SequenceCounter(RESTART_SILENCE_MS);
    return this.#counter;
  }
}

/** The components heard lately, bounded in number. */
export class ComponentTable {
  readonly #components = new Map<number, Component>();

  get size(): number {
    return this.#components.size;
  }

  find(port: number, system: number, component: number): Component | undefined {
    return this.#components.get(keyOf(port, system, component));
  }

  /** Finds or adds one, unless there is no room. Unchecked frames get little, so noise cannot crowd out a fleet. */
  hear(port: number, system: number, component: number, isChecked: boolean, nowMs: number): Component | undefined {
    const key = keyOf(port, system, component);
    let found = this.#components.get(key);
    if (!found) {
      if (this.size >= (isChecked ? MAX_COMPONENTS : SPARE_COMPONENTS)) return undefined;
      found = new Component();
      this.#components.set(key, found);
    }
    found.heardAtMs = nowMs;
    return found;
  }

  expire(nowMs: number): void {
    this.#components.forEach(({ heardAtMs }, key, components) => {
      if (nowMs - heardAtMs >= COMPONENT_EXPIRY_MS) components.delete(key);
    });
  }
}

function keyOf(port: number, system: number, component: number): number {
  return (port << 16) | (component << 8) | system;
}
