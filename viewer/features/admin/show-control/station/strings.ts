import { defineStrings } from "#ui/language/strings.ts";
import type { InputListener } from "./input-listener.ts";

export const strings = defineStrings(
  {
    title: "LTC or MIDI timecode at this station",
    input: "Input",
    inputs: { none: "None", ltc: "LTC from an audio input", mtc: "MIDI timecode (MTC)" },
    device: { ltc: "Device", mtc: "MIDI port" },
    unplugged: "Not connected",
    channel: "Channel",
    level: "Level",
    delay: "Delay before this input (ms)",
    badDelay: (most: number) => `Give a number from -${most} to ${most}.`,
    feeds: "Feed it to the show clock",
    sign: "This station feeds timecode",
    askAgain: "Ask again",
    feed: {
      starting: "Starting…",
      inUse: "This station’s timecode is in use. Keep this tab open; it may be hidden.",
      notInUse: "Standing by: it takes over when no other sender is heard.",
      unanswered: "The server does not answer. Feeding resumes when it does.",
    },
    motions: { running: "running", winding: "winding", parked: "parked" },
    fps: (rate: number) => `${rate} fps`,
    otherChannel: (channel: number) => `No LTC on this channel, but there is on channel ${channel}. Choose that one.`,
    pulledDown:
      "This runs 0.1% slow, as 23.976 and 29.97 non-drop do, so the show would lose 0.06 s a minute. Ask for 24, 25, 30 or 29.97 drop-frame.",
    unsupported: {
      ltc: "This browser cannot decode an audio input. Use a current Chrome, Edge, Firefox or Safari.",
      mtc: "This browser has no Web MIDI. Use Chrome, Edge or Firefox on a computer.",
    },
    signals: {
      insecure:
        "Browsers allow audio and MIDI inputs only on a secure page. Open the console by HTTPS, or as localhost on the server’s own machine.",
      asking: "Opening the input. If the browser asks, allow it.",
      refused: "Permission was refused. Allow the microphone or MIDI in the browser’s settings for this site.",
      noDevice: "The device is not connected. Plug it in, or choose another.",
      unreadable: "The device cannot be opened. Close any other program that uses it.",
      noAudio: "No audio is arriving. The browser may be waiting for a click on this page.",
      silence: "No signal. Check the cable and the device, and that the timecode is running.",
      notTimecode: "There is sound, but it is not LTC. Check the device and the channel.",
      noMidi: "No MIDI timecode. Check the port, and that the timecode is running.",
    },
  },
  {
    title: "本工作站的 LTC 或 MIDI 时间码",
    input: "输入",
    inputs: { none: "无", ltc: "音频输入的 LTC", mtc: "MIDI 时间码（MTC）" },
    device: { ltc: "设备", mtc: "MIDI 端口" },
    unplugged: "未连接",
    channel: "声道",
    level: "电平",
    delay: "此输入之前的延迟（毫秒）",
    badDelay: (most) => `请输入 -${most} 至 ${most} 的数字。`,
    feeds: "提供给表演时钟",
    sign: "本工作站正在提供时间码",
    askAgain: "重新请求",
    feed: {
      starting: "正在开始…",
      inUse: "正在使用本工作站的时间码。请勿关闭此标签页，可切换到后台。",
      notInUse: "待命中：没有其他发送端时由本工作站接替。",
      unanswered: "服务器没有响应。恢复后将继续提供。",
    },
    motions: { running: "运行中", winding: "快进或倒退中", parked: "已停驻" },
    fps: (rate) => `${rate} 帧/秒`,
    otherChannel: (channel) => `此声道没有 LTC，但声道 ${channel} 有。请选择该声道。`,
    pulledDown:
      "此时间码慢 0.1%（如 23.976 或 29.97 非丢帧），表演每分钟将落后 0.06 秒。请改用 24、25、30 或 29.97 丢帧。",
    unsupported: {
      ltc: "此浏览器无法解码音频输入。请使用新版 Chrome、Edge、Firefox 或 Safari。",
      mtc: "此浏览器不支持 Web MIDI。请在电脑上使用 Chrome、Edge 或 Firefox。",
    },
    signals: {
      insecure:
        "浏览器只允许安全页面使用音频和 MIDI 输入。请通过 HTTPS 打开控制台，或在服务器本机上用 localhost 打开。",
      asking: "正在打开输入。如浏览器询问，请允许。",
      refused: "权限被拒绝。请在浏览器的网站设置中允许麦克风或 MIDI。",
      noDevice: "设备未连接。请接上设备，或另选一个。",
      unreadable: "无法打开设备。请关闭正在使用它的其他程序。",
      noAudio: "没有收到音频。浏览器可能在等待您点击此页面。",
      silence: "无信号。请检查线缆和设备，并确认时间码正在运行。",
      notTimecode: "有声音，但不是 LTC。请检查设备和声道。",
      noMidi: "没有 MIDI 时间码。请检查端口，并确认时间码正在运行。",
    },
  },
);

/** What an input carries, or what is wrong with it and what to do. */
export function signalText(listener: InputListener): string {
  const text = strings();
  const status = listener.status();
  if (status.kind === "timecode") return `${text.fps(status.reading.rate)} · ${text.motions[status.reading.motion]}`;
  if (status.kind === "otherChannel") return text.otherChannel(status.channel + 1);
  return status.kind === "unsupported" ? text.unsupported[listener.input] : text.signals[status.kind];
}
