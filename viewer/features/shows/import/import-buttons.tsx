import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { pickedFiles } from "#ui/files/chosen-files.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { hasOwnJob } from "../jobs/jobs.tsx";
import { importChosen } from "./importer.ts";
import { strings } from "./strings.ts";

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
