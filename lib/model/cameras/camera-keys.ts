// Keyed cameras, in the show's frame: x north, y east, z up.
import type { CameraKey } from "#contract/api/camera-schemas.ts";
import { countUpTo } from "#core/time/count-up-to.ts";

type Point = CameraKey["positionCm"];
export type CameraSetting = Omit<CameraKey, "timeS">;

const RAD_PER_DEG = Math.PI / 180;

/** It passes through every key without a jolt, never overshoots one, and rests before the first and after the last. */
export function settingAt(keys: readonly CameraKey[], timeS: number): CameraSetting {
  const next = countUpTo(keys, timeS, (key) => key.timeS);
  if (next === 0 || next === keys.length) return keys[Math.max(0, next - 1)];
  const [from, to] = [keys[next - 1], keys[next]];
  const spanS = to.timeS - from.timeS;
  const share = (timeS - from.timeS) / spanS;
  const curve = (read: (key: CameraKey) => number): number => {
    const eased = read(from) + (read(to) - read(from)) * share * share * (3 - 2 * share);
    const bend = slopeAt(keys, next - 1, read) * (1 - share) - slopeAt(keys, next, read) * share;
    return eased + spanS * share * (1 - share) * bend;
  };
  const place = (name: "positionCm" | "targetCm"): Point => ({
    x: curve((key) => key[name].x),
    y: curve((key) => key[name].y),
    z: curve((key) => key[name].z),
  });
  return {
    positionCm: place("positionCm"),
    targetCm: place("targetCm"),
    fovDeg: curve((key) => key.fovDeg),
    rollDeg: curve((key) => key.rollDeg),
  };
}

/** The harmonic mean of the slopes on either side, which keeps a cubic monotone (Fritsch and Butland, 1984). */
function slopeAt(keys: readonly CameraKey[], index: number, read: (key: CameraKey) => number): number {
  if (index === 0 || index === keys.length - 1) return 0;
  const [before, after] = [index - 1, index].map(
    (at) => (read(keys[at + 1]) - read(keys[at])) / (keys[at + 1].timeS - keys[at].timeS),
  );
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** In degrees: clockwise from x, and up from level. */
export function aimOf({ positionCm: from, targetCm: to }: Pick<CameraKey, "positionCm" | "targetCm">): {
  yaw: number;
  pitch: number;
} {
  const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
  return { yaw: Math.atan2(y, x) / RAD_PER_DEG, pitch: Math.atan2(z, Math.hypot(x, y)) / RAD_PER_DEG };
}

/** The roll that points the top of a camera's picture along `up`. */
export function rollDegOf(aimed: Pick<CameraKey, "positionCm" | "targetCm">, up: Point): number {
  const aim = aimOf(aimed);
  const [yaw, pitch] = [aim.yaw * RAD_PER_DEG, aim.pitch * RAD_PER_DEG];
  const rightward = up.y * Math.cos(yaw) - up.x * Math.sin(yaw);
  const upward = up.z * Math.cos(pitch) - (up.x * Math.cos(yaw) + up.y * Math.sin(yaw)) * Math.sin(pitch);
  return Math.round((100 * Math.atan2(rightward, upward)) / RAD_PER_DEG) / 100 + 0;
}
