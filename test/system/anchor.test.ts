import geographiclib from "geographiclib-geodesic";
import { connect } from "swarmstage/client";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { DEFAULT_THRESHOLDS } from "#contract/health/thresholds.ts";
import { useSender, useStage } from "#kit/fixtures.ts";
import { attitude, globalPosition, gpsRaw, heartbeat, localPosition, sysStatus } from "#kit/mavlink.ts";
import { Sender } from "#kit/sender.ts";
import { until } from "#kit/until.ts";

const BEIJING = { latitude: 39.9042, longitude: 116.4074, altitudeM: 50 };
const SYDNEY = { latitude: -33.8568, longitude: 151.2153, altitudeM: 4 };

function offset({ latitude, longitude }, northM, eastM, altitudeM) {
  const bearingDeg = (Math.atan2(eastM, northM) * 180) / Math.PI;
  const { lat2, lon2 } = geographiclib.Geodesic.WGS84.Direct(
    latitude,
    longitude,
    bearingDeg,
    Math.hypot(northM, eastM),
  );
  return { latitude: lat2, longitude: lon2, altitudeM };
}

const stage = await useStage({ flags: ["--heartbeat-timeout", "30"] });
const { api } = stage;
const sender = await useSender(stage.udpPort);

beforeEach(async () => {
  await api.clearDrones();
  await api.resetAnchor();
});

const send = (...frames) => sender.raw(Buffer.concat(frames));
const problem = async (code) => (await api.getProblems()).problems.find((found) => found.code === code);
const droneWhen = (id, isReady = (drone) => drone.positionCm) =>
  until(`drone ${id}`, () => api.getDrone(id).then((drone) => isReady(drone) && drone));
/** MAVLink's coordinates come in steps of 1.1 cm. */
const near = (x, y, z) => ({ x: expect.closeTo(x, -0.4), y: expect.closeTo(y, -0.4), z: expect.closeTo(z, 0) });

test("the first fix sets the anchor, and a drone 100 m north, 50 m east and at 200 m is where it should be", async () => {
  const place = offset(BEIJING, 100, 50, 200);
  await send(
    globalPosition({ system: 1, ...BEIJING }),
    globalPosition({ system: 2, ...place, relativeAltitudeM: 150 }),
  );
  await send(attitude({ system: 2, rollDeg: -10, yawDeg: -90 }), sysStatus({ system: 2, batteryPercent: 81 }));
  expect(await droneWhen(2, (drone) => drone.battery)).toMatchObject({
    positionCm: near(10_000, 5000, 15_000),
    attitudeDeg: { roll: -10, pitch: 0, yaw: 270 },
    gps: { altitudeM: 200, relativeAltitudeM: 150 },
    battery: { percent: 81, voltageV: null },
    isAircraft: true,
  });
  expect(await api.getAnchor()).toEqual({ ...BEIJING, isSet: true });
  expect(await api.toLocal(place)).toEqual({ positionCm: near(10_000, 5000, 15_000) });
});

test("local coordinates, no fix and a fix on the equator set no anchor", async () => {
  await sender.frame([{ id: 9, at: [1, 2, 3] }]);
  await send(
    localPosition({ system: 1, northM: 4, eastM: 5, downM: -6 }),
    globalPosition({ system: 2, latitude: 0, longitude: 0, altitudeM: 0 }),
    globalPosition({ system: 3, latitude: 0, longitude: 32, altitudeM: 0 }),
  );
  expect((await droneWhen(1)).positionCm).toEqual({ x: 400, y: 500, z: 600 });
  expect(await api.getDrone(2)).toMatchObject({ status: "connecting", positionCm: null, gps: null });
  expect((await api.getAnchor()).isSet).toBe(false);
  await expect(api.toLocal(BEIJING)).rejects.toMatchObject({ status: 409 });

  await api.setAnchor({ latitude: 0, longitude: 32, altitudeM: -20 });
  expect((await api.getDrone(3)).positionCm).toEqual({ x: 0, y: 0, z: 2000 });
});

test("a change moves GPS drones at once and as a cut, also across ±180°, and leaves local ones alone", async () => {
  const fiji = { latitude: -16.8, longitude: 179.9999, altitudeM: 0 };
  await expect(api.anchorFromFirstDrone()).rejects.toMatchObject({ status: 409 });
  await sender.frame([{ id: 0, at: [1, 2, 3] }]);
  await send(globalPosition({ system: 7, ...fiji }), globalPosition({ system: 4, ...offset(fiji, 0, 80, 20) }));
  expect((await droneWhen(4)).positionCm).toEqual(near(0, 8000, 2000));
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  await until("the swarm", () => station.frame?.count === 3);

  expect((await api.anchorFromFirstDrone()).longitude).toBeLessThan(-179.99);
  const { drones } = await api.getDrones();
  expect(drones.map(({ positionCm }) => positionCm)).toEqual([
    near(100, 200, 300),
    near(0, 0, 0),
    near(0, -8000, -2000),
  ]);
  await until("the cut", () => station.frame.positionsCm[8] === -2000);
  expect(station.frame.cut).toBe(true);
});

test("raw GPS and local positions count only for a drone that sends nothing better", async () => {
  await api.setAnchor(SYDNEY);
  const local = { northM: 500, eastM: 0, downM: 0 };
  await send(localPosition({ system: 1, ...local }), gpsRaw({ system: 1, ...offset(SYDNEY, 20, 0, 4) }));
  await send(globalPosition({ system: 2, ...offset(SYDNEY, 10, 0, 4), headingDeg: 45 }));
  await send(gpsRaw({ system: 2, ...offset(SYDNEY, 20, 0, 4), fix: 6 }), localPosition({ system: 2, ...local }));
  expect(await droneWhen(2, (drone) => drone.gpsFix)).toMatchObject({
    positionCm: near(1000, 0, 0),
    attitudeDeg: { yaw: 45 },
    gpsFix: { type: "rtkFixed", satellites: 12 },
  });
  expect((await api.getDrone(1)).positionCm).toEqual(near(2000, 0, 0));
});

test("an anchor taken in the air is a problem, also from raw GPS, until it is lowered", async () => {
  await send(gpsRaw({ ...SYDNEY, altitudeM: 44 }));
  await droneWhen(1);
  await send(globalPosition({ ...SYDNEY, altitudeM: 45, relativeAltitudeM: 41 }));
  const { params } = await until("the problem", () => problem("anchorAirborne"));
  expect(params).toEqual({ heightM: "40.0", groundAltitudeM: "4.00" });
  await api.setAnchor({ ...SYDNEY, altitudeM: Number(params.groundAltitudeM) });
  expect(await problem("anchorAirborne")).toBeUndefined();
  expect((await api.getDrone(1)).positionCm.z).toBe(4100);
});

test("the altitude of a 2D fix does not leave the anchor underground", async () => {
  await send(gpsRaw({ ...SYDNEY, altitudeM: 0, fix: 2 }), globalPosition({ ...SYDNEY, altitudeM: 520 }));
  expect((await droneWhen(1)).positionCm.z).toBe(0);
  expect((await api.getAnchor()).altitudeM).toBe(520);
});

test("an anchor that set itself follows the parked fleet, also after a restart, until one takes off", async () => {
  const parked = (...altitudesM) =>
    altitudesM.flatMap((altitudeM, row) => [
      heartbeat({ system: row + 1, armed: false }),
      globalPosition({ system: row + 1, ...offset(SYDNEY, 5 * row, 0, altitudeM) }),
    ]);
  const anchorAt = (altitudeM) => until("the anchor", async () => (await api.getAnchor()).altitudeM === altitudeM);
  await send(...parked(10, 3, 4));
  await anchorAt(4);
  expect((await api.getDrones()).drones.map(({ positionCm }) => positionCm.z)).toEqual([0, 0, 0]);
  await api.patchConfig({ heightReference: "sea" });
  expect((await api.getDrones()).drones.map(({ positionCm }) => positionCm.z)).toEqual([600, -100, 0]);
  await api.patchConfig({ heightReference: "auto" });
  await stage.restart();
  await send(...parked(10, 5, 6));
  await anchorAt(6);
  await send(heartbeat(), globalPosition({ ...SYDNEY, altitudeM: 30, relativeAltitudeM: 20 }));
  await droneWhen(1, ({ positionCm }) => positionCm.z === 2000);
  await api.patchConfig({ smoothing: 0.5 });
  await stage.restart();

  await send(...parked(40, 40, 40));
  expect((await until("the problem", () => problem("parkedOffGround"))).message).toMatch(/34.0 m above/);
  expect((await api.anchorFromParkedFleet()).altitudeM).toBe(40);
  expect(await problem("parkedOffGround")).toBeUndefined();
});

test("an airborne aircraft that loses its fix is an error that names it", async () => {
  await api.setAnchor(SYDNEY);
  const flying = { system: 7, ...SYDNEY, altitudeM: 24, relativeAltitudeM: 20 };
  await send(globalPosition(flying));
  await droneWhen(7);
  await expect(api.anchorFromParkedFleet()).rejects.toMatchObject({ status: 409 });
  await send(gpsRaw({ ...flying, fix: 1 }), globalPosition(flying));
  expect(await until("the problem", () => problem("gpsLost"))).toMatchObject({ severity: "error", droneIds: [7] });
});

test("a station hears an aircraft's health, which goes by the thresholds that are set", async () => {
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  onTestFinished(() => api.patchConfig({ health: DEFAULT_THRESHOLDS }));
  let groups;
  station.on("health", (health) => {
    groups = health;
  });
  const hears = (reasons) =>
    until(`the reasons ${reasons}`, async () => {
      await send(heartbeat({ armed: false }), gpsRaw({ ...SYDNEY, fix: 6 }), sysStatus({ voltageV: 16.4 }));
      return groups?.length === 1 && `${groups[0].reasons}` === reasons;
    });
  await hears("cellsUnknown");
  expect((await api.patchConfig({ health: { batteryCells: 4 } })).health).toEqual({
    ...DEFAULT_THRESHOLDS,
    batteryCells: 4,
  });
  await hears("");
  const refusal = { status: 400, details: { field: "health.cellCriticalV" } };
  await expect(api.patchConfig({ health: { cellCriticalV: 3.9 } })).rejects.toMatchObject(refusal);
  await api.patchConfig({ health: { cellLowV: 4.15 } });
  await hears("batteryLow");
});

test("the drones of an aircraft sender are real aircraft, which a binding may not hide unasked", async () => {
  await expect(api.patchConfig({ aircraftSenders: ["stage left"] })).rejects.toMatchObject({ status: 400 });
  await api.patchConfig({ aircraftSenders: ["127.0.0.0/8"] });
  onTestFinished(() => api.patchConfig({ aircraftSenders: [] }));
  await sender.frame([{ id: 9, at: [1, 2, 3] }]);
  expect(await droneWhen(9)).toMatchObject({ isAircraft: true, health: null });
  const refusal = { details: { bindingStatus: "rejected", reason: "aircraft" } };
  await expect(api.bind({ backend: "sequencer", droneIds: [9] })).rejects.toMatchObject(refusal);
});

test("a raw fix counts while the estimator has none", async () => {
  await send(gpsRaw(SYDNEY), globalPosition({ latitude: 0, longitude: 0, altitudeM: 0 }));
  expect((await droneWhen(1)).gps.latitude).toBe(SYDNEY.latitude);
});

test("a ground station that gave a position before its heartbeat leaves no drone and no anchor", async () => {
  const station = { system: 255, component: 190 };
  await send(globalPosition({ ...station, ...SYDNEY }));
  await droneWhen(189 * 256 + 255);
  await send(heartbeat({ ...station, type: 6, autopilot: 8 }));
  await until("it to go", async () => (await api.getDroneIds()).ids.length === 0);
  expect((await api.getAnchor()).isSet).toBe(false);
});

test("the anchor survives a restart, and at the next venue is a problem that one request mends", async () => {
  await send(globalPosition(BEIJING));
  await droneWhen(1);
  await api.patchConfig({ smoothing: 0.25 });
  await stage.restart();
  expect(await api.getAnchor()).toEqual({ ...BEIJING, isSet: true });

  await send(globalPosition(SYDNEY));
  expect((await until("the problem", () => problem("anchorFar"))).message).toMatch(/89\d\d km/);
  await api.anchorFromFirstDrone();
  expect(await problem("anchorFar")).toBeUndefined();
});

test.each([
  [{ ...BEIJING, latitude: 91 }, /latitude is 91.*-90 to 90/],
  [{ ...BEIJING, longitude: "116" }, /longitude is "116"/],
  [{ latitude: 1, longitude: 2 }, /altitudeM is missing/],
])("the anchor %j is refused, and nothing changes", async (place, message) => {
  await expect(api.setAnchor(place)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(message) });
  expect((await api.getAnchor()).isSet).toBe(false);
});

test("the roll call names who is missing, and two senders of one drone are both named", async () => {
  await sender.frame([0, 1, 3, 50].map((id) => ({ id, at: [id, 0, 0] })));
  await send(heartbeat({ system: 2 }));
  await droneWhen(2, () => true);
  await api.patchConfig({ expectedIds: "0-4" });
  onTestFinished(() => api.patchConfig({ expectedIds: "" }));
  expect(await api.getRollCall()).toEqual({
    expected: 5,
    present: 3,
    missingIds: [2, 4],
    lostIds: [],
    unexpectedIds: [50],
  });
  expect(await problem("dronesMissing")).toMatchObject({
    droneIds: [2, 4],
    message: expect.stringContaining("3 of 5"),
  });

  const rival = await Sender.open(stage.udpPort);
  onTestFinished(() => rival.close());
  const { message, droneIds } = await until("the conflict", async () => {
    await rival.raw(localPosition({ system: 3, northM: 1, eastM: 1, downM: 0 }));
    await sender.frame([{ id: 3, at: [0, 0, 0] }]);
    return problem("senderConflict");
  });
  expect(droneIds).toEqual([3]);
  for (const { socket } of [sender, rival]) expect(message).toContain(`127.0.0.1:${socket.address().port}`);
});
