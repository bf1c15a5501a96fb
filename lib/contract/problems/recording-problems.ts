import { defineMessages } from "../messages/define-messages.ts";

/** What is reported about recording. */
export const recordingProblems = defineMessages({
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
    en: 'The sequencer restarted. The recording "{name}" goes on, with a gap after {timeS} s. Stop it as usual.',
    zh: "序列器已重启。录制“{name}”已自动继续，{timeS} 秒之后有一段缺失。照常停止即可。",
  },
  recordingFailed: {
    severity: "error",
    en: 'The recording "{name}" has stopped ({reason}). What it holds is kept. Check the disk, then record again.',
    zh: "录制“{name}”已停止（{reason}），已录内容保留。请检查磁盘后重新录制。",
  },
});
