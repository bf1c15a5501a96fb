import "./import.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { showStrings } from "#session/shows/strings.ts";
import { droppedFiles, pickedFiles } from "#ui/files/chosen-files.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { hasOwnJob } from "../jobs/jobs.tsx";
import { importChosen, importStateOf, loadAndPlay } from "./importer.ts";
import { strings } from "./strings.ts";

export const importing: Feature = () => ({
  slots: { page: [DropTarget, Interruption] },
});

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
      handle?: (files: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    on("dragover");
    on("drop", (transfer) => {
      setDepth(0);
      if (session.access.whyNot("importShow")) session.layout.show("shows");
      else void importChosen(scene, droppedFiles(transfer));
    });
    return () => listening.abort();
  }, [session, scene]);
  if (depth === 0) return null;
  const whyNot = session.access.whyNot("importShow");
  return (
    <div class="drop-target">
      <p class="headline">{whyNot ?? strings().drop}</p>
      {!whyNot && <p class="hint">{strings().formats}</p>}
    </div>
  );
}

function Interruption(): JSX.Element | null {
  const scene = useScene();
  const { waitingShow } = importStateOf(scene.session);
  const show = waitingShow.value;
  if (!show) return null;
  const onAnswer = (isConfirmed: boolean): void => {
    waitingShow.value = undefined;
    if (isConfirmed) void loadAndPlay(scene, show);
  };
  return <Confirm {...showStrings().interrupt} action={strings().playImported} onAnswer={onAnswer} />;
}

export function ImportButtons(): JSX.Element {
  const scene = useScene();
  const text = strings();
  const onPick = (files: File[]): void => void importChosen(scene, pickedFiles(files));
  return (
    <>
      <FileButton
        label={text.openFiles}
        hint={text.formats}
        takes="files"
        disabled={hasOwnJob(scene.session)}
        onPick={onPick}
      />
      <FileButton label={text.openFolder} takes="folder" disabled={hasOwnJob(scene.session)} onPick={onPick} />
    </>
  );
}
