import fc from "fast-check";
import { Box3, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { cutsOf, eight, film, northAt, offCentre, type VideoProgress } from "#kit/filming.ts";
import type { Obstacles } from "#scene/viewport/obstacles.ts";
import { Director } from "./director.ts";
import { createPose } from "./motion/framing.ts";
import { createSituation, createSubject } from "./motion/situation.ts";
import { SHOTS, type ShotName } from "./shots/shots.ts";

const swarm = () => ({ ...createSubject(), isGroup: true, extentM: new Vector3(30, 15, 5) });
const mast = { name: "mast", positionM: new Vector3(0, 5, 0) };
const inShot = (shot: ShotName, videoProgress: VideoProgress) =>
  film({ ...videoProgress, mode: "manual", before: (timeS, director) => timeS === 0 && director.choose(shot) });
const fastestTurnDegPerS = (frames: ReturnType<typeof film>) =>
  Math.max(...frames.slice(1).map(({ quaternion }, at) => quaternion.angleTo(frames[at].quaternion))) * 30 * 57.3;

test("follow is 5 m behind and 2 m above, and pulls back with speed without falling behind", () => {
  const offsetAt = (speedMps: number) => {
    const { positionM, subjectM } = inShot("follow", { path: northAt(speedMps), forS: 4 })[120];
    return positionM.sub(subjectM);
  };
  expect(offsetAt(0).distanceTo(new Vector3(0, 2, 5))).toBeLessThan(1e-6);
  expect(offsetAt(15).z).toBeGreaterThan(7);
  expect(offsetAt(200).z).toBeGreaterThan(offsetAt(15).z);
  expect(offsetAt(200).z).toBeLessThan(12.5);
});

test("overhead looks straight down, ahead of the subject, and never spins", () => {
  const { positionM, subjectM, quaternion } = inShot("overhead", { path: northAt(15), forS: 1 })[30];
  expect(new Vector3(0, 0, -1).applyQuaternion(quaternion).y).toBeCloseTo(-1);
  expect(subjectM.z - positionM.z).toBeGreaterThan(5);
  expect(fastestTurnDegPerS(inShot("overhead", { path: eight, forS: 20 }))).toBeLessThan(0.01);
});

test("the heading holds while a hovering drone drifts about", () => {
  const path = (timeS: number) => new Vector3(0.2 * Math.sin(2 * timeS), 10, 0.15 * Math.cos(3 * timeS));
  expect(fastestTurnDegPerS(inShot("follow", { path, forS: 10 }))).toBeLessThan(0.5);
});

test("the audience stays in its seat, and does not flip as a swarm passes overhead", () => {
  const seatM = new Vector3(0, 1.7, -40);
  const frames = inShot("audience", { path: northAt(4), forS: 25, situation: { seatM, subject: swarm() } });
  expect(Math.max(...frames.map(({ positionM }) => positionM.distanceTo(seatM)))).toBeLessThan(1e-6);
  expect(Math.max(...frames.map((frame) => offCentre(frame, frame.subjectM)))).toBeLessThan(0.6);
  expect(fastestTurnDegPerS(frames)).toBeLessThan(60);
});

test.each([false, true])("paths agree at 30 and 144 fps, across automatic cuts (a swarm: %s)", (isGroup) => {
  const [slow, fast] = [30, 144].map((fps) =>
    film({
      path: eight,
      forS: 45,
      fps,
      situation: { pointsOfInterest: [mast], subject: isGroup ? swarm() : createSubject() },
    }),
  );
  expect(cutsOf(slow).length).toBeGreaterThan(2);
  for (let sixth = 0; sixth <= 45 * 6; sixth++) {
    const [one, other] = [slow[sixth * 5], fast[sixth * 24]];
    expect(one.shot).toBe(other.shot);
    expect(one.positionM.distanceTo(other.positionM)).toBeLessThan(0.02 + one.rangeM * 0.005);
    expect(one.quaternion.angleTo(other.quaternion)).toBeLessThan(0.005);
  }
});

test("target lock keeps both in view along a whole flight, at any aspect", () => {
  const place = fc.tuple(fc.integer({ min: -300, max: 300 }), fc.nat(300), fc.integer({ min: -300, max: 300 }));
  fc.assert(
    fc.property(place, fc.integer({ min: 4, max: 40 }), (xyz, tenths) => {
      const target = { name: "target", positionM: new Vector3(...xyz) };
      const aspect = tenths / 10;
      const frames = inShot("targetLock", {
        path: eight,
        forS: 42,
        fps: 6,
        situation: { aspect, waypoints: [target] },
      });
      const offs = frames.flatMap((frame) =>
        [frame.subjectM, target.positionM].map((m) => offCentre(frame, m, aspect)),
      );
      expect(Math.max(...offs)).toBeLessThan(0.95);
    }),
    { numRuns: 25, examples: [[[0, 0, 0], 4]] },
  );
});

test.each([0.5, 16 / 9])("every shot of a swarm from outside shows all of it, at an aspect of %f", (aspect) => {
  for (const shot of DIRECTOR_SHOTS.filter((name) => name !== "cockpit")) {
    const frames = inShot(shot, { path: northAt(1), forS: 30, fps: 1, situation: { aspect, subject: swarm() } });
    const corners = [-30, 30].flatMap((x) => [-15, 15].flatMap((y) => [-5, 5].map((z) => new Vector3(x, y, z))));
    const offs = frames.flatMap((frame) => corners.map((m) => offCentre(frame, m.clone().add(frame.subjectM), aspect)));
    expect(Math.max(...offs), shot).toBeLessThan(1);
  }
});

test("every blend keeps a fast subject in view, turns calmly, and arrives at the shot's look", () => {
  for (const from of DIRECTOR_SHOTS) {
    for (const to of DIRECTOR_SHOTS) {
      const frames = film({
        path: northAt(40),
        forS: 4,
        mode: "manual",
        situation: { waypoints: [{ name: "far", positionM: new Vector3(400, 0, -900) }] },
        before: (timeS, director) => director.choose(timeS < 0.5 ? from : to),
      });
      const offs = frames.filter(({ isInside }) => !isInside).map((frame) => offCentre(frame, frame.subjectM));
      expect(Math.max(...offs), `${from} to ${to}`).toBeLessThan(0.8);
      expect(fastestTurnDegPerS(frames), `${from} to ${to}`).toBeLessThan(170);
      expect(frames[120].look).toEqual(SHOTS[to].look);
      expect(frames[16].look.vignette).toBeCloseTo(SHOTS[from].look.vignette);
    }
  }
});

test("the camera is never in the ground or a building, even while shots are changed at random", () => {
  const groundAtM = (xM: number, zM: number) => 3 * Math.sin(xM / 9) + 3 * Math.cos(zM / 7);
  const street = (timeS: number) => new Vector3(3 * Math.sin(timeS), 8 + 4 * Math.sin(timeS / 2), -8 * timeS);
  const building = fc.tuple(fc.constantFrom(-1, 1), fc.nat(30), fc.integer({ min: -120, max: 80 }), fc.nat(80));
  const shots = fc.array(fc.constantFrom(...DIRECTOR_SHOTS), { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(fc.array(building, { minLength: 8 }), shots, fc.boolean(), (buildings, chosen, isGroup) => {
      const boxes = buildings.map(([side, backM, zM, heightM]) =>
        new Box3().setFromPoints([
          new Vector3(side * (3.5 + backM), -10, zM),
          new Vector3(side * 90, heightM, zM + 40),
        ]),
      );
      const obstacles: Obstacles = {
        groundAtM,
        firstHit(fromM, toM) {
          const ray = new Ray(fromM, toM.clone().sub(fromM).normalize());
          const hitsM = boxes.map((box) => ray.intersectBox(box, new Vector3())?.distanceTo(fromM) ?? Infinity);
          const share = Math.min(...hitsM) / fromM.distanceTo(toM);
          return share <= 1 ? share : undefined;
        },
      };
      const frames = film({
        path: street,
        forS: 12,
        fps: 15,
        situation: { obstacles, subject: isGroup ? swarm() : createSubject() },
        before: (timeS, director) => director.choose(chosen[Math.floor(timeS / 1.5)]),
      });
      const isBuried = (m: Vector3) => !(m.y > groundAtM(m.x, m.z)) || boxes.some((box) => box.containsPoint(m));
      expect(frames.map(({ positionM }) => positionM).filter(isBuried)).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test("reduced motion removes the cockpit's shake and blur", () => {
  const [full, reduced] = [false, true].map((reducedMotion) =>
    inShot("cockpit", { path: northAt(25), forS: 2, situation: { reducedMotion } }),
  );
  expect(fastestTurnDegPerS(full)).toBeGreaterThan(1);
  expect(fastestTurnDegPerS(reduced)).toBeLessThan(0.01);
  expect([full[60].look.motionBlur > 0, reduced[60].look.motionBlur]).toEqual([true, 0]);
  expect(full[60].fovDeg).toBeGreaterThan(reduced[60].fovDeg);
});

test("a seek takes a swarm's camera along at once, and a NaN does no lasting harm", () => {
  const frames = film({
    path: (timeS) => new Vector3(timeS > 1.02 ? 900 : 0, 40, 0),
    forS: 3,
    situation: { subject: swarm() },
    before(timeS, _, situation) {
      situation.isCut = timeS === 31 / 30;
      if (timeS === 2) situation.subject.velocityMps.x = Number.NaN;
    },
  });
  for (const frame of [frames[31], frames[90]]) expect(offCentre(frame, frame.subjectM)).toBeLessThan(1e-6);
});

test("the director glides from where the camera was, and tells an overlay where each shot would be", () => {
  const director = new Director();
  const situation = createSituation();
  situation.subject.positionM.y = 20;
  situation.subject.velocityMps.z = -5;
  const pose = { ...createPose(), positionM: new Vector3(80, 60, 90) };
  director.takeOverFrom(pose);
  expect(director.step(0, situation).positionM.distanceTo(pose.positionM)).toBeLessThan(1e-6);
  const { positionM } = director.step(2, situation);
  const { wantedM, pathAheadM } = director.inspect();
  expect(positionM.distanceTo(wantedM.follow)).toBeLessThan(1e-6);
  expect(wantedM.overhead.y).toBeGreaterThan(40);
  expect(pathAheadM.at(-1)?.z).toBeCloseTo(-20);
});
