import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    record: "Record",
    running: "REC",
    start: "Start recording",
    stop: "Stop recording",
    newName: (time: string) => `Recording ${time}`,
    source: "The next recording takes",
    sources: { live: "Live data, also under a playback", shown: "What the stage shows" },
    automaticRunning: "AUTO REC",
    automaticRunningHint: (name: string) => `This flight is being recorded, as “${name}”.`,
    automatic: "AUTOMATIC",
    automaticHint: "The flight recorder made it.",
    stopAutomatic: {
      question: "Stop recording this flight?",
      consequence:
        "It ends by itself a minute after the last landing. If you stop it, nothing more is recorded until another aircraft arms or takes off.",
    },
    recorderOff: "The flight recorder is off, so flights do not record themselves. An admin turns it on in Settings.",
    recorderFailing: "Recordings cannot be written, or the last one failed. Check the disk and the data folder.",
    spaceLow: (free: string, needed: string) => `Low disk space: ${free} is free, and a flight needs ${needed}.`,
    nothingToRemove: "No automatic recording is left to remove. Free some space elsewhere.",
    oldest: "The oldest automatic recordings:",
    remove: "Delete these",
    removeQuestion: (count: number, size: string) =>
      count === 1
        ? `Delete the oldest automatic recording (${size})?`
        : `Delete the ${count} oldest automatic recordings (${size})?`,
    removeConsequence: "This cannot be undone. Export any that you need as evidence first.",
  },
  {
    record: "录制",
    running: "录制中",
    start: "开始录制",
    stop: "停止录制",
    newName: (time) => `录制 ${time}`,
    source: "下一次录制的内容",
    sources: { live: "实时数据（含被回放覆盖的）", shown: "舞台上显示的内容" },
    automaticRunning: "自动录制",
    automaticRunningHint: (name) => `正在录制本次飞行，名为“${name}”。`,
    automatic: "自动",
    automaticHint: "由飞行记录器自动录制。",
    stopAutomatic: {
      question: "停止录制本次飞行？",
      consequence: "最后一架降落一分钟后录制会自动结束。若现在停止，在另有飞行器解锁或起飞之前不再录制。",
    },
    recorderOff: "飞行记录器已关闭，飞行不会被自动录制。管理员可在设置中开启。",
    recorderFailing: "无法写入录制，或上一次录制失败。请检查磁盘和数据文件夹。",
    spaceLow: (free, needed) => `磁盘空间不足：剩余 ${free}，一次飞行需要 ${needed}。`,
    nothingToRemove: "没有可删除的自动录制。请在别处释放空间。",
    oldest: "最早的自动录制：",
    remove: "删除这些录制",
    removeQuestion: (count, size) => `删除最早的 ${count} 个自动录制（${size}）？`,
    removeConsequence: "此操作无法撤销。需要留作证据的请先导出。",
  },
);
