import { PerspectiveCamera, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { NEW_PIN } from "#contract/limits/pins.ts";
import { FilmedDrones } from "./filmed-drones.ts";
import { sceneFromAttitude } from "./flight-estimate.ts";
import { mountCamera } from "./mount.ts";
import { LAMPS, PinLights } from "./pin-lights.ts";
import { Tracker } from "./tracker.ts";

/** A tracker that has seen its drone red at the origin, which is now green, 10 m east, and facing east. */
function afterStep(changes = {}) {
  const flight = { positionM: new Vector3(), velocityMps: new Vector3(), rotation: new Quaternion() };
  const source = {
    cuts: 0,
    hex: 0xff0000,
    isHeard: true,
    flightOf: () => (source.isHeard ? flight : undefined),
    readLed: (_, led) => led.setHex(source.hex),
  };
  const tracker = new Tracker({ ...NEW_PIN, ...changes });
  tracker.follow(source, 0, 0);
  flight.positionM.x = 10;
  sceneFromAttitude({ roll: 0, pitch: 0, yaw: 90 }, flight.rotation);
  source.hex = 0x00ff00;
  const run = (pictures, fps) => {
    for (let i = 0; i < pictures; i++) tracker.follow(source, 0, 1 / fps);
    return [tracker.positionM.x / 10, tracker.rotation.angleTo(new Quaternion()) / (Math.PI / 2), tracker.led.g];
  };
  return { tracker, source, run };
}
const near = (...values) => values.map((value) => expect.closeTo(value, 3));

test.each([30, 144])("at %i pictures a second, position closes at 15 and rotation at 10", (fps) => {
  expect(afterStep().run(fps / 6, fps)).toEqual(near(1 - Math.exp(-15 / 6), 1 - Math.exp(-10 / 6), 1));
});

test("a speed of 0 snaps, and so does a cut", () => {
  expect(afterStep({ positionSpeed: 0, rotationSpeed: 0 }).run(1, 144)).toEqual(near(1, 1, 1));
  const { source, run } = afterStep();
  source.cuts++;
  expect(run(1, 144)).toEqual(near(1, 1, 1));
});

test("each switch holds its own part alone", () => {
  expect(afterStep({ followsPosition: false }).run(60, 30)).toEqual(near(0, 1, 1));
  expect(afterStep({ followsRotation: false }).run(60, 30)).toEqual(near(1, 0, 1));
  expect(afterStep({ followsColor: false }).run(60, 30)).toEqual(near(1, 1, 0));
});

test("a stopped or silent pin stays where it was and says why, and a resting one asks for no pictures", () => {
  const { tracker, source, run } = afterStep();
  tracker.pin = { ...NEW_PIN, isRunning: false };
  expect([run(9, 30), tracker.state, tracker.hasFreshData]).toEqual([near(0, 0, 0), "stopped", false]);
  tracker.pin = NEW_PIN;
  source.isHeard = false;
  expect([run(9, 30), tracker.state, tracker.hasFreshData]).toEqual([near(0, 0, 0), "silent", false]);
  source.isHeard = true;
  expect([run(1, 30), tracker.state]).toEqual([near(1, 1, 1), "live"]);
  expect(tracker.follow(source, 0, 1 / 30)).toBe(false);
});

test("in a film it keeps up with a fast drone, and its camera looks where the mount points", () => {
  const drones = new FilmedDrones();
  const tracker = new Tracker({ ...NEW_PIN, droneId: 7, forwardM: 2, rightM: 1, panDeg: 90, tiltDeg: 0 });
  for (let frame = 0; frame <= 60; frame++) {
    const positionsCm = Float32Array.of(0, frame * 50, 1000);
    drones.poses = {
      ids: Uint16Array.of(7),
      positionsCm,
      attitudesDeg: new Float32Array(3),
      colors: Uint8Array.of(255, 0, 0, 51),
    };
    tracker.follow(drones, frame / 0.03, 1 / 30);
  }
  const camera = new PerspectiveCamera();
  mountCamera(camera, tracker, () => 0);
  expect(camera.position.toArray()).toEqual(near(32, 10, 1));
  expect(camera.getWorldDirection(new Vector3()).toArray()).toEqual(near(0, 0, 1));
  expect(tracker.led.toArray()).toEqual(near(0.2, 0, 0));
});

test("fifty lights share a few lamps, which go to those nearest the eye", () => {
  const trackers = Array.from({ length: 50 }, (_, droneId) => {
    const tracker = Object.assign(new Tracker({ ...NEW_PIN, droneId, hasLight: true }), { state: "live" });
    tracker.positionM.x = droneId;
    tracker.led.setHex(0xff0000);
    return tracker;
  });
  const lights = new PinLights();
  const litFrom = (x) => {
    for (let i = 0; i < 30; i++) lights.draw(trackers, new Vector3(x, 0, 0), 1 / 30);
    return lights.object.children.filter((child) => child.intensity > 0).map(({ position }) => position.x);
  };
  expect(new Set(litFrom(0))).toEqual(new Set(Array.from({ length: LAMPS }, (_, i) => i)));
  expect(new Set(litFrom(49))).toEqual(new Set(Array.from({ length: LAMPS }, (_, i) => 49 - i)));
});

test("a cut breaks the trail only if the drone is far from where it was", () => {
  const { tracker, source, run } = afterStep();
  const jumpsAtCut = () => {
    const { jumps } = tracker;
    source.cuts++;
    run(1, 30);
    return tracker.jumps - jumps;
  };
  expect([jumpsAtCut(), jumpsAtCut()]).toEqual([1, 0]);
});
