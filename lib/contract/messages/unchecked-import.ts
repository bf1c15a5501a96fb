import { defineMessages } from "./define-messages.ts";

/** What the import of a show or a map left out. */
export const uncheckedImportMessages = defineMessages({
  limitsNotApplied: {
    en: "Limits of the show's file are unknown or out of range, and were not applied: {names}.",
    zh: "表演文件中的以下限值未知或超出范围，未予应用：{names}。",
  },
  fenceNotUnderstood: {
    en: 'Part of the file of the fence "{name}" was not understood: {parts}. Correct the file, or edit the fence.',
    zh: "围栏“{name}”的文件中有无法识别的内容：{parts}。请修正文件，或编辑该围栏。",
  },
  geofenceNotUnderstood: {
    en: "Part of the show's geofence was not understood: {parts}. Correct it, and import the show again.",
    zh: "表演文件的地理围栏中有无法识别的内容：{parts}。请修正后重新导入。",
  },
  geofenceLeftOut: {
    en: "An earlier version left out the geofence of the show's file. Import the file again.",
    zh: "旧版本导入时忽略了表演文件中的地理围栏。请重新导入该文件。",
  },
  yawRateLeftOut: {
    en: "An earlier version left out the file's limit on the yaw rate. Import the file again.",
    zh: "旧版本导入时忽略了文件中的偏航角速度限值。请重新导入该文件。",
  },
  yawRateNotKept: {
    en: "The file limits the yaw rate to {limit}°/s, which a check does not measure, and drone {drone} turns faster or by automatic yaw. Give it slower yaw setpoints, and import the show again.",
    zh: "文件将偏航角速度限制为 {limit}°/s，检查不测量此项，而无人机 {drone} 转得更快或使用了自动偏航。请改用更慢的偏航设定点后重新导入。",
  },
  distanceNotKept: {
    en: "The file's geofence keeps each drone within {limit} m of its own take-off point, and drone {drone} goes farther. Correct the show or its geofence, and import it again.",
    zh: "文件的地理围栏要求每架无人机距各自起飞点不超过 {limit} m，而无人机 {drone} 飞得更远。请修正表演或其地理围栏后重新导入。",
  },
  filesLeftOut: {
    en: "Files that may hold drones or fences were not read: {names}. Import the show without them, or correct them.",
    zh: "以下文件可能含有无人机或围栏，但未被读取：{names}。请去掉或修正这些文件后重新导入。",
  },
  rowsAstray: {
    en: "Drones with one row, in the middle of the show, may be misspellings of drones that then lack it: {names}. Correct the names, or give each a row at the start.",
    zh: "以下无人机只有一行数据且不在表演开头，可能是其他无人机的名称拼写有误：{names}。请改正名称，或在开头为其各加一行。",
  },
  startCutOff: {
    en: "Drones move in the {seconds} s before the show's time 0, which were cut off. Export it without a negative time offset.",
    zh: "无人机在表演 0 时刻之前的 {seconds} s 内有运动，这部分已被截去。请在导出时去掉负的时间偏移。",
  },
  eventsNotUnderstood: {
    en: "Events of the unknown kind {kind} were left out, and may move drones. Export it in another format.",
    zh: "未知类型 {kind} 的事件已被忽略，它们可能影响无人机的运动。请导出为其他格式。",
  },
  versionUnknown: {
    en: "The file is of the unknown version {version}, and may have been misread. Export it as 1.0.",
    zh: "文件的版本 {version} 未知，读取结果可能有误。请导出为 1.0 版。",
  },
  dronesOutOfReach: {
    en: "The bake left out where drones were over 100 km from the origin ({count}). Check the recording.",
    zh: "烘焙时忽略了 {count} 架无人机距原点超过 100 km 的部分。请改为检查录制。",
  },
});
