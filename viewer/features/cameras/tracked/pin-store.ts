import { signal } from "@preact/signals";
import { MOST_PINS } from "#scene/swarm/led-shader.ts";
import { StoredEntry } from "#session/settings/stored-entry.ts";
import { isWithinRange, NEW_PIN, type Pin, readPins } from "./pin.ts";

export type Refusal = "badId" | "taken" | "full";

/** One browser's pins, in the order in which they were made. No drone has two. */
export class PinStore {
  readonly all = signal<readonly Pin[]>([]);
  readonly #stored = new StoredEntry("swarmstage.pins");
  readonly trouble = this.#stored.trouble;

  constructor() {
    this.load();
  }

  load(): void {
    const fields = this.#stored.readFields();
    if (!fields) return;
    const { pins, damaged } = readPins(fields.pins ?? []);
    this.all.value = pins;
    if (damaged) this.trouble.value = "damaged";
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
    this.#stored.writeFields({ pins });
  }
}
