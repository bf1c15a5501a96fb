import { defineProblem } from "./definition.ts";

/** What is reported about bindings and playback. */
export const SHOW_PROBLEMS = {
  bindingFailed: defineProblem<"backend" | "bindingStatus" | "reason">({
    severity: "warning",
    en: ({ backend, reason }) => `A binding to ${backend} failed. ${reason}`,
    zh: ({ backend, bindingStatus, reason }) =>
      bindingStatus === "backendMissing"
        ? `绑定失败：后端 ${backend} 不在线，无人机已回到实时数据。请启动该后端，或解除绑定。`
        : `到 ${backend} 的绑定被拒绝，没有任何无人机被交出。原因：${reason}`,
  }),
  aircraftHidden: defineProblem({
    severity: "error",
    en: ({ count }) =>
      `Real aircraft report under ids that a backend drives (${count}), and are drawn beside them. Stop the playback, or release the binding.`,
    zh: ({ count }) => `${count} 架真实飞机的编号正由后端驱动，已另行标出。请停止回放或解除绑定。`,
  }),
  takeNotSaved: defineProblem<"reason">({
    severity: "error",
    en: ({ reason }) => `Recorded keys are not saved yet. Keep the sequencer running, and it tries again. ${reason}`,
    zh: ({ reason }) => `录制的关键帧尚未保存。请保持序列器运行，它会自动重试。原因：${reason}`,
  }),
  sequencerRestarted: defineProblem<"name" | "timeS" | "follow">({
    severity: "warning",
    en: ({ name, timeS, follow }) =>
      follow
        ? `The sequencer restarted, with "${name}" at ${timeS} s. It rejoins the ${follow} clock by itself. Check the picture.`
        : `The sequencer restarted, and "${name}" is paused where it was, at ${timeS} s. Play to go on, or stop.`,
    zh: ({ name, timeS, follow }) =>
      follow
        ? `序列器已重启，“${name}”当时位于 ${timeS} 秒，将自动重新跟随${follow === "fleet" ? "机群时钟" : "时间码"}。请检查画面。`
        : `序列器已重启，“${name}”已暂停在原位置（${timeS} 秒）。请继续播放或停止。`,
  }),
  playbackFailed: defineProblem<"reason">({
    severity: "error",
    en: ({ reason }) => `Playback has stopped. ${reason}`,
    zh: ({ reason }) => `回放已停止，请排除原因后重新播放。原因：${reason}`,
  }),
};
