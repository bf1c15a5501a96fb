import type { JSX } from "preact";
import { isWorking } from "../library/long-work.tsx";
import { FileButton } from "../shell/file-button.tsx";
import { useStation } from "../station.ts";
import { pickedFiles } from "./chosen-files.ts";
import { importChosen } from "./importer.ts";
import { strings } from "./strings.ts";

export function ImportButtons(): JSX.Element {
  const station = useStation();
  const text = strings();
  const onPick = (files: File[]): void => void importChosen(station, pickedFiles(files));
  return (
    <>
      <FileButton label={text.openFiles} hint={text.formats} takes="files" disabled={isWorking()} onPick={onPick} />
      <FileButton label={text.openFolder} takes="folder" disabled={isWorking()} onPick={onPick} />
    </>
  );
}
