import { Vector3 } from "three";
import { expect, test } from "vitest";
import { FlightEstimate } from "./flight-estimate.ts";

const inCm = (x: number, y: number, z: number) => new Vector3(x, y, z).multiplyScalar(100).round().divideScalar(100);
/** Clockwise seen from above, starting northward, at 15 m/s on a radius of 50 m. */
const circle = (timeS: number) => inCm(-50 * Math.cos(0.3 * timeS), 20, -50 * Math.sin(0.3 * timeS));

function fly(path: (timeS: number) => Vector3, rateHz: number, fps = 60) {
  const flight = new FlightEstimate();
  const seen = [];
  for (let picture = 0, sample = 0; picture <= 15 * fps; picture++) {
    const timeS = picture / fps;
    for (; sample / rateHz <= timeS; sample++) flight.observe(sample / rateHz, path(sample / rateHz));
    const { attitudeDeg, positionM, velocityMps } = flight.advanceTo(timeS);
    if (timeS >= 5) seen.push({ timeS, ...attitudeDeg, positionM: positionM.clone(), speedMps: velocityMps.length() });
  }
  return seen;
}
const worst = (values: number[]) => Math.max(...values.map(Math.abs));
const turn = (deg: number) => ((((deg + 180) % 360) + 360) % 360) - 180;

test.each([2, 10, 30])("at %i Hz a level circle banks by atan(v²/gr) and heads along the path, without jumps", (hz) => {
  const seen = fly(circle, hz);
  const bankDeg = (Math.atan(15 ** 2 / (9.80665 * 50)) * 180) / Math.PI;
  expect(worst(seen.map(({ roll }) => roll - bankDeg))).toBeLessThan(1.5);
  expect(worst(seen.map(({ yaw, timeS }) => turn(yaw - (0.3 * timeS * 180) / Math.PI)))).toBeLessThan(2 + 24 / hz);
  expect(worst(seen.map(({ speedMps }) => speedMps - 15))).toBeLessThan(1);
  expect(worst(seen.map(({ positionM, timeS }) => positionM.distanceTo(circle(timeS))))).toBeLessThan(0.8);
  expect(worst(seen.slice(1).map(({ yaw }, i) => turn(yaw - seen[i].yaw)))).toBeLessThan(0.5);
  expect(worst(seen.slice(1).map(({ positionM }, i) => positionM.distanceTo(seen[i].positionM)))).toBeLessThan(0.3);
});

test("a vertical climb that wavers by a centimetre stays level and keeps its heading", () => {
  const seen = fly((timeS) => inCm(0.01 * Math.sin(timeS * 40), 3 * timeS, 0.01 * Math.sin(timeS * 23)), 30);
  expect(worst(seen.flatMap(({ roll, pitch, yaw }) => [roll, pitch, turn(yaw - seen[0].yaw)]))).toBeLessThan(0.1);
});

test("the flight is the same at 30 and 144 pictures a second", () => {
  const [slow, fast] = [30, 144].map((fps) => fly(circle, 5, fps).at(-1));
  expect(slow?.positionM.distanceTo(fast?.positionM ?? new Vector3())).toBeLessThan(1e-6);
  expect(slow?.yaw).toBeCloseTo(fast?.yaw ?? NaN, 5);
});

test("a given attitude wins over the path until a cut, which also forgets the motion", () => {
  const flight = new FlightEstimate();
  for (let i = 0; i < 20; i++) flight.observe(i / 10, circle(i / 10), { roll: 20, pitch: 30, yaw: 90 });
  const nose = new Vector3(0, 0, -1).applyQuaternion(flight.advanceTo(2).rotation);
  expect([nose.x, nose.y, nose.z]).toEqual([expect.closeTo(0.866), expect.closeTo(0.5), expect.closeTo(0)]);
  expect(new Vector3(1, 0, 0).applyQuaternion(flight.rotation).y).toBeLessThan(-0.2);

  flight.reset();
  flight.observe(2.1, new Vector3(900, 5, 0), { roll: 0, pitch: 0, yaw: 0 });
  flight.advanceTo(2.1);
  expect([flight.hasAttitude, flight.velocityMps.length(), flight.positionM.x]).toEqual([false, 0, 900]);
  expect(flight.attitudeDeg.roll).toBeCloseTo(0);
});

test("a drone that falls silent comes to rest where it was last reported", () => {
  const flight = new FlightEstimate();
  for (let i = 0; i <= 20; i++) flight.observe(i / 10, circle(i / 10));
  expect(flight.advanceTo(5).velocityMps.length()).toBeLessThan(1e-6);
  expect(flight.positionM.distanceTo(circle(2))).toBeLessThan(1e-6);
});

test("keyframes along a flight keep its speed, and a jump forgets it", () => {
  const flight = new FlightEstimate();
  const speedAfterKeyframe = (timeS, x) => {
    flight.expectCut(timeS, { x, y: 10, z: 0 });
    flight.observe(timeS, { x, y: 10, z: 0 });
    return flight.advanceTo(timeS).velocityMps.length();
  };
  for (let timeS = 0; timeS < 5; timeS += 0.5) speedAfterKeyframe(timeS, 20 * timeS);
  expect(speedAfterKeyframe(5, 100)).toBeCloseTo(20, 0);
  expect(speedAfterKeyframe(5.5, 900)).toBe(0);
});
