import type { JSX } from "preact";
import { FileButton } from "../shell/file-button.tsx";
import { openTrack } from "./chosen-track.ts";
import { strings } from "./strings.ts";

export function TrackButton(): JSX.Element {
  return <FileButton label={strings().open} hint={strings().formats} onPick={([file]) => openTrack(file)} />;
}
