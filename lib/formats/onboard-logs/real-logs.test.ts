import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { readOnboardLog } from "./read-onboard-log.ts";

function read(name) {
  const { boots, notes } = readOnboardLog(readFileSync(corpusPath(name)));
  const expected = JSON.parse(readFileSync(corpusPath(`${name}.expected.json`), "utf8"));
  expect(boots).toHaveLength(1);
  expect(boots[0].systemId).toBe(expected.systemId);
  return { boot: boots[0], codes: notes.map(({ code }) => code), expected };
}

const timeOf = (record) => (record.TimeUS ?? record.timestamp) / 1000 || (record.T ?? record.TimeMS);
const rowAt = ({ timeMs }, record) => timeMs.findLastIndex((each) => each <= timeOf(record));
const valueAt = (series, record) => series.values[rowAt(series, record)];
const utcOf = (boot, record) => new Date(Math.round(timeOf(record) + boot.utcOffsetMs)).toISOString();
const ofKind = ({ messages }, wanted) => messages.filter(({ kind }) => kind === wanted);

function expectPosition(track, record, [latitudeDeg, longitudeDeg, altitudeM]) {
  const row = rowAt(track, record);
  expect(track.timeMs[row]).toBe(timeOf(record));
  expect(track.latitudeDeg[row]).toBeCloseTo(latitudeDeg, 7);
  expect(track.longitudeDeg[row]).toBeCloseTo(longitudeDeg, 7);
  expect(track.altitudeM[row]).toBeCloseTo(altitudeM, 2);
}

describeWithCorpus("real onboard logs", () => {
  test.each([
    ["copter-3.1-text.log", "3.1", "Stabilize", ["onboardUtcUncertain"]],
    ["copter-3.3-flight.bin", "3.3-dev", "Loiter", []],
    ["copter-4.5-sitl.bin", "4.5.0-dev", "Guided", []],
    ["copter-4.6-first-80k.bin", "4.6.2", "Stabilize", ["onboardCut"]],
  ])("%s reads as pymavlink reads it", (name, firmware, firstMode, notes) => {
    const { boot, codes, expected } = read(`dataflash/${name}`);
    const { positions, gpsPositions, attitudes, batteryUse, telemetry } = boot;
    expect([boot.firmware, codes]).toEqual([firmware, notes]);
    expect(utcOf(boot, expected.firstGpsWithWeek)).toBe(expected.firstGpsUtc);
    expect(gpsPositions.timeMs).toHaveLength(expected.gpsWithFix);
    expect(positions.timeMs).toHaveLength(expected.counts.POS ?? expected.gpsWithFix);
    for (const gps of [...expected.gps, expected.highestGps]) {
      expectPosition(gpsPositions, gps, [gps.Lat, gps.Lng, gps.Alt]);
      expect([valueAt(telemetry.gpsFix, gps), valueAt(telemetry.satellites, gps)]).toEqual([gps.Status, gps.NSats]);
      expect(valueAt(telemetry.hdop, gps)).toBeCloseTo(gps.HDop);
    }
    for (const pos of expected.pos ?? []) {
      expectPosition(positions, pos, [pos.Lat, pos.Lng, pos.Alt]);
      expect(positions.aboveHomeM[pos.index]).toBeCloseTo(pos.RelHomeAlt);
    }
    expect(attitudes.timeMs).toHaveLength(expected.counts.ATT);
    for (const { index, Roll, Pitch, Yaw } of expected.att) {
      const angles = [attitudes.rollDeg[index], attitudes.pitchDeg[index], attitudes.yawDeg[index]];
      expect(angles).toEqual([Roll, Pitch, Yaw].map((degrees) => expect.closeTo(degrees)));
    }
    const divisor = expected.batteryMessage === "CURR" ? 100 : 1;
    for (const { index, Volt, Curr, CurrTot, RemPct } of expected.battery) {
      const at = { T: batteryUse.timeMs[index] };
      expect(valueAt(telemetry.batteryVoltageV, at)).toBeCloseTo(Volt / divisor);
      expect(batteryUse.currentA[index]).toBeCloseTo(Curr / divisor);
      expect(batteryUse.usedMah[index]).toBeCloseTo(CurrTot);
      expect(telemetry.batteryPercent && valueAt(telemetry.batteryPercent, at)).toBe(RemPct);
    }
    expect(TELEMETRY.flightMode.values[telemetry.flightMode.values[0]]).toBe(firstMode);
    const modes = expected.modes.filter(({ Mode }, index) => Mode !== expected.modes[index - 1]?.Mode);
    expect(ofKind(boot, "mode").slice(0, modes.length)).toMatchObject(
      modes.map((mode) =>
        timeOf(mode) ? { timeMs: timeOf(mode) } : { text: expect.stringMatching(RegExp(mode.Mode, "i")) },
      ),
    );
    expect(ofKind(boot, "event").map(({ coded }) => coded.params.event)).toEqual(expected.events.map(({ Id }) => Id));
    const errors = ofKind(boot, "error").map(({ coded: { params } }) => [
      params.subsystem.params.subsystem,
      params.error ?? 0,
    ]);
    expect(errors).toEqual(expected.errors.map(({ Subsys, ECode }) => [Subsys, ECode]));
    const texts = ofKind(boot, "text").map(({ text }) => text);
    expect(texts).toHaveLength(expected.counts.MSG);
    expect(texts.slice(0, expected.texts.length)).toEqual(expected.texts.map(({ Message }) => Message.trim()));
  });

  test.each([
    ["px4-1.9-flight.ulg", []],
    ["px4-1.11-no-global-position.ulg", ["onboardDropouts"]],
    ["px4-1.15-sitl.ulg", []],
  ])("%s reads as pyulog reads it", (name, notes) => {
    const { boot, codes, expected } = read(`ulog/${name}`);
    const { positions, gpsPositions, localPositions, attitudes, telemetry } = boot;
    expect([boot.firmware, boot.hardware, codes]).toEqual([expected.firmware, expected.hardware, notes]);
    expect(utcOf(boot, expected.firstGpsWithTime)).toBe(expected.firstGpsUtc);
    expect(positions.timeMs).toHaveLength(
      expected.counts.vehicle_global_position || expected.counts.vehicle_gps_position,
    );
    for (const global of expected.global ?? []) expectPosition(positions, global, [global.lat, global.lon, global.alt]);
    for (const gps of expected.gps) {
      expect(valueAt(telemetry.gpsFix, gps)).toBe(gps.fix_type);
      expect(valueAt(telemetry.satellites, gps)).toBe(gps.satellites_used);
      expect(valueAt(telemetry.horizontalAccuracyM, gps)).toBeCloseTo(gps.eph);
      const old = [gps.lat / 1e7, gps.lon / 1e7, gps.alt / 1000];
      const place = gps.lat ? old : [gps.latitude_deg, gps.longitude_deg, gps.altitude_msl_m];
      if (gps.fix_type >= 3) expectPosition(gpsPositions, gps, place);
    }
    for (const local of expected.local.filter(({ xy_global }) => xy_global)) {
      const row = rowAt(localPositions, local);
      const place = [localPositions.northM[row], localPositions.eastM[row], -localPositions.upM[row]];
      expect(place).toEqual([local.x, local.y, local.z].map((metres) => expect.closeTo(metres, 3)));
    }
    expect(attitudes.timeMs).toHaveLength(expected.counts.vehicle_attitude);
    for (const { index, ...q } of expected.attitude) {
      const halves = [attitudes.rollDeg, attitudes.pitchDeg, attitudes.yawDeg].map(
        (all) => (all[index] * Math.PI) / 360,
      );
      const [[cr, cp, cy], [sr, sp, sy]] = [halves.map(Math.cos), halves.map(Math.sin)];
      const ours = [
        cr * cp * cy + sr * sp * sy,
        sr * cp * cy - cr * sp * sy,
        cr * sp * cy + sr * cp * sy,
        cr * cp * sy - sr * sp * cy,
      ];
      expect(Math.abs(ours.reduce((dot, part, axis) => dot + part * q[`q[${axis}]`], 0))).toBeCloseTo(1, 3);
    }
    for (const battery of expected.battery) {
      expect(valueAt(telemetry.batteryVoltageV, battery)).toBeCloseTo(battery.voltage_v, 3);
      expect(valueAt(telemetry.batteryPercent, battery)).toBe(Math.round(battery.remaining * 100));
      expect(valueAt(telemetry.batteryState, battery)).toBe(battery.warning);
    }
    const modes = { 0: "Manual", 3: "Mission", 4: "Hold", 5: "Return", 17: "Take-off" };
    for (const status of expected.statusChanges) {
      expect(TELEMETRY.flightMode.values[valueAt(telemetry.flightMode, status)]).toBe(modes[status.nav_state]);
      expect(valueAt(telemetry.armed, status)).toBe(status.arming_state - 1);
      expect(valueAt(telemetry.failsafe, status)).toBe(status.failsafe);
    }
    for (const change of expected.landedChanges) expect(valueAt(telemetry.landedState, change)).toBe(1 - change.landed);
    expect(ofKind(boot, "text").slice(0, expected.texts.length)).toMatchObject(
      expected.texts.map((text) => ({ timeMs: timeOf(text), text: text.message.trim() })),
    );
  });
});
