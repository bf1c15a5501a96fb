import { defineMessages } from "./define-messages.ts";

/** What a recording, or the log that it was made from, does not hold. */
export const uncheckedRecordingMessages = defineMessages({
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
  localOriginUnknown: {
    en: "Aircraft give only local coordinates, so their distance from those that give GPS is unknown: {ids}.",
    zh: "以下飞行器只上报本地坐标，因此无法得知它们与上报 GPS 的飞行器之间的距离：{ids}。",
  },
  aircraftUnplaced: {
    en: "Aircraft in the log may have flown without giving a position: {ids}.",
    zh: "日志中的以下飞行器可能曾经飞行，但从未上报位置：{ids}。",
  },
});
