import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { pickedFiles } from "#ui/files/chosen-files.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { hasOwnJob } from "../jobs/own-job.ts";
import { openChosen } from "./importer.ts";
import { strings } from "./strings.ts";

type Choice = "files" | "folder" | "gpsLog";

/** The buttons differ only in what the picker takes: any of them opens any kind of file. */
export function ImportButtons({ choices }: { choices: Choice[] }): JSX.Element {
  const scene = useScene();
  const text = strings();
  const hints = { files: text.formats, folder: undefined, gpsLog: text.gpsFormats };
  return (
    <Allowed needs="importShow">
      {choices.map((choice) => (
        <FileButton
          key={choice}
          label={text.buttons[choice]}
          hint={hints[choice]}
          takes={choice === "gpsLog" ? "file" : choice}
          disabled={hasOwnJob(scene.session)}
          onPick={(files) => void openChosen(scene, pickedFiles(files), { isGivenAsGpsLog: choice === "gpsLog" })}
        />
      ))}
    </Allowed>
  );
}
