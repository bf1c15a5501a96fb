import "./editor.css";
import type { Feature } from "../shell/feature.ts";
import { deskOf } from "./desk.ts";
import { strings } from "./strings.ts";

export const editor: Feature = {
  shortcuts: [{ keys: ["e"], label: () => strings().addKeyShortcut, run: (station) => deskOf(station)?.addKey() }],
};
