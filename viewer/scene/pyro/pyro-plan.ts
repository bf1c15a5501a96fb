// Puts a show's effects on stage.

import { MathUtils, Vector3 } from "three";
import type { Api, ShowSummary } from "#client/index.ts";
import type { EffectFields } from "#contract/api/pyro-schemas.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { readDescription } from "#model/pyro/description.ts";
import { type Motion, movePositions } from "#model/shows/placement.ts";
import type { StagingPart } from "#session/staging/staging.ts";
import { ON_GROUND_M } from "./emitter-row.ts";
import type { PlacedEffect, PyroPlan } from "./spark-window.ts";

export const PYRO: StagingPart<EffectFields[]> = {
  async ofShow(api, { id, staging }, signal) {
    return staging.pyro ? (await api.getPyro({ params: { id }, signal })).effects : undefined;
  },
  ofDemo: ({ effects }) => effects,
};

export function pathsOfShow(api: Api, { id }: Pick<ShowSummary, "id">): PyroPlan["pathsOf"] {
  return async ({ ids, ...span }, signal) => {
    const response = await api.getPaths({ params: { id }, query: { ids: formatIdRanges(ids), ...span }, signal });
    return new Float32Array(await response.arrayBuffer());
  };
}

/** `motion` places the effects on the ground. The drones' paths are placed already. */
export function pyroPlan(effects: readonly EffectFields[], motion: Motion, pathsOf: PyroPlan["pathsOf"]): PyroPlan {
  const usualS = new Map<string, number>();
  const durationOf = ({ durationS, description }: EffectFields): number => {
    if (durationS) return durationS;
    const text = description ?? "";
    const known = usualS.get(text) ?? readDescription(text).durationS;
    usualS.set(text, known);
    return known;
  };
  return {
    pathsOf,
    effectsBetween: (fromS, toS) =>
      effects
        .filter((effect) => effect.timeS < toS && effect.timeS + durationOf(effect) > fromS)
        .map((effect) => placed(effect, durationOf(effect), motion)),
  };
}

function placed(effect: EffectFields, durationS: number, motion: Motion): PlacedEffect {
  const { droneId, positionCm, timeS } = effect;
  const yaw = MathUtils.degToRad((effect.yawDeg ?? 0) + (droneId === null ? motion.turnDeg : 0));
  const pitch = MathUtils.degToRad(effect.pitchDeg ?? (droneId === null ? 90 : -90));
  const stageCm = new Float32Array(3);
  if (positionCm) movePositions(motion, [positionCm.x, positionCm.y, positionCm.z], stageCm);
  const positionM = new Vector3().fromArray(stageCm).divideScalar(CM_PER_M);
  if (positionCm && positionCm.z <= 0) positionM.z = ON_GROUND_M;
  return {
    ...{ droneId, timeS, durationS, positionM, description: effect.description ?? "" },
    aim: new Vector3(Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch)),
    across: new Vector3(-Math.sin(yaw), Math.cos(yaw), 0),
  };
}
