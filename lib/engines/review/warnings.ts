// Gives each drone the reasons of its health, its messages and its alarms.
import { type ReasonCode, reasonOf } from "#contract/health/reasons.ts";
import { DEFAULT_THRESHOLDS } from "#contract/health/thresholds.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { FIX_3D } from "#formats/mavlink/fleet/gps-error.ts";
import type { StoredEvent } from "#formats/recording/event-log.ts";
import type { DroneRecord, FlightRecord } from "./drone-record.ts";
import type { Telemetry } from "./flight-frame.ts";
import type { Columns } from "./steps.ts";
import type { Track } from "./track.ts";

/** A failing aircraft lands first, and says why in a later message. */
const AFTER_FLIGHT_S = 5;
/** They follow from another reason, or from having landed. */
const CONSEQUENCES: readonly string[] = ["alarmStands", "preArmFailing"] satisfies ReasonCode[];
const ALARMS = ["fenceBreached", "dronesTooHigh", "dronesTooLow", "dronesTooFast"];
/** No cell holds more. */
const MOST_CELL_V = 4.4;

export function noteHealth({ health, timeS }: Telemetry, trackOf: (id: number) => Track): void {
  for (const { reasons, ids } of health) {
    const codes = reasons.filter((code) => reasonOf(code).severity !== "info");
    for (const id of ids) {
      const { record, flight } = trackOf(id);
      record.hasHealth = true;
      if (codes.length === 0 && !record.groundReasons) continue;
      if (record.flights.length === 0) {
        record.groundReasons = Object.fromEntries(codes.map((code) => [code, record.groundReasons?.[code] ?? timeS]));
        continue;
      }
      const recent = flight ?? flightAround(record, timeS);
      for (const code of codes) {
        const counts = !CONSEQUENCES.includes(code) && (flight || reasonOf(code).severity === "error");
        if (recent && counts) recent.reasons[code] ??= timeS;
      }
    }
  }
}

/** For an aircraft whose health nobody judged, as in an imported log. A pack is taken to have the fewest cells it can. */
export function judgeReadings(
  flight: FlightRecord,
  row: number,
  columns: Columns,
  isFailsafe: boolean,
  timeS: number,
): void {
  const { cellCriticalV, cellLowV, batteryCriticalPercent, batteryLowPercent } = DEFAULT_THRESHOLDS;
  const cellV = columns.batteryV[row] > 0 ? columns.batteryV[row] / Math.ceil(flight.startV / MOST_CELL_V) : Number.NaN;
  const percent = columns.batteryPercent[row];
  const { reasons } = flight;
  if (cellV < cellCriticalV || percent < batteryCriticalPercent) reasons.batteryCritical ??= timeS;
  else if (cellV < cellLowV || percent < batteryLowPercent) reasons.batteryLow ??= timeS;
  // Indoors it never has a fix.
  if (columns.gpsFix[row] < FIX_3D && flight.hasHadFix) reasons.noFix ??= timeS;
  flight.hasHadFix ||= columns.gpsFix[row] >= FIX_3D;
  if (isFailsafe) reasons.failsafe ??= timeS;
}

export function isOfConcern({ kind, code, params, severity }: StoredEvent): boolean {
  if (kind === "problem") return ALARMS.includes(code) && (params.change === "raised" || params.change === "grown");
  return kind === "message" && TEXT_SEVERITIES.indexOf(severity) <= TEXT_SEVERITIES.indexOf("warning");
}

/** `text` is a message's. What a drone says on the ground counts only until it takes off. */
export function noteEvent(record: DroneRecord, { kind, code, timeS, severity }: StoredEvent, text: string): void {
  if (kind === "problem") {
    record.alarms = { [code]: timeS, ...record.alarms };
    return;
  }
  const firstTakeOffS = record.flights.at(0)?.takeOffS;
  if (firstTakeOffS !== undefined) {
    if (!flightAround(record, timeS) || text.startsWith("PreArm")) return;
    record.said = record.said.filter((said) => said.timeS >= firstTakeOffS);
  }
  const worst = record.said.at(-1);
  if (worst && TEXT_SEVERITIES.indexOf(severity) >= TEXT_SEVERITIES.indexOf(worst.severity)) return;
  record.said = [...record.said.slice(0, 1), { timeS, text, severity }];
}

function flightAround({ flights }: DroneRecord, timeS: number): FlightRecord | undefined {
  const last = flights.at(-1);
  return last && timeS >= last.takeOffS && !(timeS > last.landingS + AFTER_FLIGHT_S) ? last : undefined;
}
