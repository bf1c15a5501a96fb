import { defineMessages } from "../messages/define-messages.ts";

/** What is reported about bindings, playback, the show clock, recording and the simulator. */
export const showProblems = defineMessages({
  bindingFailed: {
    severity: "warning",
    en: "A binding to {backend} failed. {reason}",
    zh: "到 {backend:backend} 的绑定失败。{reason}",
  },
  aircraftHidden: {
    severity: "error",
    en: "Real aircraft report under ids that a backend drives ({count:grouped}), and are drawn beside them. Stop the playback, or release the binding.",
    zh: "{count:grouped} 架真实飞机的编号正由后端驱动，已另行标出。请停止回放或解除绑定。",
  },
  takeNotSaved: {
    severity: "error",
    en: "Recorded keys are not saved yet. Keep the sequencer running, and it tries again. {reason}",
    zh: "录制的关键帧尚未保存。请保持序列器运行，它会自动重试。原因：{reason}",
  },
  showNotResumed: {
    severity: "warning",
    en: 'The sequencer took over without having heard the show clock, so "{name}" is stopped. It was last at {timeS} s. Seek and play, or follow a clock.',
    zh: "序列器接管前未收到过表演时钟，因此“{name}”已停止，此前位于 {timeS} 秒。请定位后播放，或跟随时钟。",
  },
  sequencerRestarted: {
    severity: "warning",
    en: 'The sequencer restarted, and "{name}" is paused where it was, at {timeS} s. Play to go on, or stop.',
    zh: "序列器已重启，“{name}”已暂停在原位置（{timeS} 秒）。请继续播放或停止。",
    by: "follow",
    cases: {
      fleet: {
        en: 'The sequencer restarted, with "{name}" at {timeS} s. It rejoins the fleet clock by itself. Check the picture.',
        zh: "序列器已重启，“{name}”当时位于 {timeS} 秒，将自动重新跟随机群时钟。请检查画面。",
      },
      timecode: {
        en: 'The sequencer restarted, with "{name}" at {timeS} s. It rejoins the timecode clock by itself. Check the picture.',
        zh: "序列器已重启，“{name}”当时位于 {timeS} 秒，将自动重新跟随时间码。请检查画面。",
      },
    },
  },
  playbackFailed: {
    severity: "error",
    en: "Playback has stopped. {reason}",
    zh: "回放已停止，请排除原因后重新播放。原因：{reason}",
  },
  followedClockSilent: {
    severity: "warning",
    en: "The clock that the show follows has fallen silent, so the show clock runs on by itself. Check the link.",
    zh: "所跟随的时钟已无信号，表演时钟正在自行运行。请检查链路。",
  },
  fleetAheadOfTimecode: {
    severity: "warning",
    en: "The fleet's clock is {byS} s ahead of house timecode, for a show that starts at {start}. Tell the pilot and the desk, or correct that start under Settings, Show control.",
    zh: "按表演起始时间码 {start} 计算，机群时钟比现场时间码快 {byS} 秒。请通知飞手和控台，或在“设置 › 演出控制”中更正起始时间码。",
  },
  fleetBehindTimecode: {
    severity: "warning",
    en: "The fleet's clock is {byS} s behind house timecode, for a show that starts at {start}. Tell the pilot and the desk, or correct that start under Settings, Show control.",
    zh: "按表演起始时间码 {start} 计算，机群时钟比现场时间码慢 {byS} 秒。请通知飞手和控台，或在“设置 › 演出控制”中更正起始时间码。",
  },
  startTimesDiffer: {
    severity: "error",
    en: "Some aircraft have another start time than the rest ({count:grouped}), and would fly out of step. Have the pilot send the start time again.",
    zh: "{count:grouped} 架飞行器的开始时间与其余不同，飞行将不同步。请让飞手重新下发开始时间。",
  },
  timecodeOff: {
    severity: "warning",
    en: "The show is set to follow timecode, but timecode is off. Under Settings, Show control, feed LTC or MIDI timecode from a station, or have an admin turn on Art-Net.",
    zh: "表演已设为跟随时间码，但时间码接收未开启。请在“设置 › 演出控制”中由某个工作站提供 LTC 或 MIDI 时间码，或请管理员开启 Art-Net。",
  },
  timecodePortUnavailable: {
    severity: "error",
    en: "Timecode cannot be received. {reason} Once the port is free, turn timecode off and on.",
    zh: "无法接收时间码。请释放端口后关闭再开启该功能，或在“设置 › 演出控制”中更改端口或地址。原因：{reason}",
  },
  oscPortUnavailable: {
    severity: "error",
    en: "OSC cannot be received. {reason} Once the port is free, turn OSC off and on.",
    zh: "无法接收 OSC。请释放端口后关闭再开启该功能，或在“设置 › 演出控制”中更改端口或地址。原因：{reason}",
  },
  oscRefused: {
    severity: "warning",
    en: "OSC messages were refused ({count:grouped}), the last from {sender}. {reason}",
    zh: "已拒绝 {count:grouped} 条 OSC 消息，最近一条来自 {sender}。原因：{reason}",
  },
  planUnavailable: {
    severity: "warning",
    en: "The recording plays without its plan, which cannot be opened. {reason}",
    zh: "无法打开该录制对应的计划，回放时不作对比。请排除原因后重新加载。原因：{reason}",
  },
  diskSpaceLow: {
    severity: "warning",
    en: "The disk of {folder} has {freeMb} MB left, and recording stops when it is full. Free some space.",
    zh: "{folder} 所在磁盘仅剩 {freeMb} MB，写满后录制将停止。请释放空间。",
  },
  diskFull: {
    severity: "error",
    en: 'The disk of {folder} is full, so the recording "{name}" has stopped. What it holds is kept. Free some space, then record again.',
    zh: "{folder} 所在磁盘已满，录制“{name}”已停止，已录内容保留。请释放空间后重新录制。",
  },
  recordingResumed: {
    severity: "warning",
    en: 'The sequencer restarted. The recording "{name}" goes on, with a gap after {timeS} s.',
    zh: "序列器已重启。录制“{name}”已自动继续，{timeS} 秒之后有一段缺失。",
  },
  recordingFailed: {
    severity: "error",
    en: 'The recording "{name}" has stopped ({reason}). What it holds is kept. Check the disk, then record again.',
    zh: "录制“{name}”已停止（{reason}），已录内容保留。请检查磁盘后重新录制。",
  },
  simulatorBehind: {
    severity: "warning",
    en: "The simulator cannot keep up with the clock and skips time, so its result is not exact. Lower the rate, or simulate fewer drones.",
    zh: "模拟器跟不上时钟，正在跳过部分时间，结果不再精确。请降低播放速率，或减少模拟的无人机数量。",
  },
});
