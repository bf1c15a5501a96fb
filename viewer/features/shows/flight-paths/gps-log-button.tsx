import type { JSX } from "preact";
import { FileButton } from "#ui/files/file-button.tsx";
import { openTrack } from "../import/chosen-gps-log.ts";
import { strings } from "./strings.ts";

export function TrackButton(): JSX.Element {
  return <FileButton label={strings().open} hint={strings().formats} onPick={([file]) => openTrack(file)} />;
}
