import { defineMessages } from "./define-messages.ts";

/** Edits of the keys in a range of time, and their undoing. */
export const keyEditMessages = defineMessages({
  keysOfDrone: { en: "Drone {droneId}", zh: "无人机 {droneId}", api: "Drone {droneId}, curve {curve}" },
  keyBeforeStart: {
    en: "The key at {timeS} s would come before the show's start. Move it less far.",
    zh: "{timeS} 秒处的关键帧会早于表演的开始。请减小移动量。",
  },
  keyAfterLimit: {
    en: "The key at {timeS} s would come after {mostS:grouped} s, the longest that a show may be. Move it less far.",
    zh: "{timeS} 秒处的关键帧会晚于表演的最大时长 {mostS:grouped} 秒。请减小移动量。",
  },
  keysWouldCross: {
    en: "The keys at {timeS} s and {nextS} s would meet or cross. Make a smaller change, select both, or delete one first.",
    zh: "{timeS} 秒和 {nextS} 秒处的关键帧会重合或交叉。请减小改动、同时选中两者，或先删除其中一个。",
  },
  keyValueBeyondLimit: {
    en: "The key at {timeS} s would leave the range of {least:grouped} to {most:grouped}. Make a smaller change.",
    zh: "{timeS} 秒处的关键帧会超出 {least:grouped} 至 {most:grouped} 的范围。请减小改动。",
    by: "kind",
    cases: {
      position: {
        en: "The key at {timeS} s would be over 100 km from the origin. Make a smaller change.",
        zh: "{timeS} 秒处的关键帧距原点会超过 100 km。请减小改动。",
      },
    },
  },
  keyTooSteep: {
    en: "The slope of the key at {timeS} s would be too steep. Make a smaller change, or make its slopes automatic first.",
    zh: "{timeS} 秒处关键帧的斜率会过陡。请减小改动，或先将其斜率设为自动。",
  },
  keyRangeBackwards: {
    en: "The range ends at {endS} s, before its start at {startS} s. Give a later end.",
    zh: "该范围结束于 {endS} 秒，早于其开始时间 {startS} 秒。请输入更晚的结束时间。",
  },
  keyEditEmpty: {
    en: "The edit asks for no change. Move, scale, reshape or delete the keys.",
    zh: "该编辑没有任何改动。请移动、缩放、删除关键帧，或改变其形状。",
    api: "The edit asks for no change. Give moveS, moveValue, scaleTime, scaleValue, interpolation, slopes or delete.",
  },
  keyEditDeletesAndChanges: {
    en: "One edit cannot both delete keys and change them. Make two edits.",
    zh: "一次编辑不能既删除又修改关键帧。请分两次编辑。",
  },
  keyEditMixesUnits: {
    en: "Values can be changed only in curves of one unit. Choose positions, angles or LED levels.",
    zh: "只能同时修改单位相同的曲线的数值。请选择位置、角度或 LED 之一。",
    api: 'Values can be changed only in curves of one unit. Give curves, such as ["z"].',
  },
  keyEditChangesNothing: {
    en: "Nothing was changed: those drones have no keys in that range that the edit would alter. Choose other drones, curves or times.",
    zh: "未作任何更改：这些无人机在该范围内没有会被此编辑改变的关键帧。请选择其他无人机、曲线或时间。",
  },
  keyEditNotKept: {
    en: "That edit can no longer be undone: it is too old, or has been undone already.",
    zh: "该编辑已无法撤销：它已过于久远，或已被撤销。",
    api: "Revision {revision} cannot be undone: it was no edit of keys, is too old, or has been undone already.",
  },
  keysChangedSince: {
    en: "Keys of drone {droneId} have been changed or removed since that edit. Look at them before you undo it.",
    zh: "在该编辑之后，无人机 {droneId} 的关键帧已被修改或删除。请先查看，再撤销。",
    api: "Keys of drone {droneId} have been changed or removed since that edit. Give overwrite to undo it anyway.",
  },
});
