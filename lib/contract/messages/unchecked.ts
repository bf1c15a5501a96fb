import { defineMessages } from "./define-messages.ts";

/** What a check itself could not cover. */
export const uncheckedFlightMessages = defineMessages({
  noDrones: {
    en: "There is no drone to check.",
    zh: "没有可检查的无人机。",
  },
  setToRecord: {
    en: "Drones that are set to record have no flight to check. Finish the take and check again.",
    zh: "被设为录制的无人机没有可检查的飞行。请完成录制后重新检查。",
  },
  tooDense: {
    en: "Too many drones pass near each other to check every pair. Spread them out and check again.",
    zh: "相互靠近的无人机过多，无法逐对检查。请拉开间距后重新检查。",
  },
  terrainUnavailable: {
    en: "The venue could not be read, so its terrain is unknown. Start the control service and check again.",
    zh: "无法读取场地，地形未知。请启动 control 服务后重新检查。",
  },
  beyondTerrain: {
    en: "Drones are where the terrain has ended or has no data, so their height above the ground is unknown. Use terrain that covers the flight.",
    zh: "无人机位于地形范围之外或地形无数据处，离地高度未知。请使用覆盖整个飞行范围的地形。",
  },
  dropZoneBeyondTerrain: {
    en: "The drop zone reaches where the terrain has ended or has no data, so drones could fall farther. Use terrain that covers it.",
    zh: "坠落区延伸到地形范围之外或地形无数据处，无人机可能坠落得更远。请使用覆盖坠落区的地形。",
  },
  startsUnderTerrain: {
    en: "Drones start well under the terrain, which lowers the floor with them. Correct the anchor's altitude, or the show's height.",
    zh: "无人机的起点远低于地形，最低高度也随之降低。请修正锚点的海拔或表演的高度。",
  },
  notHeard: {
    en: "No position came from drones that were, or may have been, in the air.",
    zh: "无人机在空中（或可能在空中）时没有传来位置。",
  },
  positionFrozen: {
    en: "A position froze in flight, so the drone may have been elsewhere.",
    zh: "位置在飞行中冻结，无人机的实际位置可能不同。",
  },
  noSampleTimes: {
    en: "This recording does not say when drones were heard, so a hover cannot be told from a silence.",
    zh: "该录制未记录各无人机的上报时刻，无法区分悬停与失联。",
  },
  swarmJumped: {
    en: "Much of the swarm jumps at once, as at a seek. Its way there is unknown.",
    zh: "大部分机群同时跳变（如同时间跳转），其间的路径未知。",
  },
  distanceUncertain: {
    en: "Positions came too seldom or too unevenly to tell whether these drones kept their distance.",
    zh: "位置上报过于稀疏或不均匀，无法确定这些无人机是否保持了间距。",
  },
  boundaryUncertain: {
    en: "Positions came too seldom to tell whether these drones kept within the fences and under the ceiling.",
    zh: "位置上报过于稀疏，无法确定这些无人机是否始终在围栏和高度上限之内。",
  },
  plannedMissing: {
    en: "Drones that the plan has in flight were not heard. Check their link and their slots.",
    zh: "计划中应在飞行的无人机没有传来位置。请检查其链路和机位。",
  },
  nothingCompared: {
    en: "Nothing was compared with the plan: they share no drone or no time. Check its slots and its offset.",
    zh: "未能与计划作任何对比：二者没有共同的无人机或时段。请检查其机位和时间偏移。",
  },
  slotsNotCompared: {
    en: "Slots have no aircraft, because the one of that id flies another: {slots}.",
    zh: "以下机位没有飞行器（同编号的飞行器执飞其他机位）：{slots}。",
  },
});

/** What an import left out, and what a recording or the log that it was made from does not hold. */
export const omissionMessages = defineMessages({
  limitsNotApplied: {
    en: "Limits of the show's file are unknown or out of range, and were not applied: {names}.",
    zh: "表演文件中的以下限值未知或超出范围，未予应用：{names}。",
  },
  versionBreaksOwnLimits: {
    en: "The flight keeps to the show's limits, but not to the stricter limits or the fence of this version's file. Correct the flight, or import the file as a show of its own to see where.",
    zh: "飞行满足表演的限值，但不满足此版本文件中更严格的限值或围栏。请修正飞行，或将该文件单独导入以查看具体位置。",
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
  recordingLacksStart: {
    en: "The recording was interrupted before any of it was saved, so the start of the flight may be missing.",
    zh: "录制在保存任何内容之前被中断，飞行的开头可能缺失。",
  },
  recordingCutShort: {
    en: "The recording was interrupted, so the flight may have gone on after its end.",
    zh: "录制曾被中断，飞行可能在录制结束后仍在继续。",
  },
  limitsUnknown: {
    en: "The safety service was not heard for some or all of the recording, so the limits and fences then in force are not known.",
    zh: "录制的部分或全部时间内未收到安全服务的消息，因此当时生效的限值和围栏未知。",
  },
  notesUnreadable: {
    en: "The limits, fences and slots that were set during the recording are not known: their file, beside the recording's, is damaged. Restore it and restart, or move it away and set them again.",
    zh: "录制期间设置的限值、围栏和机位未知：保存它们的文件（位于录制文件旁）已损坏。请恢复该文件后重启，或将其移走后重新设置。",
  },
  alarmedUnderOtherLimits: {
    en: "A live alarm stood at {timeS} s, and this recording from an earlier version does not hold the limits and fences that raised it.",
    zh: "第 {timeS} 秒时存在实时告警，而此录制由较早的版本生成，未保存触发告警的限值和围栏。",
  },
  terrainUnknown: {
    en: "The control service did not give the venue's terrain during the recording, so the ground is not known.",
    zh: "录制期间控制服务未提供场地地形，因此地面高度未知。",
  },
  terrainChanged: {
    en: "The terrain was changed or moved at {timeS} s, so part of the recording is checked against other ground than it had.",
    zh: "地形在 {timeS} 秒处被更改或移动，因此部分录制内容所对照的地面与当时不同。",
  },
  planChanged: {
    en: '"{name}" was edited, moved or given other slots during the recording. The version that ran longest is compared, and the one that ran from {timeS} s is not. If one plan holds for the whole flight, set it as the recording\'s plan.',
    zh: "“{name}”在录制期间被编辑、移动或更改了机位。已对比运行时间最长的版本，自 {timeS} 秒起运行的版本未对比。若整段飞行适用同一计划，请将其设为该录制的计划。",
  },
  otherShowCompared: {
    en: 'Another show, "{name}", ran from {timeS} s, and that flight is not compared with it. Record each flight by itself.',
    zh: "另一场表演“{name}”自 {timeS} 秒起运行，该段飞行未与其对比。请分别录制每次飞行。",
  },
  planNotKept: {
    en: 'The flight was compared with "{name}", of which the recording holds no copy. Set the show that was flown as the recording\'s plan.',
    zh: "该飞行曾与“{name}”对比，但录制中没有其副本。请将实际飞行的表演设为该录制的计划。",
  },
  bakedUnheard: {
    en: "It was baked from a recording in which drones were not heard in the air, first at {timeS} s, so their curves there are a guess: {ids}.",
    zh: "此表演烘焙自一段录制，其中以下无人机在空中时未传来位置（最早在第 {timeS} 秒），相应曲线仅为推测：{ids}。",
  },
  bakedUnsure: {
    en: "It was baked from a recording whose check cannot tell where drones were, first at {timeS} s, so their curves there are a guess: {ids}.",
    zh: "此表演烘焙自一段录制，其检查无法确定以下无人机的位置（最早在第 {timeS} 秒），相应曲线仅为推测：{ids}。",
  },
  bakeHidesFinding: {
    en: "Its recording has a finding at {timeS} s, which baking smoothed away. Check the recording, or bake it with a smaller tolerance.",
    zh: "其录制在第 {timeS} 秒处有一项违规，但已在烘焙时被平滑掉。请检查该录制，或用更小的容差重新烘焙。",
  },
  bakedAstray: {
    en: "The flight strayed from its plan, which a bake does not have. To use it as a show of its own, take the recording's plan away and bake it again.",
    zh: "此次飞行偏离了计划，而烘焙结果不含计划。若要将其用作独立的表演，请先移除该录制的计划，再重新烘焙。",
  },
  logClockJumped: {
    en: "The log's clock jumps, and nothing tells how much time passed there: at {times} s.",
    zh: "日志时钟在第 {times} 秒处跳变，无法得知其间经过了多长时间。",
  },
  logsLeftOut: {
    en: "Logs that may hold a flight are not in the recording: {names}. Copy damaged ones from the aircraft again, and import each flight's logs by themselves.",
    zh: "以下日志可能包含飞行，但未计入录制：{names}。请从飞行器重新复制损坏的日志，并分别导入每次飞行的日志。",
  },
  logsIncomplete: {
    en: "Logs are damaged, or lack the beginning or the end of their flight: {names}.",
    zh: "以下日志已损坏，或缺少飞行的开头或结尾：{names}。",
  },
  localOriginUnknown: {
    en: "Aircraft give only local coordinates, so their distance from those that give GPS is unknown: {ids}.",
    zh: "以下飞行器只上报本地坐标，因此无法得知它们与上报 GPS 的飞行器之间的距离：{ids}。",
  },
  aircraftUnplaced: {
    en: "Aircraft in the log may have flown without giving a position: {ids}.",
    zh: "日志中的以下飞行器可能曾经飞行，但从未上报位置：{ids}。",
  },
});
