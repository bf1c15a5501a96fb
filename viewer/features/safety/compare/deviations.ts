import type { Deviations } from "#client/index.ts";

type Measured = Pick<Deviations, "ids" | "deviationsM" | "maxDeviationM">;

export interface Summary {
  /** NaN if no drone is compared. */
  meanM: number;
  overCount: number;
  /** The worst first. */
  worst: Array<{ id: number; deviationM: number }>;
}

export function idsOver({ ids, deviationsM, maxDeviationM }: Measured): number[] {
  const over: number[] = [];
  for (let index = 0; index < ids.length; index++) if (deviationsM[index] > maxDeviationM) over.push(ids[index]);
  return over;
}

/** One linear pass: sorting the whole swarm several times a second would be too slow. */
export function summarize({ ids, deviationsM, maxDeviationM }: Measured, worstCount: number): Summary {
  const worst: Summary["worst"] = [];
  let sumM = 0;
  let overCount = 0;
  for (let index = 0; index < ids.length; index++) {
    const deviationM = deviationsM[index];
    sumM += deviationM;
    if (deviationM > maxDeviationM) overCount++;
    let place = worst.length;
    while (place > 0 && worst[place - 1].deviationM < deviationM) place--;
    if (place === worstCount) continue;
    worst.splice(place, 0, { id: ids[index], deviationM });
    if (worst.length > worstCount) worst.pop();
  }
  return { meanM: sumM / ids.length, overCount, worst };
}
