import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    showTime: "Show clock",
    timeOfDay: "Time of day",
    loadShow: "Load a show…",
    states: { stopped: "Stopped", playing: "Playing", paused: "Paused", unknown: "Unknown" },
    left: (time: string) => `${time} left`,
    length: (time: string) => `of ${time}`,
    looping: "Looping",
    progress: "How much has been played",
    nextCue: "Next",
    after: (time: string) => `in ${time}`,
    ownClock: "Own clock",
    sources: {
      timecode: { waiting: "Awaiting timecode", locked: "Follows timecode", freewheeling: "No timecode: own clock" },
      fleet: { waiting: "Awaiting the fleet", locked: "Follows the fleet", freewheeling: "Fleet silent: own clock" },
    },
    outages: { offline: "No connection", sequencer: "The sequencer is silent" },
    lastKnown: (time: string) => `The show was last known to be at ${time}, and may be playing on.`,
  },
  {
    showTime: "表演时钟",
    timeOfDay: "当前时间",
    loadShow: "加载表演…",
    states: { stopped: "已停止", playing: "播放中", paused: "已暂停", unknown: "未知" },
    left: (time) => `剩余 ${time}`,
    length: (time) => `全长 ${time}`,
    looping: "循环中",
    progress: "播放进度",
    nextCue: "下一提示点",
    after: (time) => `${time} 后`,
    ownClock: "内部时钟",
    sources: {
      timecode: { waiting: "等待时间码", locked: "跟随时间码", freewheeling: "时间码中断：内部时钟" },
      fleet: { waiting: "等待机群时钟", locked: "跟随机群时钟", freewheeling: "机群时钟中断：内部时钟" },
    },
    outages: { offline: "连接已断开", sequencer: "序列器没有响应" },
    lastKnown: (time) => `最后已知的表演时间为 ${time}。表演可能仍在继续。`,
  },
);
