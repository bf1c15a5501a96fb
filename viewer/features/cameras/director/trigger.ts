import type { Condition, Rule } from "#contract/api/director-rules.ts";
import { READINGS } from "./readings.ts";
import type { ShotContext } from "./shots/shot.ts";
import type { ShotName } from "./shots/shots.ts";

/** Tolerance for the rounding error in a sum of ticks. */
export const SLACK_S = 1e-6;

/** One rule's state: whether it applies, and how far through its shots it is. */
export class Trigger {
  readonly rule: Rule;
  readonly #maxWaitS: number;
  readonly #met: boolean[] = [];
  readonly #timedS: number;
  /** A cue is instantaneous, so its last shot, if it has no duration, becomes the default shot. */
  readonly #settles: boolean;
  #holdsSinceS: number | undefined;
  #cuedAtS = -Infinity;
  #startedAtS: number | undefined;

  /** A cue that cannot get the camera within `maxWaitS` is dropped. */
  constructor(rule: Rule, maxWaitS: number) {
    this.rule = rule;
    this.#maxWaitS = maxWaitS;
    this.#timedS = rule.shots.reduce((sumS, { forS = 0 }) => sumS + forS, 0);
    this.#settles = rule.cue !== undefined && rule.shots.at(-1)?.forS === undefined;
  }

  hear(cue: string, nowS: number): void {
    if (this.rule.cue === "*" || this.rule.cue === cue) this.#cuedAtS = nowS;
  }

  /** The shot that the rule asks for, if any. To be called at every tick. */
  review(context: ShotContext, nowS: number): ShotName | undefined {
    const { shots, repeat } = this.rule;
    const applies = this.#applies(context, nowS);
    if (this.#startedAtS === undefined) return applies ? shots[0].shot : undefined;
    let playedS = nowS - this.#startedAtS + SLACK_S;
    if (!applies && !this.#settles && (repeat || playedS >= this.#timedS)) {
      this.#startedAtS = undefined;
      return undefined;
    }
    if (repeat) playedS %= this.#timedS;
    for (const { shot, forS = Infinity } of shots) {
      if (playedS < forS) return shot;
      playedS -= forS;
    }
    return undefined;
  }

  /**
   * Call it while this rule controls the camera. Its shots are timed from the first call, so waiting shortens none.
   * Returns true if the rule is done, and the camera should stay in its last shot.
   */
  lead(nowS: number): boolean {
    this.#startedAtS ??= nowS;
    this.#cuedAtS = -Infinity;
    if (!this.#settles || nowS - this.#startedAtS + SLACK_S < this.#timedS) return false;
    this.#startedAtS = undefined;
    return true;
  }

  #applies(context: ShotContext, nowS: number): boolean {
    const { subject, cue, when = [], debounceS = 0, repeat } = this.rule;
    if (subject && (subject === "group") !== context.flight.isGroup) return false;
    when.forEach((condition, index) => {
      this.#met[index] = isMet(condition, this.#met[index], READINGS[condition.reading](context));
    });
    this.#holdsSinceS = this.#met.includes(false) ? undefined : (this.#holdsSinceS ?? nowS);
    if (this.#holdsSinceS === undefined || nowS - this.#holdsSinceS + SLACK_S < debounceS) return false;
    if (cue === undefined) return true;
    return nowS - this.#cuedAtS <= this.#maxWaitS || (repeat === true && this.#startedAtS !== undefined);
  }
}

function isMet({ above, below = Infinity, until }: Condition, wasMet: boolean, value: number): boolean {
  const eased = wasMet ? until : undefined;
  return above === undefined ? value < (eased ?? below) : value > (eased ?? above);
}
