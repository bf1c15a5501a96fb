// The telemetry table's rows for what the autopilot is doing, and what it thinks of itself.
import { BYTE, enumOf, FLAG, type TelemetryField, UINT32 } from "./field.ts";

/** ArduCopter's and PX4's modes under their makers' names. New ones go last. */
// biome-ignore format: a list of words
const FLIGHT_MODES = [
  "Other", "Show", "Stabilize", "Acro", "AltHold", "Auto", "Guided", "Loiter", "RTL", "Circle", "Land", "Drift", "Sport",
  "Flip", "AutoTune", "PosHold", "Brake", "Throw", "Avoid ADS-B", "Guided without GPS", "Smart RTL", "FlowHold", "Follow",
  "ZigZag", "SystemID", "Autorotate", "Auto RTL", "Turtle", "Manual", "Altitude", "Position", "Orbit", "Offboard",
  "Stabilized", "Rattitude", "Termination", "Ready", "Take-off", "Hold", "Mission", "Return", "Precision land",
] as const;
export type FlightMode = (typeof FLIGHT_MODES)[number];

const CHINESE_MODES: Partial<Record<FlightMode, string>> = {
  Other: "其他",
  Show: "表演",
  Stabilize: "自稳",
  AltHold: "定高",
  Auto: "自动",
  Guided: "引导",
  Loiter: "悬停",
  RTL: "返航",
  Land: "降落",
  PosHold: "定点",
  Brake: "刹车",
  "Smart RTL": "智能返航",
  Manual: "手动",
  Altitude: "定高",
  Position: "定点",
  Stabilized: "自稳",
  Termination: "终止飞行",
  "Take-off": "起飞",
  Hold: "悬停",
  Mission: "任务",
  Return: "返航",
};

/** In the order of MAVLink's sensor bits. `other` has the place of the pre-arm bit, which is a row of its own. */
// biome-ignore format: a list of words
const SENSORS = [
  "gyroscope", "accelerometer", "compass", "barometer", "airspeed", "gps", "opticalFlow", "visionPosition",
  "laserPosition", "groundTruth", "rateControl", "attitudeControl", "yawControl", "altitudeControl", "positionControl",
  "motors", "rcReceiver", "gyroscope2", "accelerometer2", "compass2", "geofence", "estimator", "terrain", "motorReversed",
  "logging", "battery", "proximity", "satelliteLink", "other", "obstacleAvoidance", "propulsion",
] as const;

export const FLIGHT_FIELDS = {
  /** `Other` is a mode that was reported and that we cannot name, such as any of a plane's. */
  flightMode: {
    ...BYTE,
    values: FLIGHT_MODES,
    valueLabels: Object.fromEntries(FLIGHT_MODES.map((mode) => [mode, { en: mode, zh: CHINESE_MODES[mode] ?? mode }])),
    api: ["flight", "mode"],
    label: { en: "Mode", zh: "飞行模式" },
  },
  /** MAVLink's MAV_STATE. ArduCopter says `standby` on the ground, armed or not, and `critical` in any failsafe. */
  systemState: {
    ...BYTE,
    // biome-ignore format: a list of words
    values: [
      "uninitialised", "booting", "calibrating", "standby", "active", "critical", "emergency", "poweringOff", "terminated",
    ],
    api: ["flight", "systemState"],
  },
  failsafe: { ...FLAG, api: ["flight", "failsafe"], label: { en: "Failsafe", zh: "失效保护" } },
  /** MAVLink's flag for hardware in the loop, which a training fleet sets too. */
  simulated: FLAG,
  landedState: {
    ...enumOf({
      onGround: ["On the ground", "在地面"],
      inAir: ["In the air", "在空中"],
      takingOff: ["Taking off", "起飞中"],
      landing: ["Landing", "降落中"],
    }),
    isTimed: true,
    api: ["flight", "landedState"],
    label: { en: "Flight", zh: "飞行状态" },
  },
  /** `off` is no pass. ArduPilot says `passed` whenever it is armed. Only Skybrush Server gives the last two. */
  preArm: {
    ...enumOf({
      passed: ["Passed", "已通过"],
      failing: ["Failing", "未通过"],
      off: ["Switched off", "已关闭"],
      warning: ["Warning", "有警告"],
      running: ["Running", "检查中"],
    }),
    isTimed: true,
    api: ["flight", "preArm"],
    label: { en: "Pre-arm checks", zh: "解锁前检查" },
  },
  /** Those that are present and enabled, and not healthy. Unknown for an aircraft that lists no sensor at all. */
  sensorFaults: { ...UINT32, members: SENSORS, isTimed: true, api: ["flight", "sensorFaults"] },
  /** By the safety switch. */
  motorsBlocked: { ...FLAG, api: ["flight", "motorsBlocked"] },
  /** Modulo 4, so only a change means anything. */
  bootCount: { ...BYTE, api: ["flight", "bootCount"] },
  uptimeS: { ...UINT32, unit: "s", api: ["flight", "uptimeS"] },
  /** Now, by FENCE_STATUS. `sensorFaults` and `showFaults` can each tell of a breach too. */
  fenceBreached: { ...FLAG, isTimed: true, api: ["flight", "fenceBreached"] },
  fenceBreachCount: { ...UINT32, api: ["flight", "fenceBreachCount"] },
  lastFenceBreach: { ...BYTE, values: ["none", "floor", "ceiling", "boundary"], api: ["flight", "lastFenceBreach"] },
} as const satisfies Record<string, TelemetryField>;
