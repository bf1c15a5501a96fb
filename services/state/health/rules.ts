// The rules that turn an aircraft's telemetry into reasons. They are the same for every source.
import type { ReasonCode } from "#contract/health/reasons.ts";
import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { knownValue, TELEMETRY, UNKNOWN_BYTE } from "#contract/telemetry/fields.ts";
import { PositionKind } from "#proto";
import { judgeBattery } from "./battery-rules.ts";
import { reasonOfErrorCode } from "./error-codes.ts";
import { addIfBeyond, isRecent, type Judgement } from "./judgement.ts";
import { REASON, type ReasonSet } from "./reason-set.ts";

const FIX = codesOf(TELEMETRY.gpsFix);
const STAGE = codesOf(TELEMETRY.showStage);
const SYSTEM = codesOf(TELEMETRY.systemState);
const PRE_ARM = codesOf(TELEMETRY.preArm);
const AUTHORISATION = codesOf(TELEMETRY.authorisation);
const SENSOR = bitsOf(TELEMETRY.sensorFaults);
const MISSING = bitsOf(TELEMETRY.showMissing);
const SHOW_FAULT = bitsOf(TELEMETRY.showFaults);
const ESTIMATOR = bitsOf(TELEMETRY.estimatorFaults);

const MARGIN = { satellites: 1, hdop: 0.1, signalPercent: 5, estimatorRatio: 0.05, vibrationMps2: 3 };
/** A start that is nearer needs its authorisation. */
const AUTHORISE_BY_S = 60;
/** So that a 32-bit float at a threshold is not over it. */
const ROUNDING = 1e-4;

type ReasonsByMask = ReadonlyArray<{ mask: number; reason: number }>;

function byMask(masks: Partial<Record<ReasonCode, number>>): ReasonsByMask {
  return Object.entries(masks).map(([code, mask]) => ({ mask, reason: REASON[code as ReasonCode] }));
}

const NAMED_SENSORS = byMask({
  gyroscopeFault: SENSOR.gyroscope | SENSOR.gyroscope2,
  accelerometerFault: SENSOR.accelerometer | SENSOR.accelerometer2,
  compassFault: SENSOR.compass | SENSOR.compass2,
  barometerFault: SENSOR.barometer,
  gpsFault: SENSOR.gps,
  motorFault: SENSOR.motors | SENSOR.motorReversed | SENSOR.propulsion,
  estimatorFault: SENSOR.estimator,
  batteryFault: SENSOR.battery,
  fenceBreached: SENSOR.geofence,
  rcLost: SENSOR.rcReceiver,
});
/** A show needs neither a log nor terrain data. Where the autopilot insists on them, its pre-arm checks fail. */
const OTHER_SENSORS = NAMED_SENSORS.reduce((rest, { mask }) => rest & ~mask, ~(SENSOR.logging | SENSOR.terrain));
const SENSOR_REASONS = [...NAMED_SENSORS, ...byMask({ sensorFault: OTHER_SENSORS })];
/** The start time is not among them: it is set minutes before the show. */
const MISSING_REASONS = byMask({
  noShow: MISSING.show,
  noOrigin: MISSING.origin | MISSING.orientation,
  noGeofence: MISSING.geofence,
});
const SHOW_FAULT_REASONS = byMask({
  clockUnset: SHOW_FAULT.gpsTime,
  fenceBreached: SHOW_FAULT.fenceBreached,
  misplaced: SHOW_FAULT.misplaced,
  offCourse: SHOW_FAULT.offCourse,
  motorFault: SHOW_FAULT.escErrors,
});
const ESTIMATOR_REASONS = byMask({
  estimatorFault: ESTIMATOR.noAttitude | ESTIMATOR.uninitialised,
  accelerometerFault: ESTIMATOR.accelerometer,
  estimatorWarning: ESTIMATOR.gpsGlitch,
});

/** A fault stands until the aircraft withdraws it, however old it is. Only recent reports make it ready. */
export function judge(judgement: Judgement): void {
  const { aircraft, id, nowMs, thresholds, reasons } = judgement;
  if (judgement.isLost || nowMs - aircraft.heardAtMs[id] > thresholds.silenceS * 1000) reasons.add(REASON.silent);
  judgeBattery(judgement);
  judgeGps(judgement);
  judgeAutopilot(judgement);
  judgeShow(judgement);
  judgeEstimator(judgement);
  judgeSignal(judgement);
  if (!hasRecentStatus(judgement)) reasons.add(REASON.statusUnknown);
  const codes = aircraft.status.errorCodes.get(id);
  if (!codes) return;
  for (const code of codes) {
    const reason = reasonOfErrorCode(code);
    if (reason && !(reason === "batteryLow" && reasons.has(REASON.batteryCritical))) reasons.add(REASON[reason]);
  }
}

function addMasked(reasons: ReasonSet, bits: number, table: ReasonsByMask): void {
  if (bits > 0) for (const { mask, reason } of table) if (bits & mask) reasons.add(reason);
}

/** Not every aircraft has a show status or lists its sensors, but one that did must go on. */
function hasRecentStatus(judgement: Judgement): boolean {
  const { id, aircraft } = judgement;
  const { reportedAtMs, errorCodesAtMs } = aircraft.status;
  if (isRecent(judgement, errorCodesAtMs[id])) return true;
  const showAtMs = reportedAtMs.showStage[id];
  const sensorsAtMs = reportedAtMs.sensorFaults[id];
  return (
    isRecent(judgement, reportedAtMs.armed[id]) &&
    (!Number.isFinite(showAtMs) || isRecent(judgement, showAtMs)) &&
    (!Number.isFinite(sensorsAtMs) || isRecent(judgement, sensorsAtMs))
  );
}

function judgeGps(judgement: Judgement): void {
  const { aircraft, id, thresholds, reasons } = judgement;
  const { telemetry } = aircraft;
  const fix = telemetry.gpsFix[id];
  // Indoors it flies by local coordinates, whose quality it does not report.
  const isIndoors = aircraft.positionKinds[id] === PositionKind.LOCAL && aircraft.hasHad3dFix[id] === 0;
  const isKnown = fix <= FIX.ppp && !isIndoors;
  if (!isKnown || !isRecent(judgement, aircraft.status.reportedAtMs.gpsFix[id])) reasons.add(REASON.fixUnknown);
  if (knownValue(TELEMETRY.rtkAgeS, telemetry.rtkAgeS[id]) >= thresholds.rtkAgeS) reasons.add(REASON.rtkStopped);
  if (!isKnown) return;
  if (fix < FIX["2d"]) {
    reasons.add(REASON.noFix);
    return;
  }
  // Static and PPP have the largest numbers, but are no better than DGPS.
  if ((fix > FIX.rtkFixed ? FIX.dgps : fix) < FIX[thresholds.leastFix]) reasons.add(REASON.poorFix);
  if (judgement.isInFlight) return;
  const satellites = knownValue(TELEMETRY.satellites, telemetry.satellites[id]);
  addIfBeyond(judgement, REASON.fewSatellites, thresholds.leastSatellites - satellites, MARGIN.satellites);
  addIfBeyond(judgement, REASON.fewSatellites, telemetry.hdop[id] - ROUNDING - thresholds.mostHdop, MARGIN.hdop);
}

function judgeAutopilot({ aircraft: { telemetry }, id, isInFlight, reasons }: Judgement): void {
  const system = telemetry.systemState[id];
  if (system === SYSTEM.terminated && isInFlight) reasons.add(REASON.crashed);
  else if (system < SYSTEM.standby || system === SYSTEM.poweringOff || system === SYSTEM.terminated)
    reasons.add(REASON.notStarted);
  if (telemetry.failsafe[id] === 1) reasons.add(REASON.failsafe);
  if (telemetry.motorsBlocked[id] === 1) reasons.add(REASON.motorsBlocked);
  if (telemetry.fenceBreached[id] === 1) reasons.add(REASON.fenceBreached);
  addMasked(reasons, knownValue(TELEMETRY.sensorFaults, telemetry.sensorFaults[id]), SENSOR_REASONS);
  const preArm = telemetry.preArm[id];
  if (preArm === PRE_ARM.failing) reasons.add(REASON.preArmFailing);
  if (preArm === PRE_ARM.off) reasons.add(REASON.preArmOff);
  if (preArm === PRE_ARM.warning || preArm === PRE_ARM.running) reasons.add(REASON.preArmPending);
}

function judgeShow({ aircraft: { telemetry }, id, isInFlight, reasons }: Judgement): void {
  addMasked(reasons, knownValue(TELEMETRY.showMissing, telemetry.showMissing[id]), MISSING_REASONS);
  addMasked(reasons, knownValue(TELEMETRY.showFaults, telemetry.showFaults[id]), SHOW_FAULT_REASONS);
  const stage = telemetry.showStage[id];
  if (stage === STAGE.error || (stage > STAGE.lightTest && stage !== UNKNOWN_BYTE)) reasons.add(REASON.errorStage);
  if (isInFlight) return;
  if (stage === STAGE.off) reasons.add(REASON.notInShowMode);
  if (stage === STAGE.starting) reasons.add(REASON.notStarted);
  const authorisation = telemetry.authorisation[id];
  if (authorisation === AUTHORISATION.lights) reasons.add(REASON.lightsOnly);
  const isDue = stage === STAGE.waiting && knownValue(TELEMETRY.showClockS, telemetry.showClockS[id]) > -AUTHORISE_BY_S;
  if (isDue && authorisation === AUTHORISATION.none) reasons.add(REASON.notAuthorised);
}

function judgeEstimator(judgement: Judgement): void {
  const { aircraft, id, thresholds, reasons } = judgement;
  const { telemetry, status } = aircraft;
  const faults = knownValue(TELEMETRY.estimatorFaults, telemetry.estimatorFaults[id]);
  addMasked(reasons, faults, ESTIMATOR_REASONS);
  // Until it is armed, a healthy ArduPilot may have only the predicted position.
  const lacksPosition =
    faults & ESTIMATOR.noPosition && (telemetry.armed[id] === 1 || faults & ESTIMATOR.noPredictedPosition);
  if (lacksPosition && aircraft.positionKinds[id] !== PositionKind.LOCAL) reasons.add(REASON.estimatorFault);

  const ratio = telemetry.estimatorRatio[id] - ROUNDING;
  if (!addIfBeyond(judgement, REASON.estimatorFault, ratio - thresholds.estimatorErrorRatio, MARGIN.estimatorRatio))
    addIfBeyond(judgement, REASON.estimatorWarning, ratio - thresholds.estimatorWarningRatio, MARGIN.estimatorRatio);

  const vibration = telemetry.vibrationMPerS2[id];
  if (addIfBeyond(judgement, REASON.vibrationSevere, vibration - thresholds.vibrationErrorMps2, MARGIN.vibrationMps2))
    return;
  addIfBeyond(judgement, REASON.vibrationHigh, vibration - thresholds.vibrationWarningMps2, MARGIN.vibrationMps2);
  // Setting an aircraft down clips its accelerometers too.
  if (judgement.isInFlight && isRecent(judgement, status.clippedAtMs[id])) reasons.add(REASON.vibrationHigh);
}

function judgeSignal(judgement: Judgement): void {
  const { aircraft, id, thresholds } = judgement;
  // Percentages are whole, and one that is at a threshold counts.
  const percent = knownValue(TELEMETRY.signalPercent, aircraft.telemetry.signalPercent[id]) - 0.5;
  const { signalBadPercent: bad, signalWeakPercent: weak } = thresholds;
  if (bad > 0 && addIfBeyond(judgement, REASON.signalBad, bad - percent, MARGIN.signalPercent)) return;
  if (weak > 0) addIfBeyond(judgement, REASON.signalWeak, weak - percent, MARGIN.signalPercent);
}
