import { READINGS } from "./readings.ts";
import type { Condition, Rule } from "./rules.ts";
import type { Moment } from "./shots/shot.ts";
import type { ShotName } from "./shots/shots.ts";

/** Sums of ticks are not exact. */
export const SLACK_S = 1e-6;

/** One rule at work: whether it applies, and how far through its shots it is. */
export class Trigger {
  readonly rule: Rule;
  readonly #patienceS: number;
  readonly #met: boolean[] = [];
  readonly #timedS: number;
  #holdsSinceS: number | undefined;
  #cuedAtS = -Infinity;
  #startedAtS: number | undefined;

  /** A cue waits `patienceS` for the camera; after that its moment has passed. */
  constructor(rule: Rule, patienceS: number) {
    this.rule = rule;
    this.#patienceS = patienceS;
    this.#timedS = rule.shots.reduce((sumS, { forS = 0 }) => sumS + forS, 0);
  }

  hear(cue: string, nowS: number): void {
    if (this.rule.cue === "*" || this.rule.cue === cue) this.#cuedAtS = nowS;
  }

  /** The shot that the rule asks for, if any. To be called at every tick. */
  review(moment: Moment, nowS: number): ShotName | undefined {
    const { shots, repeat } = this.rule;
    const applies = this.#applies(moment, nowS);
    if (this.#startedAtS === undefined) return applies ? shots[0].shot : undefined;
    let playedS = nowS - this.#startedAtS + SLACK_S;
    if (!applies && (repeat || playedS >= this.#timedS)) {
      this.#startedAtS = undefined;
      // A sequence that ends in an untimed shot gets there, even when a cue set it off and is long past.
      const last = shots[shots.length - 1];
      return shots.length > 1 && last.forS === undefined ? last.shot : undefined;
    }
    if (repeat) playedS %= this.#timedS;
    for (const { shot, forS = Infinity } of shots) {
      if (playedS < forS) return shot;
      playedS -= forS;
    }
    return undefined;
  }

  /** The rule has the camera. Its shots are timed from the first call, so waiting for it shortens none. */
  start(nowS: number): void {
    this.#startedAtS ??= nowS;
    this.#cuedAtS = -Infinity;
  }

  #applies(moment: Moment, nowS: number): boolean {
    const { subject, cue, when = [], debounceS = 0 } = this.rule;
    if (subject && (subject === "group") !== moment.flight.isGroup) return false;
    when.forEach((condition, index) => {
      this.#met[index] = isMet(condition, this.#met[index], READINGS[condition.reading](moment));
    });
    this.#holdsSinceS = this.#met.includes(false) ? undefined : (this.#holdsSinceS ?? nowS);
    if (this.#holdsSinceS === undefined || nowS - this.#holdsSinceS + SLACK_S < debounceS) return false;
    return cue === undefined || nowS - this.#cuedAtS <= this.#patienceS;
  }
}

function isMet({ above, below = Infinity, until }: Condition, wasMet: boolean, value: number): boolean {
  const eased = wasMet ? until : undefined;
  return above === undefined ? value < (eased ?? below) : value > (eased ?? above);
}
