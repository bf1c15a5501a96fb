import { signal } from "@preact/signals";
import { MOST_PINS } from "#scene/swarm/led-shader.ts";
import type { OpenStorage } from "#session/settings/store.ts";
import { isWithinRange, NEW_PIN, type Pin, pinsFromText, textFromPins } from "./pin.ts";

const STORAGE_KEY = "swarmstage.pins";

export type Refusal = "badId" | "taken" | "full";

/** One browser's pins, in the order in which they were made. No drone has two. */
export class PinStore {
  readonly all = signal<readonly Pin[]>([]);
  /** Why the pins in use may not be the stored ones. */
  readonly trouble = signal<"damaged" | "unsaved" | undefined>();
  readonly #openStorage: OpenStorage;

  constructor(openStorage: OpenStorage) {
    this.#openStorage = openStorage;
    this.load();
  }

  load(): void {
    try {
      const { pins, damaged } = pinsFromText(this.#openStorage().getItem(STORAGE_KEY));
      this.all.value = pins;
      this.trouble.value = damaged ? "damaged" : undefined;
    } catch {
      this.trouble.value = "unsaved";
    }
  }

  find(droneId: number | undefined): Pin | undefined {
    return this.all.value.find((pin) => pin.droneId === droneId);
  }

  add(droneId: number): Refusal | undefined {
    const refusal = this.#refusalOf(droneId) ?? (this.all.value.length >= MOST_PINS ? "full" : undefined);
    if (!refusal) this.#keep([...this.all.value, { ...NEW_PIN, droneId }]);
    return refusal;
  }

  /** Moves a pin to another drone, with all that is attached to it. */
  move(fromId: number, droneId: number): Refusal | undefined {
    const refusal = fromId === droneId ? undefined : this.#refusalOf(droneId);
    if (!refusal) this.#keep(this.all.value.map((pin) => (pin.droneId === fromId ? { ...pin, droneId } : pin)));
    return refusal;
  }

  change(droneId: number, changes: Partial<Omit<Pin, "droneId">>): void {
    const other = (pin: Pin): Pin => (changes.isInset && pin.isInset ? { ...pin, isInset: false } : pin);
    this.#keep(this.all.value.map((pin) => (pin.droneId === droneId ? { ...pin, ...changes } : other(pin))));
  }

  remove(droneId: number): void {
    this.#keep(this.all.value.filter((pin) => pin.droneId !== droneId));
  }

  #refusalOf(droneId: number): Refusal | undefined {
    if (!isWithinRange("droneId", droneId)) return "badId";
    return this.find(droneId) ? "taken" : undefined;
  }

  #keep(pins: readonly Pin[]): void {
    this.all.value = pins;
    try {
      this.#openStorage().setItem(STORAGE_KEY, textFromPins(pins));
      this.trouble.value = undefined;
    } catch {
      this.trouble.value = "unsaved";
    }
  }
}
