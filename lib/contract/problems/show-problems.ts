import { defineMessages } from "../messages/define-messages.ts";

/** What is reported about bindings and playback. */
export const showProblems = defineMessages({
  bindingFailed: {
    severity: "warning",
    en: "A binding to {backend} failed. {reason}",
    zh: "到 {backend} 的绑定失败。{reason}",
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
});
