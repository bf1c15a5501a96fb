import type { Feature } from "#scene/feature.ts";
import { editorCommandsOf } from "./editor-commands.ts";
import { strings } from "./strings.ts";

export const editor: Feature = ({ session }) => {
  const { link, playback, selection } = session;
  const commands = editorCommandsOf(session);
  const hasCurves = (): boolean => link.loadedShow.value?.kind === "curves";
  const openAndAddKey = async (timeS: number): Promise<void> => {
    selection.openEditor();
    const { addKeyToSelectedDrone } = await import("./editor-state.ts");
    await addKeyToSelectedDrone(session, timeS);
  };
  const addKey = (): void => {
    if (commands.value) commands.value.addKey();
    else if (hasCurves()) void playback.run(() => openAndAddKey(playback.timeS()), "patchSection");
  };
  return {
    shortcuts: [{ keys: ["e"], label: () => strings().addKeyShortcut, run: addKey }],
    actions() {
      if (!hasCurves()) return [];
      return commands.value?.actions() ?? [{ label: strings().openEditor, run: () => selection.openEditor() }];
    },
  };
};
