// The telemetry table's rows for the finer readings: of the battery, of navigation and of the radio.
import { BYTE, enumOf, FLAG, FLOAT, type TelemetryField, UINT32 } from "./field.ts";

export const SENSOR_FIELDS = {
  /** False for ArduPilot, which counts down from 100% at every boot, whatever battery is plugged in. */
  batteryPercentTrusted: { ...FLAG, api: ["power", "percentTrusted"] },
  /** Known only where each cell is measured. */
  batteryCells: { ...BYTE, api: ["power", "cells"] },
  batteryLowestCellV: {
    ...FLOAT,
    unit: "V",
    noise: 0.025,
    api: ["power", "lowestCellV"],
    label: { en: "Lowest cell", zh: "最低单芯电压" },
  },
  /** The autopilot's own verdict. */
  batteryState: {
    ...enumOf({
      good: ["Good", "正常"],
      low: ["Low", "电量低"],
      critical: ["Critical", "电量严重不足"],
      emergency: ["Emergency", "紧急"],
      failed: ["Failed", "故障"],
      unhealthy: ["Unhealthy", "异常"],
      charging: ["Charging", "充电中"],
    }),
    isTimed: true,
    api: ["power", "state"],
    label: { en: "Battery state", zh: "电池状态" },
  },
  /** MAVLink's MAV_BATTERY_FAULT. */
  batteryFaultBits: { ...UINT32, api: ["power", "faultBits"] },

  horizontalAccuracyM: {
    ...FLOAT,
    unit: "m",
    noise: 0.05,
    api: ["navigation", "horizontalAccuracyM"],
    label: { en: "GPS accuracy", zh: "定位精度" },
  },
  hdop: { ...FLOAT, noise: 0.25, api: ["navigation", "hdop"], label: { en: "HDOP", zh: "水平精度因子" } },
  /** Corrections in about the last 5 s, on each of two telemetry ports. Unknown for a port that has never had any. */
  rtkMessages1: { ...BYTE, noise: 3, api: ["navigation", "rtkMessages1"] },
  rtkMessages2: { ...BYTE, noise: 3, api: ["navigation", "rtkMessages2"] },
  /** 0 while corrections come; otherwise the least time for which none has. State derives it from the counts. */
  rtkAgeS: { ...UINT32, unit: "s", api: ["navigation", "rtkAgeS"], label: { en: "RTK age", zh: "RTK 龄期" } },
  /** The largest of the estimator's test ratios, and whose it is. At 1 it rejects the measurement. */
  estimatorRatio: {
    ...FLOAT,
    noise: 0.1,
    api: ["navigation", "estimatorRatio"],
    label: { en: "Estimator ratio", zh: "估计器检验比" },
  },
  estimatorWorst: {
    ...BYTE,
    values: ["velocity", "position", "height", "compass"],
    noise: 0,
    api: ["navigation", "estimatorWorst"],
  },
  /** Before it is armed, a healthy ArduPilot may have only the predicted position. */
  estimatorFaults: {
    ...UINT32,
    // biome-ignore format: a list of words
    members: [
      "noAttitude", "noVelocity", "noPosition", "noPredictedPosition", "noAltitude", "constantPosition", "uninitialised",
      "gpsGlitch", "accelerometer",
    ],
    isTimed: true,
    api: ["navigation", "estimatorFaults"],
  },
  /** Along the worst axis. */
  vibrationMPerS2: {
    ...FLOAT,
    unit: "m/s²",
    isTimed: true,
    noise: 5,
    api: ["navigation", "vibrationMPerS2"],
    label: { en: "Vibration", zh: "振动" },
  },
  /** Of all accelerometers, since boot. */
  clipCount: { ...UINT32, api: ["navigation", "clipCount"] },

  signalPercent: {
    ...BYTE,
    unit: "%",
    isTimed: true,
    noise: 5,
    api: ["radio", "signalPercent"],
    label: { en: "Signal", zh: "信号" },
  },
  /** Since boot, as the radio and as the autopilot count them. */
  radioErrors: { ...UINT32, api: ["radio", "radioErrors"] },
  linkErrors: { ...UINT32, api: ["radio", "linkErrors"] },
} as const satisfies Record<string, TelemetryField>;
