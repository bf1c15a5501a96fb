// HEARTBEAT: the arming state, the flight mode and the system's state.
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { FlightMode } from "#contract/telemetry/flight-fields.ts";
import type { Report } from "./positions.ts";

export const ARDUPILOT = 3;
const PX4 = 12;
/** `simulated` is the flag for hardware in the loop, which a training fleet sets too. */
export const BASE_MODE = { hasCustomMode: 0x01, simulated: 0x20, armed: 0x80 };
/** The airframes that ArduCopter flies. ArduPilot's planes, rovers and submarines number their modes differently. */
const COPTER_TYPES = new Set([0, 2, 3, 4, 13, 14, 15, 29, 35, 43]);

const MODE = codesOf(TELEMETRY.flightMode);
const STATE = codesOf(TELEMETRY.systemState);

type Modes = Partial<Record<number, FlightMode>>;

// biome-ignore format: a table of words
export const COPTER_MODES: Modes = {
  0: "Stabilize", 1: "Acro", 2: "AltHold", 3: "Auto", 4: "Guided", 5: "Loiter", 6: "RTL", 7: "Circle", 9: "Land",
  11: "Drift", 13: "Sport", 14: "Flip", 15: "AutoTune", 16: "PosHold", 17: "Brake", 18: "Throw", 19: "Avoid ADS-B",
  20: "Guided without GPS", 21: "Smart RTL", 22: "FlowHold", 23: "Follow", 24: "ZigZag", 25: "SystemID",
  26: "Autorotate", 27: "Auto RTL", 28: "Turtle", 127: "Show",
};
// biome-ignore format: a table of words
const PX4_MAIN_MODES: Modes = {
  1: "Manual", 2: "Altitude", 3: "Position", 4: "Auto", 5: "Acro", 6: "Offboard", 7: "Stabilized", 8: "Rattitude",
  10: "Termination",
};
/** By main mode. */
const PX4_SUB_MODES: Partial<Record<number, Modes>> = {
  3: { 1: "Orbit" },
  4: { 1: "Ready", 2: "Take-off", 3: "Hold", 4: "Mission", 5: "Return", 6: "Land", 8: "Follow", 9: "Precision land" },
};

export function readHeartbeat(payload: DataView, { id, batch, component }: Report): void {
  const baseMode = payload.getUint8(6);
  const state = payload.getUint8(7);
  component.isArduPilot = payload.getUint8(5) === ARDUPILOT;
  batch.add("armed", id, Number((baseMode & BASE_MODE.armed) !== 0));
  batch.add("simulated", id, Number((baseMode & BASE_MODE.simulated) !== 0));
  batch.add("flightMode", id, baseMode & BASE_MODE.hasCustomMode ? MODE[modeOf(payload) ?? "Other"] : Number.NaN);
  batch.add("systemState", id, state);
  const isFailsafe = state === STATE.critical || state === STATE.emergency;
  batch.add("failsafe", id, state > STATE.terminated ? Number.NaN : Number(isFailsafe));
  batch.add("batteryPercentTrusted", id, Number(!component.isArduPilot));
}

function modeOf(payload: DataView): FlightMode | undefined {
  const autopilot = payload.getUint8(5);
  if (autopilot === ARDUPILOT && COPTER_TYPES.has(payload.getUint8(4))) return COPTER_MODES[payload.getUint32(0, true)];
  if (autopilot !== PX4) return undefined;
  const main = payload.getUint8(2);
  return PX4_SUB_MODES[main]?.[payload.getUint8(3)] ?? PX4_MAIN_MODES[main];
}
