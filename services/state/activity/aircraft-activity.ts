/** Further than this above or below where it stood, an aircraft is in the air. */
const TAKE_OFF_M = 1.5;
/** More than a parked receiver wanders. */
const MOVED_M = 3;

/** What is known of an aircraft now. Unset, or NaN, is what it does not report. */
export interface Observation {
  isArmed: boolean | undefined;
  saysAirborne: boolean | undefined;
  isLost: boolean;
  heardAtMs: number;
  northM: number;
  eastM: number;
  /** Above its take-off point if that is known, and otherwise on stage. */
  upM: number;
  /** Its position has jumped for a reason other than flight, such as a new anchor. */
  isCut: boolean;
}

/** Whether one aircraft's flight is under way. In doubt it is, but for `inDoubtMs` at most. */
export class AircraftActivity {
  /** It has armed or taken off since the observation before. */
  hasDeparted = false;
  readonly #inDoubtMs: number;
  /** `waiting` is armed and yet to take off. One that lands is `parked`, armed or not. */
  #phase: "parked" | "waiting" | "airborne" = "parked";
  #wasArmed = false;
  #groundM = Number.NaN;
  /** Where it has been, within `MOVED_M`, since `sinceMs`. */
  readonly #spot = { northM: Number.NaN, eastM: Number.NaN, upM: Number.NaN, sinceMs: 0 };

  constructor(inDoubtMs: number) {
    this.#inDoubtMs = inDoubtMs;
  }

  /** Returns whether it counts as flying. */
  observe(seen: Observation, nowMs: number): boolean {
    this.hasDeparted = false;
    if (seen.isLost) return this.#phase !== "parked" && nowMs - seen.heardAtMs < this.#inDoubtMs;

    const { isArmed = false, saysAirborne, upM } = seen;
    const before = this.#phase;
    const hasArmed = isArmed && !this.#wasArmed;
    this.#wasArmed = isArmed;
    const hasMoved = this.#follow(seen, nowMs);
    const hasSettled = nowMs - this.#spot.sinceMs >= this.#inDoubtMs;
    const isOnGround = saysAirborne === false || (seen.isCut && before !== "airborne");
    // One that is first seen high up may be flying already.
    if (Number.isNaN(this.#groundM)) this.#groundM = Math.min(upM, 0);
    else if (isOnGround || (hasSettled && before === "airborne" && !saysAirborne)) this.#groundM = upM;

    const isPlaced = !Number.isNaN(upM);
    const isAway = isPlaced ? Math.abs(upM - this.#groundM) > TAKE_OFF_M : before === "airborne" && !hasSettled;
    if (saysAirborne ?? isAway) this.#phase = "airborne";
    else this.#phase = hasArmed || (before === "waiting" && isArmed && !hasSettled) ? "waiting" : "parked";
    this.hasDeparted = this.#phase !== "parked" && (hasArmed || this.#phase !== before);
    if (this.hasDeparted) this.#spot.sinceMs = nowMs;
    // With no word from it, one that moves while it is armed may be flying low.
    return this.#phase !== "parked" || (isArmed && hasMoved && saysAirborne === undefined);
  }

  /** Returns whether it has left its spot. */
  #follow({ northM, eastM, upM, isCut }: Observation, nowMs: number): boolean {
    const spot = this.#spot;
    const isFirst = Number.isNaN(spot.upM) && !Number.isNaN(upM);
    const hasMoved = (northM - spot.northM) ** 2 + (eastM - spot.eastM) ** 2 + (upM - spot.upM) ** 2 > MOVED_M ** 2;
    if (isFirst || hasMoved) Object.assign(spot, { northM, eastM, upM, sinceMs: nowMs });
    return hasMoved && !isCut;
  }
}
