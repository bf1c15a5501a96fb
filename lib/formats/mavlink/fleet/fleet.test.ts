import { create } from "@bufbuild/protobuf";
import { describe, expect, test } from "vitest";
import { globalPosition, gpsRaw, heartbeat, localPosition, skybrushStatus } from "#kit/mavlink.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { TelemetrySchema } from "#proto";
import { MavlinkReader } from "../reader.ts";
import { aircraftReportsOf } from "./aircraft-reports.ts";
import { Fleet } from "./fleet.ts";
import { parkedIds } from "./parked.ts";

const HERE = { latitude: 46.5, longitude: 7.5 };
const at = (system, altitudeM, relativeAltitudeM = 0, more = {}) =>
  globalPosition({ system, ...HERE, altitudeM, relativeAltitudeM, ...more });
const fixOf = (system, fix, more = {}) => gpsRaw({ system, ...HERE, altitudeM: 0, fix, ...more });
const statusOf = (system, fix) => skybrushStatus({ system, rgb: [0, 0, 0], fix });
const disarmed = (system) => heartbeat({ system, armed: false });

/** Each `hear` is one batch, 200 ms after the one before. */
function setUp(anchorAltitudeM?) {
  const drones = new DroneTable();
  const fleet = new Fleet(drones);
  const reader = new MavlinkReader({ mavlinkVersion: "v2" });
  const seen = { nowMs: 0, stored: 0 };
  if (anchorAltitudeM !== undefined) fleet.setAnchor({ ...HERE, altitudeM: anchorAltitudeM });
  fleet.anchor.onLearned = () => seen.stored++;
  const hear = (...frames) => {
    seen.nowMs += 200;
    reader.read(Buffer.concat(frames), "a:1", { port: 0, idOffset: 0 }, seen.nowMs);
    const { telemetry } = reader.takeBatch(Infinity);
    fleet.apply(aircraftReportsOf(create(TelemetrySchema, telemetry)), [0, 0, 0], seen.nowMs);
    fleet.followGround(seen.nowMs);
  };
  const upM = (...ids) => ids.map((id) => Math.round(drones.positionCm(id, 2) / 10) / 10 + 0);
  return { drones, fleet, hear, upM, seen };
}

describe("heights", () => {
  test("a fleet that plain GPS spreads over 8 m stands on the ground, and flies by its height above home", () => {
    const { hear, upM, fleet } = setUp(500);
    hear(at(1, 496), at(2, 500), at(3, 504));
    expect(upM(1, 2, 3)).toEqual([0, 0, 0]);
    hear(at(1, 516, 20), at(2, 520, 20), at(3, 524, 20), at(4, 527, 20));
    expect(upM(1, 2, 3, 4)).toEqual([20, 20, 20, 20]);
    expect(fleet.aircraft.heightErrorCm(1)).toBe(100);
  });

  test.each([
    ["RTK on a 5 m roof", [at(1, 505), statusOf(1, 6)], 5, 100],
    ["plain GPS on a 30 m roof", [at(1, 530), statusOf(1, 3)], 30, 900],
    ["a receiver that claims 1 m, 5 m up", [at(1, 505), fixOf(1, 3, { accuracyM: 1 })], 5, 200],
    ["a sender at 200 m whose relative altitude is 0", [at(1, 700)], 200, 900],
  ])("%s keeps its height above the sea", (_, frames, heightM, errorCm) => {
    const { hear, upM, fleet } = setUp(500);
    hear(...frames);
    expect([...upM(1), fleet.aircraft.heightErrorCm(1)]).toEqual([heightM, errorCm]);
  });

  test.each([[[]], [[heartbeat()]]])("a sender whose relative altitude is always 0 climbs by its altitude", (more) => {
    const { hear, upM } = setUp();
    for (const heightM of [0, 0.4, 0.8, 3, 6, 40, 2, 0]) {
      hear(...more, at(1, 500 + heightM));
      expect(upM(1)).toEqual([heightM]);
    }
  });

  test("such a sender that flies off level, 5 m up, was never on the ground", () => {
    const { hear, upM } = setUp(500);
    for (let step = 0; step < 10; step++) hear(at(1, 505, 0, { latitude: 46.5 + step * 1e-5 }));
    expect(upM(1)).toEqual([5]);
  });

  test("a home that is reset at arming is believed, as a cut", () => {
    const { hear, upM, fleet } = setUp(500);
    hear(disarmed(1), at(1, 505, 2));
    const { cuts } = fleet;
    hear(heartbeat(), at(1, 505, 2));
    hear(at(1, 505, 0));
    hear(at(1, 506, 1));
    expect([upM(1), fleet.cuts]).toEqual([[1], cuts + 1]);
  });

  test("in flight, neither a moved home, a corrected altitude nor a better fix makes it jump", () => {
    const { hear, upM, fleet } = setUp(500);
    hear(heartbeat(), statusOf(1, 3), at(1, 504));
    const { cuts } = fleet;
    const steps = [[at(1, 524, 20)], [at(1, 524, 20)], [at(1, 524, 0)], [at(1, 524, 0)], [statusOf(1, 6)]];
    for (const frames of [...steps, [at(1, 524.01, 0.01)], [at(1, 520.02, 0.02)]]) {
      hear(...frames);
      expect(upM(1)).toEqual([20]);
    }
    expect(fleet.cuts).toBe(cuts);
  });

  test("the setting forces either reference at once", () => {
    const { hear, upM, fleet } = setUp(500);
    hear(at(1, 514, 10), at(2, 540, 10));
    const heightsBy = (reference) => fleet.setHeightReference(reference) ?? upM(1, 2);
    expect(["sea", "home", "auto"].flatMap(heightsBy)).toEqual([14, 40, 10, 10, 10, 40]);
  });

  test("a wavering accuracy does not make the height error flicker", () => {
    const { hear, fleet } = setUp(400);
    const errorsCm = [1.6, 1.4, 1.55, 1.2, 1.45].map((accuracyM) => {
      hear(at(1, 500), fixOf(1, 3, { accuracyM }), statusOf(1, 3));
      return fleet.aircraft.heightErrorCm(1);
    });
    expect(new Set(errorsCm)).toEqual(new Set([400]));
  });
});

describe("an anchor that set itself", () => {
  test("follows the parked fleet's median until the first take-off", () => {
    const { hear, upM, fleet } = setUp();
    hear(at(1, 506));
    hear(at(2, 499), at(3, 500), at(4, 501), at(5, 496));
    expect([fleet.anchor.record.altitudeM, upM(1, 2, 5)]).toEqual([500, [0, 0, 0]]);
    hear(at(2, 502, 3));
    for (let i = 0; i < 50; i++) hear(...[1, 3, 4, 5].flatMap((id) => [disarmed(id), at(id, 507)]));
    expect(fleet.anchor.record).toMatchObject({ altitudeM: 500, isFollowing: false });
  });

  test("is stored a few times in ten minutes of noise, and cuts nothing", () => {
    const { hear, fleet, seen } = setUp();
    hear(disarmed(1), at(1, 500));
    const { cuts } = fleet;
    for (let i = 0; i < 3000; i++) hear(disarmed(1), at(1, 500 + 2 * Math.sin(i)));
    expect([seen.stored < 35, fleet.cuts]).toEqual([true, cuts]);
  });

  test("is not drawn up by senders that hover with a relative altitude of 0, and one set by hand stays", () => {
    const [own, given] = [setUp(), setUp(497)];
    own.hear(at(1, 50), at(2, 200), at(3, 200));
    given.hear(disarmed(1), at(1, 500));
    expect([own.upM(1, 2), given.fleet.anchor.record.altitudeM]).toEqual([[0, 150], 497]);
  });
});

test("parked are the disarmed, and those without a heartbeat that stay put at their take-off point", () => {
  const { hear, fleet } = setUp(470);
  hear(disarmed(1), at(1, 500), at(2, 500), heartbeat({ system: 3 }), at(3, 500), at(4, 500, 30), at(5, 500));
  hear(at(5, 500, 0, { latitude: 46.5001 }));
  expect([[...parkedIds(fleet, 400)], [...parkedIds(fleet, 2000)]]).toEqual([[1], [1, 2]]);
});

test("an armed fleet that stays put under the stage's ground is parked, since nothing hovers there", () => {
  const { hear, fleet } = setUp(530);
  hear(heartbeat({ system: 1 }), at(1, 500));
  expect([...parkedIds(fleet, 2000)]).toEqual([1]);
});

test("an anchor that a poor first fix gave follows an armed fleet with RTK", () => {
  const { hear, upM } = setUp();
  const standing = (system, altitudeM) => [heartbeat({ system }), statusOf(system, 6), at(system, altitudeM)];
  for (let batch = 0; batch < 10; batch++) hear(...standing(1, 494), ...standing(2, 500), ...standing(3, 500));
  expect(upM(2, 3)).toEqual([0, 0]);
});

test("armed is unknown without a heartbeat, and a disarmed one's does not hold for ever", () => {
  const { hear, fleet } = setUp(500);
  hear(at(1, 500), heartbeat({ system: 2 }), disarmed(3));
  expect([...fleet.aircraft.telemetry.armed.subarray(1, 4)]).toEqual([255, 1, 0]);
  for (let i = 0; i < 51; i++) hear(at(2, 500), at(3, 500));
  expect([...fleet.aircraft.telemetry.armed.subarray(2, 4)]).toEqual([1, 255]);
});

describe("without a 3D fix", () => {
  test("an airborne aircraft is named, and its position gets no younger until the fix is back", () => {
    const { hear, fleet, drones, seen } = setUp(500);
    hear(at(1, 520, 20), statusOf(1, 3), disarmed(2), at(2, 500));
    for (let i = 0; i < 20; i++) hear(fixOf(1, 2), at(1, 520, 20), fixOf(2, 1), at(2, 500));
    expect([[...fleet.airborneWithoutFix()], drones.placedAtMs(1)]).toEqual([[1], 200]);
    hear(fixOf(1, 3), at(1, 520, 20));
    expect([[...fleet.airborneWithoutFix()], drones.placedAtMs(1)]).toEqual([[], seen.nowMs]);
  });

  test("one that takes off all the same is named", () => {
    const { hear, fleet } = setUp(500);
    hear(heartbeat(), statusOf(1, 1), at(1, 500));
    expect([...fleet.airborneWithoutFix()]).toEqual([]);
    hear(at(1, 503, 3));
    expect([...fleet.airborneWithoutFix()]).toEqual([1]);
  });

  test.each([[[]], [[at(1, 505, 5)]]])("one that flies indoors by local position is not concerned", (more) => {
    const { hear, fleet, drones, seen } = setUp(500);
    for (let i = 0; i < 20; i++)
      hear(heartbeat(), fixOf(1, 0), ...more, localPosition({ northM: i, eastM: 0, downM: -5 }));
    expect([[...fleet.airborneWithoutFix()], drones.placedAtMs(1)]).toEqual([[], seen.nowMs]);
  });
});

test("the step from local coordinates to GPS is a cut", () => {
  const { hear, fleet } = setUp(500);
  hear(localPosition({ northM: 30, eastM: 0, downM: -20 }));
  const { cuts } = fleet;
  hear(at(1, 520, 20));
  expect(fleet.cuts).toBe(cuts + 1);
});
