import "./import.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Feature } from "#scene/feature.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { useSession } from "#session/session.ts";
import { askForFiles, droppedFiles } from "#ui/files/chosen-files.ts";
import { openChosen } from "./importer.ts";
import { strings } from "./strings.ts";

export const importing: Feature = ({ scene }) => ({
  slots: { page: [DropTarget] },
  actions: () => importActions(scene),
});

function importActions(scene: Scene): Action[] {
  const { actions, formats, gpsFormats } = strings();
  const ask = (takes: "file" | "files" | "folder", isGivenAsGpsLog = false) => ({
    needs: "importShow" as const,
    run: () => askForFiles(takes, (files) => void openChosen(scene, files, { isGivenAsGpsLog })),
  });
  return [
    { label: actions.files, detail: formats, ...ask("files") },
    { label: actions.folder, ...ask("folder") },
    { label: actions.gpsLog, detail: gpsFormats, ...ask("file", true) },
  ];
}

/** Accepts files dropped anywhere on the page. */
function DropTarget(): JSX.Element | null {
  const session = useSession();
  const scene = useScene();
  // A counter, since dragenter on an element fires before dragleave on the previous one.
  const [depth, setDepth] = useState(0);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      handle?: (files: DataTransfer, isTaken: boolean) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        const isTaken = event.defaultPrevented;
        event.preventDefault();
        handle?.(event.dataTransfer, isTaken);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    on("dragover");
    on("drop", (transfer, isTaken) => {
      setDepth(0);
      if (!isTaken) void openChosen(scene, droppedFiles(transfer));
    });
    return () => listening.abort();
  }, [scene]);
  if (depth === 0) return null;
  const whyNot = session.access.whyNot("importShow");
  return (
    <div class="drop-target">
      <p class="headline">{whyNot ?? strings().drop}</p>
      {!whyNot && <p class="hint">{strings().formats}</p>}
    </div>
  );
}
