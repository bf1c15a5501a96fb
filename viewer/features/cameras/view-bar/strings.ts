import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    camera: "Camera",
    fit: "Fit",
    fitKey: "Fit the swarm, and keep it framed",
    views: { overview: "Overview", top: "Top", front: "Front", side: "Side", audience: "Audience" },
    viewKeys: "Overview, top, front, side, audience",
    orbit: "Orbit",
    pan: "Pan",
    zoom: "Zoom",
  },
  {
    camera: "相机",
    fit: "适配",
    fitKey: "显示整个机群并保持取景",
    views: { overview: "总览", top: "俯视", front: "正视", side: "侧视", audience: "观众" },
    viewKeys: "总览、俯视、正视、侧视、观众视角",
    orbit: "环绕",
    pan: "平移",
    zoom: "缩放",
  },
);
