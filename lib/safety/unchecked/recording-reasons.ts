import { wording } from "./wording.ts";

/** What a recording, or the log that it was made from, does not hold. */
export const RECORDING_REASONS = {
  recordingCutShort: wording({
    en: () => "The recording was interrupted, so the flight may have gone on after its end.",
    zh: () => "录制曾被中断，飞行可能在录制结束后仍在继续。",
  }),
  aircraftUnplaced: wording<"ids">({
    en: ({ ids }) => `Aircraft in the log may have flown without giving a position: ${ids}.`,
    zh: ({ ids }) => `日志中的以下飞行器可能曾经飞行，但从未上报位置：${ids}。`,
  }),
};
