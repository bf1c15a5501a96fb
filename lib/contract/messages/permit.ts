import { defineMessages } from "./define-messages.ts";

/** A show's volumes and its permit pack. */
export const permitMessages = defineMessages({
  permitNeedsPlan: {
    en: "This is for a planned show. Choose the show that was flown, or bake the recording into one.",
    zh: "此功能仅适用于计划的表演。请选择所飞的表演，或先将录制烘焙为表演。",
  },
  permitNeedsDrones: {
    en: "No drone flies in this show, so it takes up no space. Add keys, or import a show.",
    zh: "该表演中没有无人机飞行，因此不占用空域。请添加关键帧或导入表演。",
  },
});
