import { MathUtils } from "three";
import type { View } from "#contract/api/view-schemas.ts";
import { inScene, stageFromScene } from "#session/swarm/scene-frame.ts";
import type { Angles, Shot, ViewName } from "./framing.ts";

type CameraPart = Required<View>["camera"];
/** A view name or angles keep the swarm framed as it moves. A `Shot` is a fixed camera. */
export type Aim = ViewName | Angles | Shot;

export function partFromAim(aim: Aim): CameraPart {
  if (typeof aim === "string") return aim;
  const direction = {
    headingDeg: degreesOf(MathUtils.euclideanModulo(-aim.azimuthRad, 2 * Math.PI)),
    pitchDeg: degreesOf(-aim.elevationRad),
  };
  if (!("targetM" in aim)) return direction;
  return { ...direction, targetCm: stageFromScene(aim.targetM), distanceCm: Math.round(100 * aim.distanceM) };
}

export function aimFromPart(part: CameraPart): Aim {
  if (typeof part === "string") return part;
  const angles = { azimuthRad: MathUtils.degToRad(-part.headingDeg), elevationRad: MathUtils.degToRad(-part.pitchDeg) };
  if (!("targetCm" in part)) return angles;
  return { ...angles, targetM: inScene(part.targetCm), distanceM: part.distanceCm / 100 };
}

function degreesOf(angleRad: number): number {
  return Math.round(1000 * MathUtils.radToDeg(angleRad)) / 1000;
}
