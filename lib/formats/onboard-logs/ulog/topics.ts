// What PX4's topics mean. Their fields change between versions, so they are told apart by name.
import { onboardRecordMessages } from "#contract/messages/onboard-logs.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { FlightMode } from "#contract/telemetry/flight-fields.ts";
import { estimatorFaultsOf, signalPercentOf } from "#formats/mavlink/optional-status.ts";
import type { BootBuilder } from "../log/boot-builder.ts";
import type { RecordReader } from "../log/record-clock.ts";
import { numbers, type RecordFields } from "../log/record-fields.ts";

const UNKNOWN = Number.NaN;
const DEGREES = 180 / Math.PI;
const FIX_3D = codesOf(TELEMETRY.gpsFix)["3d"];
const MODE = codesOf(TELEMETRY.flightMode);
const LANDED = codesOf(TELEMETRY.landedState);
const FAILED_BATTERY = codesOf(TELEMETRY.batteryState).failed;
const ARMED = 2;
const MOST_LOCAL_M = 1e6;

/** By `nav_state`, which is not the heartbeat's number. */
// biome-ignore format: a table of words
const MODES: Partial<Record<number, FlightMode>> = {
  0: "Manual", 1: "Altitude", 2: "Position", 3: "Mission", 4: "Hold", 5: "Return", 10: "Acro", 12: "Land",
  13: "Termination", 14: "Offboard", 15: "Stabilized", 17: "Take-off", 18: "Land", 19: "Follow", 20: "Precision land",
  21: "Orbit",
};

export const TOPIC_READERS = new Map(
  Object.entries<(fields: RecordFields) => RecordReader<BootBuilder>>({
    vehicle_global_position(fields) {
      const [latitude, longitude, altitude] = numbers(fields, "lat", "lon", "alt");
      const [isPlaceValid, isAltitudeValid] = numbers(fields, "lat_lon_valid", "alt_valid");
      return (at, timeMs, log) => {
        if (isPlaceValid(at) === 0 || isAltitudeValid(at) === 0) return;
        log.positions.add(timeMs, latitude(at), longitude(at), altitude(at));
      };
    },
    vehicle_gps_position(fields) {
      const [perDegree, perMetre] = fields.has("lat") ? [1e7, 1000] : [1, 1];
      const [latitude, longitude] = [fields.number("lat", "latitude_deg"), fields.number("lon", "longitude_deg")];
      const altitude = fields.number("alt", "altitude_msl_m");
      const [fix, satellites, utcUs] = numbers(fields, "fix_type", "satellites_used", "time_utc_usec");
      const [hdop, horizontal, vertical] = numbers(fields, "hdop", "eph", "epv");
      return (at, timeMs, log) => {
        log.addUtc(timeMs, utcUs(at) / 1000);
        log.add("gpsFix", timeMs, fix(at));
        log.add("satellites", timeMs, satellites(at));
        log.add("hdop", timeMs, hdop(at) || UNKNOWN);
        log.add("horizontalAccuracyM", timeMs, horizontal(at) || UNKNOWN);
        log.add("verticalAccuracyM", timeMs, vertical(at) || UNKNOWN);
        if (!(fix(at) >= FIX_3D)) return;
        log.gpsPositions.add(timeMs, latitude(at) / perDegree, longitude(at) / perDegree, altitude(at) / perMetre);
      };
    },
    vehicle_local_position(fields) {
      const [north, east, down, isValid] = numbers(fields, "x", "y", "z", "xy_valid");
      return (at, timeMs, log) => {
        const isPossible = Math.abs(north(at)) + Math.abs(east(at)) + Math.abs(down(at)) < MOST_LOCAL_M;
        if (isPossible && isValid(at) !== 0) log.localPositions.add(timeMs, north(at), east(at), -down(at));
      };
    },
    vehicle_attitude(fields) {
      const q = numbers(fields, "q[0]", "q[1]", "q[2]", "q[3]");
      return (at, timeMs, log) => {
        const [w, x, y, z] = [q[0](at), q[1](at), q[2](at), q[3](at)];
        if (!(Math.abs(w * w + x * x + y * y + z * z - 1) < 0.1)) return;
        const roll = Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y));
        const pitch = Math.asin(Math.min(Math.max(2 * (w * y - z * x), -1), 1));
        const yaw = Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));
        log.addAttitude(timeMs, roll * DEGREES, pitch * DEGREES, yaw * DEGREES);
      };
    },
    battery_status(fields) {
      const [volts, amperes, usedMah] = numbers(fields, "voltage_v", "current_a", "discharged_mah");
      const [remaining, warning, cells, isConnected] = numbers(
        fields,
        "remaining",
        "warning",
        "cell_count",
        "connected",
      );
      return (at, timeMs, log) => {
        // Without a battery, it logs 0% and no warning.
        const known = (value: number): number =>
          volts(at) > 0 && isConnected(at) !== 0 && value >= 0 ? value : UNKNOWN;
        log.add("batteryVoltageV", timeMs, known(volts(at)));
        log.add("batteryPercent", timeMs, Math.round(known(remaining(at)) * 100));
        log.add("batteryPercentTrusted", timeMs, 1);
        log.add("batteryState", timeMs, warning(at) <= FAILED_BATTERY ? known(warning(at)) : UNKNOWN);
        log.add("batteryCells", timeMs, known(cells(at)) || UNKNOWN);
        log.batteryUse.add(timeMs, known(amperes(at)), known(usedMah(at)));
      };
    },
    vehicle_status(fields) {
      const [arming, failsafe, state] = numbers(fields, "arming_state", "failsafe", "nav_state");
      return (at, timeMs, log) => {
        const mode = MODES[state(at)] ?? "Other";
        if (MODE[mode] !== log.last("flightMode")) {
          const coded = onboardRecordMessages.onboardMode({ mode: MODES[state(at)] ?? state(at) });
          log.addCoded(timeMs, "mode", failsafe(at) ? "warning" : "info", coded);
        }
        log.add("flightMode", timeMs, MODE[mode]);
        log.add("armed", timeMs, arming(at) >= 0 ? Number(arming(at) === ARMED) : UNKNOWN);
        log.add("failsafe", timeMs, Math.sign(failsafe(at)));
      };
    },
    vehicle_land_detected(fields) {
      const landed = fields.number("landed");
      return (at, timeMs, log) =>
        log.add("landedState", timeMs, [LANDED.inAir, LANDED.onGround][landed(at)] ?? UNKNOWN);
    },
    estimator_status(fields) {
      const [velocity, position, height] = numbers(fields, "vel_test_ratio", "pos_test_ratio", "hgt_test_ratio");
      const [compass, flags] = [
        fields.number("mag_test_ratio", "hdg_test_ratio"),
        fields.number("solution_status_flags"),
      ];
      return (at, timeMs, log) => {
        log.addEstimator(timeMs, [velocity(at), position(at), height(at), compass(at)]);
        log.add("estimatorFaults", timeMs, flags(at) >= 0 ? estimatorFaultsOf("ESTIMATOR_STATUS", flags(at)) : UNKNOWN);
      };
    },
    radio_status(fields) {
      const [rssi, errors] = numbers(fields, "rssi", "rxerrors");
      return (at, timeMs, log) => {
        log.add("signalPercent", timeMs, signalPercentOf(rssi(at)));
        log.add("radioErrors", timeMs, errors(at));
      };
    },
  }),
);
