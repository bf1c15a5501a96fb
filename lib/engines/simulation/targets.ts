import type { Poses } from "#model/swarm/player.ts";

/** Where drones should be at one moment, from a player or from a published plan. Three numbers for each id. */
export interface Targets {
  ids: ArrayLike<number>;
  /** NaN for a drone that has no plan now. */
  positionsCm: ArrayLike<number>;
  /** At rest, unless given. */
  velocitiesCmPerS?: ArrayLike<number> | undefined;
  /** Unless given, it is the change in velocity since the targets before. */
  accelerationsCmPerS2?: ArrayLike<number> | undefined;
  /** Four for each id. Drones keep theirs, unless given. */
  colors?: ArrayLike<number> | undefined;
}

export interface PlanSource {
  ids: Uint16Array;
  durationS: number;
  /** In the stage's frame. It may reuse its arrays. */
  sample(timeS: number): Pick<Poses, "positionsCm" | "colors">;
}

/** A plan's targets every `intervalS` from 0 on, for one sample each. The arrays are reused. */
export function* targetsOf(plan: PlanSource, intervalS: number): Generator<Targets, never> {
  const { ids, durationS } = plan;
  const first = plan.sample(0);
  const [beforeCm, positionsCm] = [first.positionsCm.slice(), first.positionsCm.slice()];
  const colors = first.colors.slice();
  const velocitiesCmPerS = new Float32Array(positionsCm.length);
  const accelerationsCmPerS2 = new Float32Array(positionsCm.length);
  for (let count = 1; ; count++) {
    const next = plan.sample(Math.min(count * intervalS, durationS));
    const isLast = count * intervalS > durationS;
    for (let at = 0; at < positionsCm.length; at++) {
      const arriving = (positionsCm[at] - beforeCm[at]) / intervalS;
      const leaving = isLast ? arriving : (next.positionsCm[at] - positionsCm[at]) / intervalS;
      // A show may open or close in motion.
      velocitiesCmPerS[at] = count === 1 ? leaving : (arriving + leaving) / 2;
      accelerationsCmPerS2[at] = count === 1 ? 0 : (leaving - arriving) / intervalS;
    }
    yield { ids, positionsCm, velocitiesCmPerS, accelerationsCmPerS2, colors };
    beforeCm.set(positionsCm);
    positionsCm.set(next.positionsCm);
    colors.set(next.colors);
  }
}
