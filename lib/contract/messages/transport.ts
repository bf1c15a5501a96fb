import { defineMessages } from "./define-messages.ts";

/** The show clock, playback and rehearsals. */
export const transportMessages = defineMessages({
  noShowLoaded: {
    en: "No show is loaded. Load one from the library.",
    zh: "尚未加载表演。请从“表演库”加载。",
    api: "No show is loaded. Load one with PUT /transport.",
  },
  showOnStage: { en: "This show is on stage. Stop it, then delete it.", zh: "该表演正在舞台上。请先停止，再删除。" },
  noSuchCue: {
    en: 'There is no cue "{name}". The show has {cues}.',
    zh: "提示点“{name}”不存在。表演中现有：{cues}。",
  },
  showHasNoCues: { en: 'There is no cue "{name}". The show has none.', zh: "提示点“{name}”不存在。表演中没有提示点。" },
  playRateOutOfRange: {
    en: "The rate is {rate}. Give a number from {min} to {max}.",
    zh: "播放速率为 {rate}。请输入 {min} 至 {max} 的数字。",
    api: "rate is {rate}. Give a number from {min} to {max}.",
  },
  loopTooShort: {
    en: "The loop is {startS} to {endS} s. Give at least {leastS} s of the show's {durationS} s.",
    zh: "循环区间为 {startS} 至 {endS} 秒。请在表演的 {durationS} 秒中至少选取 {leastS} 秒。",
    api: "loop is {startS} to {endS} s. Give at least {leastS} s of the show's {durationS} s.",
  },
  followingExcludesRate: {
    en: "A clock that follows another has no rate or loop. Give one or the other.",
    zh: "跟随其他时钟时，不能设置速率或循环。两者只能选其一。",
  },
  timecodeFeedNotStarted: {
    en: "This station has not started feeding timecode. Start it under Settings, Show control.",
    zh: "本工作站尚未开始提供时间码。请在“设置 › 演出控制”中开始。",
    api: "This station has not started feeding timecode. Start with PUT /timecode-feed.",
  },
  nudgeNotANumber: { en: "The nudge is not a number.", zh: "微调量不是数字。", api: "byS is no number." },
  seekNotANumber: { en: "The time is not a number.", zh: "时间不是数字。", api: "timeS is no number." },
  playbackEnded: { en: "That playback has ended.", zh: "该回放已结束。" },
  planCannotBeSampled: {
    en: "That plan cannot be sampled now.",
    zh: "目前无法对该计划采样。",
    api: "That plan cannot be sampled now. Ask with the cuts of a Plan that says it can be.",
  },
  planSamplingInvalid: {
    en: "The interval is {intervalS} s and the count is {count}. Give numbers above 0.",
    zh: "间隔为 {intervalS} 秒，数量为 {count}。请输入大于 0 的数。",
    api: "interval_s is {intervalS} and count is {count}. Give numbers above 0.",
  },
  rehearsalUnderWay: { en: "A rehearsal is under way. End it first.", zh: "彩排正在进行。请先结束彩排。" },
  rehearsalShowUnloaded: {
    en: "The show was unloaded while its rehearsal began. Rehearse again.",
    zh: "彩排开始期间，表演已被卸载。请重新彩排。",
  },
});
