import "./editor.css";
import type { Feature } from "#scene/feature.ts";
import { editorOf } from "./editor-state.ts";
import { strings } from "./strings.ts";

export const editor: Feature = ({ session }) => ({
  shortcuts: [{ keys: ["e"], label: () => strings().addKeyShortcut, run: () => editorOf(session)?.addKey() }],
});
