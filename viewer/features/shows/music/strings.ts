import { defineStrings } from "#ui/language/strings.ts";
import { LONGEST_WAVEFORM_S } from "./audio-file.ts";

export const strings = defineStrings(
  {
    menu: "Music…",
    playHere: "Play music on this station",
    blocked: "Click to allow music",
    waveform: "The music's waveform",
    unfetched: "The music could not be fetched. Reload the page to try again.",
    undecodable: "This browser cannot play this music file. Replace it with an MP3 or WAV, under Shows ⋯ Music.",
    noWaveform: `No waveform: the music is damaged, or longer than ${LONGEST_WAVEFORM_S / 60} minutes.`,
    none: "This show has no music.",
    choose: "Choose a file…",
    replace: "Replace…",
    remove: "Remove",
    removeQuestion: (name: string) => `Remove “${name}”?`,
    offset: "Starts at show time, in seconds",
    badOffset: "Give a number, like 12.5. A negative one skips the music's start.",
    hint: "It plays on the stations that turn on the speaker in the timeline.",
  },
  {
    menu: "音乐…",
    playHere: "在本工作站播放音乐",
    blocked: "点击以允许播放音乐",
    waveform: "音乐波形",
    unfetched: "无法获取音乐。请刷新页面重试。",
    undecodable: "此浏览器无法播放该音乐文件。请在“表演库 ⋯ 音乐”中换成 MP3 或 WAV 文件。",
    noWaveform: `无法显示波形：音乐已损坏，或长度超过 ${LONGEST_WAVEFORM_S / 60} 分钟。`,
    none: "此表演没有音乐。",
    choose: "选择文件…",
    replace: "替换…",
    remove: "移除",
    removeQuestion: (name) => `移除“${name}”？`,
    offset: "开始于表演时间（秒）",
    badOffset: "请输入数字（如 12.5）。负数会跳过音乐的开头。",
    hint: "在时间轴上打开扬声器的工作站会播放音乐。",
  },
);
