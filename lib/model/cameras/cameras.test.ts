import { expect, test } from "vitest";
import { cameraTrack } from "#contract/api/camera-schemas.ts";
import { renumbering } from "../shows/conversion.ts";
import { settingAt } from "./camera-keys.ts";
import { mixAt } from "./cuts.ts";
import { movedTrack, movesOf } from "./retiming.ts";
import { convertedTrack, trackOfFile, trackWithFile } from "./track.ts";

const key = (timeS, x) => ({ timeS, positionCm: { x, y: 0, z: 200 }, targetCm: { x: 9000, y: 0, z: 200 } });
const fixed = (name, x = 0, more = {}) => ({ name, keys: [key(0, x)], ...more });
const trackOf = (cameras, cuts?) => cameraTrack.parse({ cameras, cuts });

test("a track gets its defaults and its order, and is accepted again as it is", () => {
  const track = trackOf(
    [{ name: "A", keys: [key(5, 1), key(0, 2)] }, { kind: "director" }],
    [{ timeS: 3, cameraId: "2" }, { cameraId: "A" }],
  );
  expect(track.cameras).toMatchObject([
    { id: "A", kind: "keyed", keys: [{ timeS: 0, fovDeg: 45 }, { timeS: 5 }] },
    { id: "2", name: "2" },
  ]);
  expect(track.cuts).toMatchObject([{ timeS: 0, transition: "cut" }, { timeS: 3 }]);
  expect(cameraTrack.parse(JSON.parse(JSON.stringify(track)))).toEqual(track);
});

test.each([
  [[fixed("A"), fixed("A")], [], /own id/],
  [[fixed("A")], [{ timeS: 2, cameraId: "B" }], /id of one of the cameras/],
  [[fixed("A")], [{ cameraId: "A" }, { cameraId: "A" }], /own time/],
  [[fixed("A", 9000)], [], /other than positionCm/],
  [[{ keys: [] }], [], /at least one key/],
  [[{ kind: "crane" }], [], /keyed, director or drone/],
])("a faulty track is refused with its remedy (%#)", (cameras, cuts, remedy) => {
  expect(cameraTrack.safeParse({ cameras, cuts }).error?.issues[0].message).toMatch(remedy);
});

test("a keyed camera meets its keys with no jolt, holds between equal ones, and never overshoots", () => {
  const [camera] = trackOf([{ keys: [key(1, 0), key(2, 100), key(10, 5000), key(12, 5000), key(13, 0)] }]).cameras;
  const xAt = (timeS) => (camera.kind === "keyed" ? settingAt(camera.keys, timeS).positionCm.x : NaN);
  expect([0, 1, 2, 10, 11, 13, 99].map(xAt)).toEqual([0, 0, 100, 5000, 5000, 0, 0]);
  for (const atS of [1, 2, 10, 12]) expect((xAt(atS + 1e-6) - 2 * xAt(atS) + xAt(atS - 1e-6)) / 1e-6).toBeCloseTo(0, 1);
  expect(xAt(2.001) - xAt(2)).toBeGreaterThan(0.1);
  for (let timeS = 1; timeS < 9.9; timeS += 0.1) expect(xAt(timeS + 0.1)).toBeGreaterThan(xAt(timeS));
});

test("a fade changes camera in the dark, and a transition is over by the next cut", () => {
  const { cuts } = trackOf(
    [fixed("A"), fixed("B")],
    [
      { timeS: 0, cameraId: "A", transition: "fade", durationS: 2 },
      { timeS: 10, cameraId: "B", transition: "fade", durationS: 4 },
      { timeS: 20, cameraId: "A", transition: "blend", durationS: 60 },
      { timeS: 22, cameraId: "B" },
    ],
  );
  const seen = [0, 1, 11, 12, 13, 14, 22].map(
    (timeS) => `${mixAt(cuts, timeS)?.cut.cameraId} ${mixAt(cuts, timeS)?.fade}`,
  );
  expect(seen).toEqual(["A 1", "A 0.5", "A 0.5", "B 1", "B 0.5", "B 0", "B 0"]);
  expect(mixAt(cuts, 21)?.blend).toEqual({ from: cuts[1], share: 0.5 });
});

test("a track follows new ids, times and axes", () => {
  const cameras = [fixed("A", 100), { name: "B", kind: "drone", droneId: 3 }, { kind: "director", subject: "1-3" }];
  const track = trackOf(cameras, [{ timeS: 4, cameraId: "B" }]);
  expect(convertedTrack(track, renumbering(10)).cameras).toMatchObject([{}, { droneId: 13 }, { subject: "11-13" }]);
  const moved = convertedTrack(track, {
    ...renumbering(0),
    timeOf: (timeS) => timeS + 2,
    motion: { turnDeg: 90, shiftCm: [0, 0, 5] },
  });
  expect(moved.cameras[0]).toMatchObject({ keys: [{ timeS: 2, positionCm: { x: 0, y: 100, z: 205 }, rollDeg: 0 }] });
  expect(moved.cuts).toMatchObject([{ timeS: 6 }]);
});

test("a new version replaces the file's cameras, and keeps the user's, the cuts and what they use", () => {
  const ofFile = (name, x = 0) => fixed(name, x, { isFromFile: true });
  const kept = trackOf([ofFile("Moved"), ofFile("Used"), ofFile("Gone"), fixed("Mine")], [{ cameraId: "Used" }]);
  const next = trackWithFile(kept, trackOf([ofFile("New"), ofFile("Moved", 7), ofFile("Mine", 7)]));
  expect(next).toEqual(trackOf([ofFile("Moved", 7), ofFile("Used"), fixed("Mine"), ofFile("New")], kept.cuts));
  expect(trackWithFile(next, trackOfFile(kept)).cameras).toEqual(expect.arrayContaining(kept.cameras));
});

test("a retiming loses no cut that lands on another, and can be taken back", () => {
  const track = trackOf(
    [{ name: "A", keys: [key(4, 0), key(9, 1)] }],
    [2, 4].map((timeS) => ({ timeS, cameraId: "A" })),
  );
  const moved = movedTrack(
    track,
    movesOf(track, (timeS) => (timeS > 3 ? timeS - 2 : timeS)),
  );
  expect(moved.track).toMatchObject({
    cameras: [{ keys: [{ timeS: 2 }, { timeS: 7 }] }],
    cuts: [{ timeS: 2 }, { timeS: 2.001 }],
  });
  const back = moved.done.map((move) => ({ ...move, fromS: move.toS, toS: move.fromS }));
  expect(movedTrack(moved.track, back).track).toEqual(track);
});
