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
  },
  {
    record: "录制",
    running: "录制中",
    start: "开始录制",
    stop: "停止录制",
    newName: (time) => `录制 ${time}`,
    source: "下一次录制的内容",
    sources: { live: "实时数据（含被回放覆盖的）", shown: "舞台上显示的内容" },
  },
);
