import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { MOST_PINS, NEW_PIN, type Pin } from "#contract/limits/pins.ts";
import { joinedPins } from "#model/cameras/pins.ts";
import { StoredEntry } from "#session/settings/stored-entry.ts";
import { isWithinRange, readPins } from "./pin.ts";

export type Refusal = "badId" | "taken" | "full";

interface ShowPins {
  onStage: ReadonlySignal<readonly Pin[]>;
  edit(pins: readonly Pin[]): void;
}

/** A station's pins: the show's, and this browser's in the order in which they were made. No drone has two. */
export class PinStore {
  readonly own = signal<readonly Pin[]>([]);
  readonly all = computed((): readonly Pin[] => joinedPins(this.#ofShow.value?.onStage.value ?? [], this.own.value));
  readonly #ofShow: ReadonlySignal<ShowPins | undefined>;
  readonly #stored = new StoredEntry("swarmstage.pins");
  readonly trouble = this.#stored.trouble;

  constructor(ofShow: ReadonlySignal<ShowPins | undefined> = signal()) {
    this.#ofShow = ofShow;
    this.load();
  }

  load(): void {
    const fields = this.#stored.readFields();
    if (!fields) return;
    const { pins, damaged } = readPins(fields.pins ?? []);
    this.own.value = pins;
    if (damaged) this.trouble.value = "damaged";
  }

  find(droneId: number | undefined): Pin | undefined {
    return this.all.value.find((pin) => pin.droneId === droneId);
  }

  isOfShow(droneId: number): boolean {
    return !!this.#ofShow.value?.onStage.value.some((pin) => pin.droneId === droneId);
  }

  /** A new pin is this browser's. */
  add(droneId: number): Refusal | undefined {
    const refusal = this.#refusalOf(droneId) ?? (this.all.value.length >= MOST_PINS ? "full" : undefined);
    if (!refusal) this.#keep([...this.own.value, { ...NEW_PIN, droneId }]);
    return refusal;
  }

  /** Moves a pin to another drone, with all that is attached to it. */
  move(fromId: number, droneId: number): Refusal | undefined {
    const refusal = fromId === droneId ? undefined : this.#refusalOf(droneId);
    if (!refusal) this.#edit(fromId, (pins) => pins.map((pin) => (pin.droneId === fromId ? { ...pin, droneId } : pin)));
    return refusal;
  }

  change(droneId: number, changes: Partial<Omit<Pin, "droneId">>): void {
    const other = (pin: Pin): Pin => (changes.isInset && pin.isInset ? { ...pin, isInset: false } : pin);
    // This browser's inset would hide the one that was just chosen.
    const inset = changes.isInset && this.all.value.find((pin) => pin.isInset);
    if (inset && this.isOfShow(droneId) && !this.isOfShow(inset.droneId))
      this.change(inset.droneId, { isInset: false });
    this.#edit(droneId, (pins) => pins.map((pin) => (pin.droneId === droneId ? { ...pin, ...changes } : other(pin))));
  }

  remove(droneId: number): void {
    this.#edit(droneId, (pins) => pins.filter((pin) => pin.droneId !== droneId));
  }

  #refusalOf(droneId: number): Refusal | undefined {
    if (!isWithinRange("droneId", droneId)) return "badId";
    return this.find(droneId) || this.own.value.some((pin) => pin.droneId === droneId) ? "taken" : undefined;
  }

  /** Changes the list that this drone's pin is in. */
  #edit(droneId: number, edit: (pins: readonly Pin[]) => readonly Pin[]): void {
    const ofShow = this.#ofShow.value;
    if (ofShow && this.isOfShow(droneId)) ofShow.edit(edit(ofShow.onStage.value));
    else this.#keep(edit(this.own.value));
  }

  #keep(pins: readonly Pin[]): void {
    this.own.value = pins;
    this.#stored.writeFields({ pins });
  }
}
