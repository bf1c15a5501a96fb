// The telemetry table's rows for a drone's part in a show.
import { BYTE, enumOf, type TelemetryField, UINT32 } from "./field.ts";

export const SHOW_FIELDS = {
  /** As Skybrush's firmware numbers them; a further number is stored as it came. Its time is the show status's. */
  showStage: {
    ...enumOf({
      off: ["Not in show mode", "未进入表演模式"],
      starting: ["Starting up", "启动中"],
      waiting: ["Waiting", "等待开始"],
      takingOff: ["Taking off", "起飞中"],
      performing: ["Performing", "表演中"],
      returning: ["Returning", "返航中"],
      holding: ["Holding", "悬停中"],
      landing: ["Landing", "降落中"],
      landed: ["Landed", "已降落"],
      error: ["Error", "错误"],
      lightTest: ["Light test", "灯光测试"],
    }),
    isTimed: true,
    api: ["show", "stage"],
    label: { en: "Show stage", zh: "表演阶段" },
  },
  /** What the drone has not been given yet. */
  showMissing: {
    ...BYTE,
    members: ["show", "startTime", "origin", "orientation", "geofence"],
    api: ["show", "missing"],
  },
  /** The firmware checks `misplaced` only while it waits, and `offCourse` only while it performs. */
  showFaults: {
    ...BYTE,
    members: ["gpsTime", "fenceBreached", "misplaced", "offCourse", "escErrors"],
    api: ["show", "faults"],
  },
  /** With `lights` it will not take off. */
  authorisation: {
    ...enumOf({
      none: ["None", "未授权"],
      live: ["Live", "正式表演"],
      rehearsal: ["Rehearsal", "彩排"],
      lights: ["Lights only", "仅灯光"],
    }),
    api: ["show", "authorisation"],
    label: { en: "Authorisation", zh: "起飞授权" },
  },
  /** Within the GPS week, which is not named. GPS time is 18 s ahead of UTC. */
  showStartGpsMs: { ...UINT32, unit: "ms", api: ["show", "startGpsMs"] },
  showId: { ...UINT32, unknown: 0, api: ["show", "id"] },
  /** From 0. */
  trajectoryIndex: { ...UINT32, api: ["show", "trajectoryIndex"] },
} as const satisfies Record<string, TelemetryField>;
