import "./import.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LIBRARY } from "../library/place.ts";
import { strings as libraryStrings } from "../library/strings.ts";
import { Confirm } from "../shell/confirm.tsx";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { droppedFiles } from "./chosen-files.ts";
import { importChosen, loadAndPlay, waitingShow } from "./importer.ts";
import { strings } from "./strings.ts";

export const importing: Feature = {
  Fixture: () => (
    <>
      <DropTarget />
      <Interruption />
    </>
  ),
};

/** The whole page takes files. */
function DropTarget(): JSX.Element | null {
  const station = useStation();
  // Each element that the pointer crosses is entered before the last one is left.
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
      if (station.access.whyNot("edit")) station.layout.show(LIBRARY);
      else void importChosen(station, droppedFiles(transfer));
    });
    return () => listening.abort();
  }, [station]);
  if (depth === 0) return null;
  const whyNot = station.access.whyNot("edit");
  return (
    <div class="drop-target">
      <p class="headline">{whyNot ?? strings().drop}</p>
      {!whyNot && <p class="hint">{strings().formats}</p>}
    </div>
  );
}

function Interruption(): JSX.Element | null {
  const station = useStation();
  const show = waitingShow.value;
  if (!show) return null;
  const onAnswer = (isConfirmed: boolean): void => {
    waitingShow.value = undefined;
    if (isConfirmed) void loadAndPlay(station, show);
  };
  return <Confirm {...libraryStrings().interrupt} action={strings().playImported} onAnswer={onAnswer} />;
}
