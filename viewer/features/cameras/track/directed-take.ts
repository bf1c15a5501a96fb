import { Vector3 } from "three";
import type { Cue } from "#client/index.ts";
import type { RuleTable } from "#contract/api/director-rules.ts";
import type { Picture } from "../director/camera-solver.ts";
import { Director } from "../director/director.ts";
import type { Situation } from "../director/motion/situation.ts";
import type { ShotName } from "../director/shots/shots.ts";

/** A longer step is a seek. So is one that goes further back than the playhead's own corrections do. */
const LONGEST_STEP_S = { forward: 1, back: 0.1 };
/** While time stands still, a subject that has moved this far is the picture catching up with a seek. */
const MOVED_M = 0.25;

export interface Direction {
  rules: RuleTable;
  cues: readonly Cue[];
}

/**
 * A director that starts at a cut and runs on show time. After a seek it runs again from the cut, on the subject as it is
 * now, so an orbit's angle and the rules' timing do not depend on when a screen joined.
 */
export class DirectedTake {
  readonly #shot: ShotName | undefined;
  readonly #startS: number;
  readonly #seen = { positionM: new Vector3(), extentM: new Vector3() };
  #director: Director | undefined;
  #reachedS = 0;

  constructor(shot: ShotName | undefined, startS: number) {
    this.#shot = shot;
    this.#startS = startS;
  }

  shoot(showS: number, situation: Situation, { rules, cues }: Direction): Picture {
    // The first cut's camera also has the time before it, and waits there.
    const timeS = Math.max(showS, this.#startS);
    if (this.#director?.rules !== rules || situation.isCut || this.#isSeek(timeS, situation)) {
      this.#director = new Director(rules);
      if (this.#shot) this.#director.choose(this.#shot);
      else this.#director.mode = "automatic";
      this.#reachedS = this.#startS;
      this.#note(situation);
      this.#director.step(0, { ...situation, cues: [], isCut: true });
    }
    if (timeS > this.#reachedS) this.#note(situation);
    let picture: Picture;
    do {
      const fromS = this.#reachedS;
      const cueS = cues.reduce((nextS, cue) => (cue.timeS > fromS ? Math.min(nextS, cue.timeS) : nextS), Infinity);
      const toS = Math.max(fromS, Math.min(timeS, cueS, fromS + LONGEST_STEP_S.forward));
      const passed = toS === cueS ? cues.filter((cue) => cue.timeS === cueS).map(({ name }) => name) : [];
      picture = this.#director.step(toS - fromS, { ...situation, cues: passed, isCut: false });
      this.#reachedS = toS;
    } while (this.#reachedS < timeS);
    return picture;
  }

  #isSeek(timeS: number, { subject }: Situation): boolean {
    const stepS = timeS - this.#reachedS;
    if (stepS !== 0) return stepS > LONGEST_STEP_S.forward || stepS < -LONGEST_STEP_S.back;
    return (
      subject.positionM.distanceTo(this.#seen.positionM) + subject.extentM.distanceTo(this.#seen.extentM) > MOVED_M
    );
  }

  #note({ subject }: Situation): void {
    this.#seen.positionM.copy(subject.positionM);
    this.#seen.extentM.copy(subject.extentM);
  }
}
