import { defineMessages } from "./define-messages.ts";

/** Warnings that only the command line gives. They are coded, since a report may list them. */
export const commandMessages = defineMessages({
  fencesPlacedByFileOrigin: {
    en: "Fences are placed by the file's own origin, {latitude},{longitude}.",
    zh: "围栏按文件自带的原点（{latitude},{longitude}）定位。",
  },
  gpsOriginNotSent: {
    en: "Its GPS origin is left out, since LDLink has only local coordinates.",
    zh: "LDLink 只有本地坐标，因此未发送其 GPS 原点。",
  },
});
