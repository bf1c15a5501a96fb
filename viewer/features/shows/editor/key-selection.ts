import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Key, KeyOperation } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { isInRange, type KeyRange, movedTime } from "#model/curves/edit-keys.ts";
import { keyAt } from "#model/curves/key-change.ts";
import type { EditSession } from "./edit-session.ts";
import { findDrone } from "./outline.ts";

export const CURVE_SCOPES = ["shown", "position", "light", "all"] as const;
type CurveScope = (typeof CURVE_SCOPES)[number];

const CURVES_IN: Record<Exclude<CurveScope, "shown">, readonly CurveName[]> = {
  position: ["x", "y", "z"],
  light: ["r", "g", "b", "brightness"],
  all: CURVES,
};
const NO_KEYS: Key[] = [];
const NO_IDS: ReadonlySet<number> = new Set();

/** The shown curve, and either one of its keys or a range of time. A range may cover other curves and drones too. */
export class KeySelection {
  readonly curve = signal<CurveName>("z");
  readonly curveScope = signal<CurveScope>("shown");
  readonly #editing: EditSession;
  readonly #keyTimeS = signal<number | undefined>();
  readonly #range = signal<KeyRange | undefined>();
  readonly #tickedIds = signal(NO_IDS);
  readonly #shownId = computed(() => this.#editing.choice.value?.droneId);

  /** Those of the shown curve. */
  readonly keys = computed(() => this.#editing.section.value?.curves[this.curve.value] ?? NO_KEYS);
  readonly key = computed(() => keyAt(this.keys.value, this.#keyTimeS.value));
  /** The shown drone is always one of them. */
  readonly droneIds: ReadonlySignal<ReadonlySet<number>> = computed(() => {
    const shownId = this.#shownId.value;
    if (shownId === undefined) return NO_IDS;
    return this.#tickedIds.value.has(shownId) ? this.#tickedIds.value : new Set([shownId]);
  });
  readonly curves = computed(() => {
    const scope = this.curveScope.value;
    return scope === "shown" ? [this.curve.value] : [...CURVES_IN[scope]];
  });
  /** A range covers more than the shown curve. */
  readonly isWide = computed(() => this.droneIds.value.size > 1 || this.curveScope.value !== "shown");
  readonly range = computed((): KeyRange | undefined => {
    const range = this.#range.value;
    return range && this.isWide.value ? { startS: range.startS, endS: range.endS } : range;
  });
  /** Those of the shown curve that are in the range. */
  readonly keysInRange = computed(() => {
    const range = this.range.value;
    const isCovered = range && this.curves.value.includes(this.curve.value);
    return isCovered ? this.keys.value.filter(({ timeS }) => isInRange(range, timeS)) : NO_KEYS;
  });

  constructor(editing: EditSession) {
    this.#editing = editing;
    effect(() => {
      const shownId = this.#shownId.value;
      if (shownId === undefined || !this.#tickedIds.peek().has(shownId)) this.#tickedIds.value = NO_IDS;
      this.#forgetBox();
    });
  }

  showCurve(curve: CurveName): void {
    batch(() => {
      this.curve.value = curve;
      this.#keyTimeS.value = undefined;
      this.#forgetBox();
    });
  }

  /** With no time, selects nothing. */
  selectKey(timeS?: number): void {
    batch(() => {
      this.#keyTimeS.value = timeS;
      this.#range.value = undefined;
    });
  }

  selectRange(range: KeyRange): void {
    batch(() => {
      this.#keyTimeS.value = undefined;
      this.#range.value = range;
    });
  }

  /** Selects these keys of the shown curve, and none between them. */
  selectKeysAt(timesS: number[]): void {
    if (timesS.length < 2) this.selectKey(timesS[0]);
    else this.selectRange({ startS: timesS[0], endS: timesS[timesS.length - 1], timesS: new Set(timesS) });
  }

  /** Shows the first of them, unless the shown drone is one. They must be in the show. */
  selectDrones(droneIds: ReadonlySet<number>): void {
    const [firstId] = droneIds;
    if (firstId === undefined) return;
    batch(() => {
      this.#tickedIds.value = droneIds;
      if (droneIds.has(this.#shownId.value ?? -1)) return;
      void this.#editing.choose(findDrone(this.#editing.tracks.value ?? [], firstId));
    });
  }

  /** Adds the drones, or takes them out if all of them are selected. */
  toggleDrones(toggledIds: readonly number[]): void {
    const droneIds = this.droneIds.value;
    const toggled = new Set(toggledIds);
    const isAdding = toggledIds.some((id) => !droneIds.has(id));
    const wanted = isAdding ? [...droneIds, ...toggled] : [...droneIds].filter((id) => !toggled.has(id));
    if (wanted.length > 0) this.selectDrones(new Set(wanted));
    else this.#tickedIds.value = NO_IDS;
  }

  /** The range once the operation has moved its keys. */
  rangeAfter(range: KeyRange, operation: KeyOperation): KeyRange {
    const moved = (timeS: number): number =>
      Math.min(Math.max(movedTime(timeS, range, operation), 0), SHOW_LIMITS.durationS);
    const bounds = { startS: moved(range.startS), endS: moved(range.endS) };
    if (this.isWide.value) return bounds;
    // By their times, since the moved bounds may take in a neighbour.
    return { ...bounds, timesS: new Set(this.keysInRange.value.map(({ timeS }) => moved(timeS))) };
  }

  /** What a box left out holds for its own curve only. */
  #forgetBox(): void {
    const range = this.#range.peek();
    if (range?.timesS) this.#range.value = { startS: range.startS, endS: range.endS };
  }
}
