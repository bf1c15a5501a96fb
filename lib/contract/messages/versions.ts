import { defineMessages } from "./define-messages.ts";

/** Replacing a show's flight, and going back. */
export const versionMessages = defineMessages({
  noSuchVersion: {
    en: "The show has no version {version}. It may have been deleted.",
    zh: "该表演没有版本 {version}，可能已被删除。",
  },
  recordingHasNoVersions: {
    en: '"{name}" is a recording, which has no versions. Choose a show.',
    zh: "“{name}”是录制，没有版本。请选择一场表演。",
  },
  versionIsRecording: {
    en: "The file is the record of a flight, and cannot be a version of a show. Import it by itself.",
    zh: "该文件是飞行记录，不能作为表演的版本。请单独导入。",
  },
  versionsFull: {
    en: "A show can have {most} versions. Delete an old one first.",
    zh: "一场表演最多只能有 {most} 个版本。请先删除一个旧版本。",
  },
  versionIsLoaded: {
    en: "Version {version} is the loaded one. Choose another.",
    zh: "版本 {version} 就是当前版本。请选择其他版本。",
  },
  versionIsApproved: {
    en: "Version {version} is approved. An admin must withdraw that before it can be deleted.",
    zh: "版本 {version} 已获批准。须由管理员撤回批准后才能删除。",
  },
  versionWhileRunning: {
    en: "The show is playing, taking keys or following a clock. Stop it before you change its version.",
    zh: "表演正在播放、录制关键帧或跟随时钟。请先停止，再更换版本。",
  },
  versionWhileFlying: {
    en: "The show is compared with aircraft that are armed or in the air. Change its version once they have landed.",
    zh: "表演正与已解锁或在空中的飞行器对比。请待其降落后再更换版本。",
  },
  versionIdsDoNotFit: {
    en: "The show was renumbered since, and this version's drones would get ids below 0. Raise the show's first id by {count}.",
    zh: "表演此后已重新编号，该版本的无人机编号将小于 0。请将表演的起始编号增大 {count}。",
  },
  versionRenumbered: {
    en: "The file's drones were numbered from {firstId}, as the show's are.",
    zh: "文件中的无人机已按表演的编号方式从 {firstId} 起编号。",
  },
  versionLimitNotTaken: {
    en: "{limit}: the file gives {value}, and the show keeps {kept}.",
    zh: "{limit}：文件给出 {value}，表演仍使用 {kept}。",
  },
  versionFencesNotTaken: {
    en: "This version's file has a fence of its own, which was not taken over and raises no live alarm. The check passes only if the flight keeps to it too.",
    zh: "此版本的文件自带围栏，未被采用，也不会触发实时告警。飞行须同时满足该围栏，检查才会通过。",
  },
  versionStricterLimits: {
    en: "This version's file has stricter limits, which were not taken over and raise no live alarm. The check passes only if the flight keeps to them too.",
    zh: "此版本的文件带有更严格的限值，未被采用，也不会触发实时告警。飞行须同时满足这些限值，检查才会通过。",
  },
  versionPlacementNotTaken: {
    en: "The file gives another position or bearing. The show stays where it was placed.",
    zh: "文件给出了不同的位置或方位。表演仍保持原有摆放。",
  },
  versionMusicNotTaken: {
    en: "The file's music was not taken over. Set it under Music if you want it.",
    zh: "文件中的音乐未被采用。如有需要，请在“音乐”中设置。",
  },
  versionCuesNotTaken: {
    en: "The file has other cues. The show keeps its own.",
    zh: "文件带有不同的提示点。表演仍保留原有提示点。",
  },
  versionSlotsNotTaken: {
    en: "The file has another slot table. The show keeps its own.",
    zh: "文件带有不同的机位表。表演仍保留原有机位表。",
  },
  versionCuesPastEnd: {
    en: "These cues now lie after the show's end: {names}.",
    zh: "以下提示点现已位于表演结束之后：{names}。",
  },
  versionSlotsMoved: {
    en: "These slots have an aircraft, and now take off from another point: {slots}. Move the aircraft, or match the slots again.",
    zh: "以下机位已分配飞行器，但起飞点已改变：{slots}。请移动飞行器，或重新匹配机位。",
  },
});
