import { Vector3 } from "three";
import { expect, test } from "vitest";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import { FLAT_GROUND } from "#scene/viewport/obstacles.ts";
import { DirectedCamera, type DirectorSetup } from "./directed-camera.ts";

/** Drone 4 flies east at 8 m/s, 30 m up. Drone 9 stands 60 m north of where it began. */
const posesAt = (timeS: number) => ({
  ids: Uint16Array.of(4, 9),
  positionsCm: Float32Array.of(0, 800 * timeS, 3000, 6000, 0, 3000),
  attitudesDeg: new Float32Array(6),
  colors: new Uint8Array(8).fill(255),
});

function film(changes: Partial<DirectorSetup>, rateHz = 30) {
  const directed = new DirectedCamera({
    rules: DEFAULT_RULES,
    shot: undefined,
    target: undefined,
    subjectIds: [4],
    droneRadiusM: 0.25,
    cues: [],
    waypoints: [],
    setting: { aspect: 16 / 9, obstacles: FLAT_GROUND, pointsOfInterest: [], reducedMotion: false },
    ...changes,
  });
  for (let frame = -rateHz; frame < 0; frame++) directed.watch(posesAt(frame / rateHz), frame / rateHz);
  return Array.from({ length: 6 * rateHz + 1 }, (_, frame) => {
    const picture = directed.shoot(posesAt(frame / rateHz), frame / rateHz);
    return (
      picture && { eyeM: picture.positionM.clone(), ahead: new Vector3(0, 0, -1).applyQuaternion(picture.quaternion) }
    );
  });
}

const lastOf = (frames: ReturnType<typeof film>) => frames.at(-1) ?? expect.unreachable();

test("a directed camera follows from behind at its first frame, and goes the same way twice and at another rate", () => {
  const frames = film({});
  expect(frames[0]?.eyeM.x).toBeLessThan(-4);
  expect(frames[0]?.eyeM.z).toBeCloseTo(0, 1);
  expect(film({})).toEqual(frames);
  expect(lastOf(film({}, 60)).eyeM.distanceTo(lastOf(frames).eyeM)).toBeLessThan(0.1);
});

test("a directed camera keeps a chosen shot, a lock on a drone, and a group", () => {
  expect(lastOf(film({ shot: "overhead" })).ahead.y).toBeLessThan(-0.7);
  const lock = lastOf(film({ shot: "targetLock", target: 9 }));
  expect(lock.ahead.angleTo(new Vector3(0, 30, -60).sub(lock.eyeM))).toBeLessThan(0.6);
  const group = lastOf(film({ subjectIds: undefined }));
  expect(group.ahead.angleTo(new Vector3(24, 30, -30).sub(group.eyeM))).toBeLessThan(0.2);
});

test("a subject that is not in the show gives no picture", () => {
  expect(new Set([...film({ subjectIds: [5] }), ...film({ subjectIds: [5, 6] })])).toEqual(new Set([undefined]));
});
