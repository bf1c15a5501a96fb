import { PerspectiveCamera, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { cameraTrack } from "#contract/api/camera-schemas.ts";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import { FLAT_GROUND } from "#scene/viewport/obstacles.ts";
import { createSubject } from "../director/motion/situation.ts";
import { TrackPlayer, type TrackSetting } from "./track-player.ts";
import { keyOfView } from "./view-key.ts";

const SETTING: TrackSetting = {
  motion: { turnDeg: 90, shiftCm: [1000, 0, 0] },
  ...{ aspect: 16 / 9, obstacles: FLAT_GROUND, pointsOfInterest: [], rules: DEFAULT_RULES },
  cues: [{ timeS: 24, name: "Logo" }],
};
const subject = { ...createSubject(), isGroup: true, positionM: new Vector3(0, 50, 0), extentM: new Vector3(9, 9, 9) };
const DRONES = {
  flightOf: (id) =>
    id === 1 ? { positionM: subject.positionM, rotation: new Quaternion(), hasAttitude: false } : undefined,
  watch: () => () => ({ subject, isCut: false }),
};

function filming(cameras, cuts: object[] = [{ cameraId: "1" }]) {
  const player = new TrackPlayer(cameraTrack.parse({ cameras, cuts }), DRONES);
  return (timeS) => player.shoot(timeS, SETTING) ?? expect.unreachable();
}
const near = (...values) => values.map((value) => expect.closeTo(value, 2));
const aheadOf = ({ quaternion }) => new Vector3(0, 0, -1).applyQuaternion(quaternion).toArray();
const from = (x, y) => ({ keys: [{ positionCm: { x, y, z: 200 }, targetCm: { x: 0, y: 0, z: 200 } }] });

test("cameras turn and move with the show's placement", () => {
  const keyed = filming([from(-5000, 0)])(0);
  expect([keyed.positionM.toArray(), aheadOf(keyed)]).toEqual([near(-50, 2, -10), near(1, 0, 0)]);
  const onboard = filming([{ kind: "drone", droneId: 1, tiltDeg: 0 }])(0);
  expect([onboard.positionM.toArray(), aheadOf(onboard)]).toEqual([near(0.6, 50, 0), near(1, 0, 0)]);
});

test("a blend keeps its distance from what both cameras look at", () => {
  const cuts = [{ cameraId: "1" }, { timeS: 4, cameraId: "2", transition: "blend", durationS: 2 }];
  const { positionM } = filming([from(-5000, 0), from(0, 5000)], cuts)(5);
  expect(positionM.toArray()).toEqual(near(-50 * Math.SQRT1_2, 2, 50 * Math.SQRT1_2 - 10));
});

test.each([-0.4, -Math.PI / 2])("a keyed view is given back as it was, pitched by %f", (pitchRad) => {
  const camera = new PerspectiveCamera(30);
  camera.position.set(12, 34, 56);
  camera.rotation.set(pitchRad, 2, 0.3, "YXZ");
  const picture = filming([{ keys: [keyOfView(camera, 80, SETTING.motion, 0)] }])(0);
  expect([...picture.positionM, picture.quaternion.angleTo(camera.quaternion), picture.fovDeg]).toEqual(
    near(12, 34, 56, 0, 30),
  );
});

test.each(["orbit", undefined])("the director's shot %s is the same after a seek as when played through", (shot) => {
  const open = () => filming([{ kind: "director", shot }], [{ timeS: 2, cameraId: "1" }]);
  const played = open();
  const placesM = Array.from({ length: 301 }, (_, tenth) => played(tenth / 10).positionM);
  expect(placesM[200].distanceTo(placesM[30])).toBeGreaterThan(10);
  for (const timeS of [30, 20, 25]) {
    expect(open()(timeS).positionM.distanceTo(placesM[timeS * 10])).toBeLessThan(0.05);
    expect(played(timeS).positionM.distanceTo(placesM[timeS * 10])).toBeLessThan(0.05);
  }
});
