import { skycMessages } from "#contract/messages/skyc-import.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { LINEAR, LONGEST_TURN_DEG, YAW } from "#model/curves/segment.ts";
import type { JsonNode } from "./json-node.ts";
import { Ramps } from "./ramps.ts";

/** Ascending by time. The angles are clockwise, like ours, and unwrapped: 720 is two turns. */
export type Setpoints = Array<[timeS: number, yawDeg: number]>;

export async function readSetpoints(yawControl: JsonNode): Promise<Setpoints> {
  if (!yawControl.isPresent) return [];
  await yawControl.expectFirstVersion();
  const node = await yawControl.at("setpoints");
  let earlierS = Number.NEGATIVE_INFINITY;
  return node.list().map((setpoint, index) => {
    const [timeS, yawDeg]: unknown[] = Array.isArray(setpoint) ? setpoint : [];
    if (typeof timeS !== "number" || typeof yawDeg !== "number" || !Number.isFinite(timeS)) {
      throw node.fault(skycMessages.skycBadSetpoint, { index });
    }
    if (timeS < earlierS) throw node.fault(skycMessages.skycTimeGoesBack, { index });
    if (Math.abs(yawDeg) > CURVE_LIMITS.angleDeg) {
      throw node.fault(skycMessages.skycYawOutOfRange, { most: CURVE_LIMITS.angleDeg, index });
    }
    earlierS = timeS;
    return [timeS, yawDeg];
  });
}

/** What comes before 0 or after `endS` is left out. */
export function addYawKeys(setpoints: Setpoints, endS: number, keys: Pick<PackBuilder, "addKey">): void {
  if (setpoints.length === 0) return;
  const { count, timesS, values, interpolations } = rampsOf(setpoints, endS);
  for (let key = 0; key < count; key++) {
    keys.addKey(YAW, timesS[key], values[key], interpolations[key]);
    if (interpolations[key] !== LINEAR) continue;
    const turnDeg = values[key + 1] - values[key];
    const spanS = timesS[key + 1] - timesS[key];
    const pieces = Math.ceil(Math.abs(turnDeg) / LONGEST_TURN_DEG);
    for (let piece = 1; piece < pieces; piece++) {
      keys.addKey(YAW, timesS[key] + (spanS * piece) / pieces, values[key] + (turnDeg * piece) / pieces, LINEAR);
    }
  }
}

function rampsOf(setpoints: Setpoints, endS: number): Ramps {
  const ramps = new Ramps();
  ramps.restart(setpoints[0][1]);
  for (let index = 1; index < setpoints.length; index++) {
    const [fromS, fromDeg] = setpoints[index - 1];
    const [toS, toDeg] = setpoints[index];
    if (fromS > endS) break;
    if (toS <= 0 || toS === fromS) ramps.jump(Math.max(toS, 0), toDeg);
    else {
      if (fromS < 0) ramps.jump(0, fromDeg + ((toDeg - fromDeg) * fromS) / (fromS - toS));
      ramps.ramp(Math.max(fromS, 0), toS, toDeg, endS);
    }
  }
  return ramps;
}
