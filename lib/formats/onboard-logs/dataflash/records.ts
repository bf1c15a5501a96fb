// What ArduPilot's records mean, whether they come as bytes or as text.

import { onboardRecordMessages } from "#contract/messages/onboard-logs.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { GROUND_SLACK_M } from "#formats/mavlink/fleet/height.ts";
import { estimatorFaultsOf, signalPercentOf } from "#formats/mavlink/optional-status.ts";
import { finishLog, type LogContent } from "../log/boot-builder.ts";
import { unixMsOfGps } from "../log/gps-time.ts";
import { RecordClock, type RecordReader } from "../log/record-clock.ts";
import { numbers, type RecordFields } from "../log/record-fields.ts";
import { ArduPilotBoot } from "./ardupilot-boot.ts";

const UNKNOWN = Number.NaN;
const FIX_3D = codesOf(TELEMETRY.gpsFix)["3d"];
const PERFORMING = codesOf(TELEMETRY.showStage).performing;
const NO_START_TIME_MS = -86_400_000;
/** The estimator's flags are those of EKF_STATUS_REPORT up to here. A GPS glitch is one bit lower than there. */
const [SHARED_FLAGS, GPS_GLITCH_FLAG] = [0x3ff, 0x4000];
const WANTED_PARAMETER = /^(SYSID_THISMAV|MAV_SYSID|SHOW_ORI)/;

type Reader = (fields: RecordFields) => RecordReader<ArduPilotBoot>;

const readGps: Reader = (fields) => {
  const [status, instance, isUsed, satellites, hdop] = numbers(fields, "Status", "I", "U", "NSats", "HDop");
  const [latitude, longitude, altitude, aboveHome] = numbers(fields, "Lat", "Lng", "Alt", "RelAlt");
  const [week, ofWeekMs] = [fields.number("GWk", "Week"), fields.number("GMS", "TimeMS")];
  const isOfSeveral = fields.has("I");
  return (at, timeMs, boot) => {
    if (isOfSeveral && isUsed(at) === 0) return;
    const { log } = boot;
    boot.receiver = instance(at) || 0;
    log.add("gpsFix", timeMs, status(at));
    log.add("satellites", timeMs, satellites(at));
    log.add("hdop", timeMs, hdop(at) || UNKNOWN);
    if (!(status(at) >= FIX_3D)) return;
    log.addUtc(timeMs, unixMsOfGps(week(at), ofWeekMs(at)));
    // An old log's RelAlt is the barometer's, whose swings beside the receiver's Alt would read as a home that was
    // moved. So it tells only how high the first fix was.
    boot.gpsHomeM ??= altitude(at) - (Math.abs(aboveHome(at)) <= GROUND_SLACK_M ? 0 : aboveHome(at));
    log.gpsPositions.add(timeMs, latitude(at), longitude(at), altitude(at), altitude(at) - boot.gpsHomeM);
  };
};

/** Before BAT there was CURR, which at first had hundredths as plain integers. */
const readBattery: Reader = (fields) => {
  const [volts, amperes, usedMah, percent] = numbers(fields, "Volt", "Curr", "CurrTot", "RemPct");
  const instance = fields.number("Inst", "Instance");
  const divisor = fields.has("Throttle") || fields.has("ThrOut") || !fields.has("TimeUS") ? 100 : 1;
  return (at, timeMs, { log }) => {
    if (instance(at) > 0) return;
    log.add("batteryVoltageV", timeMs, volts(at) / divisor || UNKNOWN);
    log.add("batteryPercent", timeMs, percent(at));
    log.add("batteryPercentTrusted", timeMs, 0);
    log.batteryUse.add(timeMs, amperes(at) / divisor, usedMah(at));
  };
};

const readEstimator: Reader = (fields) => {
  const [core, primary, velocity, position, height, status] = numbers(fields, "C", "PI", "SV", "SP", "SH", "SS");
  const compass = fields.has("SM") ? numbers(fields, "SM") : numbers(fields, "SMX", "SMY", "SMZ");
  return (at, timeMs, { log }) => {
    if ((core(at) || 0) !== (primary(at) || 0)) return;
    log.addEstimator(timeMs, [velocity(at), position(at), height(at), Math.max(...compass.map((axis) => axis(at)))]);
    const flags = (status(at) & SHARED_FLAGS) | ((status(at) & GPS_GLITCH_FLAG) << 1);
    log.add("estimatorFaults", timeMs, status(at) >= 0 ? estimatorFaultsOf("EKF_STATUS_REPORT", flags) : UNKNOWN);
  };
};

const readShow: Reader = (fields) => {
  const [clock, stage, red, green, blue] = numbers(fields, "ClockMS", "Stage", "R", "G", "B");
  const [horizontal, vertical] = numbers(fields, "HDist", "VDist");
  let lastStartMs = UNKNOWN;
  return (at, timeMs, boot) => {
    const { log } = boot;
    const clockMs = clock(at) > NO_START_TIME_MS ? clock(at) : UNKNOWN;
    boot.hasShow = true;
    log.addColor(timeMs, red(at), green(at), blue(at));
    log.add("showStage", timeMs, stage(at));
    log.add("showClockS", timeMs, Math.trunc(clockMs / 1000));
    // Two records must agree, so that one damaged clock cannot move the show.
    const startMs = timeMs - clockMs;
    const isNew = log.facts.showStartMs === null || Math.abs(startMs - log.facts.showStartMs) > 1000;
    if (clockMs >= 0 && isNew && Math.abs(startMs - lastStartMs) < 20) log.facts.showStartMs = startMs;
    lastStartMs = startMs;
    // Both are 0 when the position is unknown.
    const sumM = Math.abs(horizontal(at)) + Math.abs(vertical(at));
    if (stage(at) === PERFORMING && sumM > 0 && sumM < 1e5) log.deviations.add(timeMs, horizontal(at), vertical(at));
  };
};

const READERS = new Map(
  Object.entries<Reader>({
    GPS: readGps,
    BAT: readBattery,
    CURR: readBattery,
    XKF4: readEstimator,
    NKF4: readEstimator,
    EKF4: readEstimator,
    SHOW: readShow,
    POS(fields) {
      const [latitude, longitude, altitude] = numbers(fields, "Lat", "Lng", "Alt");
      const aboveHome = fields.number("RelHomeAlt", "RelAlt");
      return (at, timeMs, { log }) =>
        log.positions.add(timeMs, latitude(at), longitude(at), altitude(at), aboveHome(at));
    },
    GPA(fields) {
      const [instance, horizontal, vertical] = numbers(fields, "I", "HAcc", "VAcc");
      return (at, timeMs, { log, receiver }) => {
        if ((instance(at) || 0) !== receiver) return;
        log.add("horizontalAccuracyM", timeMs, horizontal(at) || UNKNOWN);
        log.add("verticalAccuracyM", timeMs, vertical(at) || UNKNOWN);
      };
    },
    ATT(fields) {
      const [roll, pitch, yaw] = numbers(fields, "Roll", "Pitch", "Yaw");
      return (at, timeMs, { log }) => log.addAttitude(timeMs, roll(at), pitch(at), yaw(at));
    },
    VIBE(fields) {
      const [instance, x, y, z] = numbers(fields, "IMU", "VibeX", "VibeY", "VibeZ");
      const clips = fields.has("Clip") ? numbers(fields, "Clip") : numbers(fields, "Clip0", "Clip1", "Clip2");
      return (at, timeMs, { log, clipCounts }) => {
        const imu = instance(at) || 0;
        // Each accelerometer has a record, the first one first, so their sum is that of the round before.
        if (imu === 0) {
          log.add("vibrationMPerS2", timeMs, Math.max(x(at), y(at), z(at)));
          if (clipCounts.size > 0)
            log.add(
              "clipCount",
              timeMs,
              [...clipCounts.values()].reduce((a, b) => a + b),
            );
        }
        clipCounts.set(
          imu,
          clips.reduce((sum, count) => sum + count(at), 0),
        );
      };
    },
    RAD(fields) {
      const [rssi, errors] = numbers(fields, "RSSI", "RxErrors");
      return (at, timeMs, { log }) => {
        log.add("signalPercent", timeMs, signalPercentOf(rssi(at)));
        log.add("radioErrors", timeMs, errors(at));
      };
    },
    FNCS(fields) {
      const [breached, count] = numbers(fields, "GeoB", "GeoCnt");
      return (at, timeMs, { log }) => {
        log.add("fenceBreached", timeMs, Math.sign(breached(at)));
        log.add("fenceBreachCount", timeMs, count(at));
      };
    },
    SBEV(fields) {
      const [type, result] = numbers(fields, "Type", "Result");
      return (at, timeMs, { log }) => {
        const coded = onboardRecordMessages.onboardShowEvent({ type: type(at), result: result(at) });
        log.addCoded(timeMs, "event", result(at) === 0 ? "info" : "warning", coded);
      };
    },
    MODE(fields) {
      const [number, reason, name] = [fields.number("ModeNum", "Mode"), fields.number("Rsn"), fields.text("Mode")];
      return (at, timeMs, { modes }) => modes.push({ timeMs, number: number(at), name: name(at), reason: reason(at) });
    },
    ARM(fields) {
      const state = fields.number("ArmState");
      return (at, timeMs, boot) => state(at) <= 1 && boot.setArmed(timeMs, state(at) === 1);
    },
    EV(fields) {
      const id = fields.number("Id");
      return (at, timeMs, boot) => boot.addEvent(timeMs, id(at));
    },
    ERR(fields) {
      const [subsystem, code] = numbers(fields, "Subsys", "ECode");
      return (at, timeMs, boot) => boot.addError(timeMs, subsystem(at), code(at));
    },
    MSG(fields) {
      const message = fields.text("Message");
      return (at, timeMs, boot) => {
        const text = message(at);
        boot.readBanner(text);
        boot.log.addText(timeMs, /^(Pre)?Arm: /.test(text) ? "warning" : "info", text);
      };
    },
    VER(fields) {
      const banner = fields.text("FWS");
      return (at, _timeMs, boot) => boot.readBanner(banner(at));
    },
    PARM(fields) {
      const [name, value] = [fields.text("Name"), fields.number("Value")];
      return (at, _timeMs, { parameters }) => WANTED_PARAMETER.test(name(at)) && parameters.set(name(at), value(at));
    },
  }),
);

export class DataFlashRecords {
  readonly #clock = new RecordClock((startMs) => new ArduPilotBoot(startMs));

  startHeader(): void {
    this.#clock.startHeader();
  }

  /** Unset for a type of record that is not wanted. */
  readerOf(name: string, fields: RecordFields): ((record: number) => void) | undefined {
    const read = READERS.get(name)?.(fields);
    if (!read) return undefined;
    const clock = this.#clock;
    // In an old GPS record, `TimeMS` is the time of the week. The oldest have no other.
    const field = ["TimeUS", ...(name === "GPS" ? ["T", "Time"] : []), "TimeMS"].find(fields.has);
    if (!field) return (record) => clock.add(read, record);
    const [time, perMs] = [fields.number(field), field === "TimeUS" ? 1000 : 1];
    return (record) => clock.add(read, record, time(record) / perMs);
  }

  finish(damage: CodedMessage[]): LogContent {
    this.#clock.end();
    const { boots, strays } = this.#clock;
    const builders = boots.map((boot, index) => boot.finish(boots[index - 1]));
    return finishLog(builders, strays, damage);
  }
}
