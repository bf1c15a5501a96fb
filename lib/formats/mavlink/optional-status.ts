// The messages that a show drone sends only if it is set up to: estimator, vibration, fence, landed state and radio.
import { bitsOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { Report } from "./positions.ts";

const UNKNOWN = Number.NaN;
const UNKNOWN_RSSI = 255;
const MOST_CLIPS = TELEMETRY.clipCount.unknown - 1;

const FAULT = bitsOf(TELEMETRY.estimatorFaults);
type FaultsByFlag = ReadonlyArray<readonly [flag: number, fault: number]>;

/** Flags that are set while an output is valid. */
const OUTPUTS: FaultsByFlag = [
  [0x01, FAULT.noAttitude],
  [0x02, FAULT.noVelocity],
  [0x04, FAULT.noVelocity],
  [0x10, FAULT.noPosition],
  [0x20, FAULT.noAltitude],
  [0x200, FAULT.noPredictedPosition],
];

/** Both messages give their ratios in the order of `estimatorWorst`. Their flags for trouble differ. */
const ESTIMATORS = {
  EKF_STATUS_REPORT: {
    ratiosAt: 0,
    flagsAt: 20,
    troubles: [
      [0x80, FAULT.constantPosition],
      [0x400, FAULT.uninitialised],
      [0x8000, FAULT.gpsGlitch],
    ],
  },
  ESTIMATOR_STATUS: {
    ratiosAt: 8,
    flagsAt: 40,
    troubles: [
      [0x80, FAULT.constantPosition],
      [0x400, FAULT.gpsGlitch],
      [0x800, FAULT.accelerometer],
    ],
  },
} as const;

export function readEstimator(name: keyof typeof ESTIMATORS, payload: DataView, { id, batch }: Report): void {
  const { ratiosAt, flagsAt } = ESTIMATORS[name];
  let worst = UNKNOWN;
  let worstRatio = UNKNOWN;
  for (let index = 0; index < TELEMETRY.estimatorWorst.values.length; index++) {
    const ratio = payload.getFloat32(ratiosAt + 4 * index, true);
    // NaN is a measurement that is not in use.
    if (!Number.isNaN(ratio) && !(ratio <= worstRatio)) [worst, worstRatio] = [index, ratio];
  }
  const flags = payload.getUint16(flagsAt, true);
  batch.add("estimatorRatio", id, worstRatio);
  batch.add("estimatorWorst", id, worst);
  batch.add("estimatorFaults", id, estimatorFaultsOf(name, flags));
}

export function estimatorFaultsOf(name: keyof typeof ESTIMATORS, flags: number): number {
  return faultsIn(~flags, OUTPUTS) | faultsIn(flags, ESTIMATORS[name].troubles);
}

function faultsIn(flags: number, table: FaultsByFlag): number {
  return table.reduce((faults, [flag, fault]) => (flags & flag ? faults | fault : faults), 0);
}

export function readVibration(payload: DataView, { id, batch, component }: Report): void {
  const worst = Math.max(payload.getFloat32(8, true), payload.getFloat32(12, true), payload.getFloat32(16, true));
  const clips = payload.getUint32(20, true) + payload.getUint32(24, true) + payload.getUint32(28, true);
  // PX4 puts other measures in these fields.
  batch.add("vibrationMPerS2", id, component.isArduPilot ? worst : UNKNOWN);
  batch.add("clipCount", id, Math.min(clips, MOST_CLIPS));
}

export function readFenceStatus(payload: DataView, { id, batch }: Report): void {
  batch.add("fenceBreached", id, Number(payload.getUint8(6) !== 0));
  batch.add("fenceBreachCount", id, payload.getUint16(4, true));
  batch.add("lastFenceBreach", id, payload.getUint8(7));
}

export function readLandedState(payload: DataView, { id, batch }: Report): void {
  const state = payload.getUint8(1);
  batch.add("landedState", id, state === 0 ? UNKNOWN : state - 1);
}

/** The unit of RSSI is the radio's own. We read it as Skybrush does: as signed dBm, with −100 for 0% and −50 for 100%. */
export function signalPercentOf(rssiByte: number): number {
  const dBm = rssiByte > 127 ? rssiByte - 256 : rssiByte;
  return rssiByte === UNKNOWN_RSSI ? UNKNOWN : Math.min(Math.max(2 * (dBm + 100), 0), 100);
}

export function readRadioStatus(payload: DataView, { id, batch }: Pick<Report, "id" | "batch">): void {
  batch.add("signalPercent", id, signalPercentOf(payload.getUint8(4)));
  batch.add("radioErrors", id, payload.getUint16(0, true));
}
