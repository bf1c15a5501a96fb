import { defineMessages } from "./define-messages.ts";

/** What a show keeps for its picture, and its pyrotechnics. */
export const stagingMessages = defineMessages({
  recordingHasNoStaging: {
    en: "“{name}” is a recording. Edit the show that it flew, or turn it into curves first.",
    zh: "“{name}”是一段录制。请编辑它所飞的表演，或先将其转为曲线。",
  },
  cameraHasNoDrone: {
    en: "The camera “{name}” is for drone {id}, which the show lacks. Choose a drone that flies in it.",
    zh: "机位“{name}”对应无人机 {id}，但表演中没有它。请选择参与表演的无人机。",
  },
  pinHasNoDrone: {
    en: "Drone {id} is pinned, but the show lacks it. Remove that pin, or move it to a drone that flies in the show.",
    zh: "已跟踪无人机 {id}，但表演中没有它。请取消该跟踪，或改为参与表演的无人机。",
  },
  stagingChanged: {
    en: "Someone has changed this part of “{name}” meanwhile. Look at it again, and repeat your edit.",
    zh: "期间有人更改了“{name}”的这一部分。请重新查看后再次编辑。",
  },
  ifMatchNotStagingEtag: {
    en: 'If-Match must be the ETag that reading this part of the show gave, such as "3".',
    zh: 'If-Match 必须是读取表演的这一部分时得到的 ETag，例如 "3"。',
  },
  effectNeedsPlace: {
    en: "An effect is either on a drone or on the ground. Choose drones or a position, and not both.",
    zh: "效果要么在无人机上，要么在地面上。请选择无人机或位置，二者只能选其一。",
    api: "An effect is either on a drone or on the ground. Give one of droneId, ids and positionCm.",
  },
  effectDroneMissing: {
    en: "The show has no drone {droneId}. Choose drones that fly in it.",
    zh: "表演中没有无人机 {droneId}。请选择参与表演的无人机。",
  },
  noSuchEffect: {
    en: "The show has no effect {effectId}. It may have been deleted: list the effects again.",
    zh: "表演中没有效果 {effectId}。它可能已被删除，请重新获取效果列表。",
  },
  effectTwice: {
    en: "The edit names effect {effectId} twice. Name each effect once.",
    zh: "该编辑两次提到效果 {effectId}。每个效果只能出现一次。",
  },
  tooManyEffects: {
    en: "A show may have at most {most:grouped} effects. Delete some first.",
    zh: "一个表演最多可有 {most:grouped} 个效果。请先删除一些。",
  },
  effectLeavesShow: {
    en: "The pyro effect at {timeS} s would be moved out of the show's time. Move less far, or delete it first.",
    zh: "{timeS} 秒处的烟火效果会被移出表演的时间范围。请减小移动量，或先将其删除。",
  },
  effectsCut: {
    en: "Only the first {most:grouped} pyro effects were read. The others are left out.",
    zh: "只读取了前 {most:grouped} 个烟火效果，其余已忽略。",
  },
  effectsUnreadable: {
    en: "Some pyro effects have no usable time, or are damaged, and are left out.",
    zh: "部分烟火效果没有可用的时间或已损坏，已忽略。",
  },
  effectValuesUnusable: {
    en: "Some pyro effects have a duration, angle, prefire, channel or description that cannot be used. It is shown as unknown.",
    zh: "部分烟火效果的时长、角度、预燃时间、通道或描述无法使用，已显示为未知。",
  },
});
