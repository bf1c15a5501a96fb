import type { Feature } from "#scene/feature.ts";
import { editorCommandsOf } from "./editor-commands.ts";
import { strings } from "./strings.ts";

export const editor: Feature = ({ session }) => {
  const { link, selection } = session;
  const commands = () => {
    const latest = editorCommandsOf(session).value;
    return latest?.showId === link.loadedShow.value?.id ? latest : undefined;
  };
  return {
    shortcuts: [{ keys: ["e"], label: () => strings().addKeyShortcut, run: () => commands()?.addKey() }],
    actions() {
      if (link.loadedShow.value?.kind !== "curves") return [];
      return commands()?.actions?.() ?? [{ label: strings().openEditor, run: () => selection.openEditor() }];
    },
  };
};
