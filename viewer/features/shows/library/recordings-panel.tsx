import type { JSX } from "preact";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { ImportButtons } from "../import/import-buttons.tsx";
import { runningRecording, SOURCES, sourceOf, startRecording } from "../recording/recorder.ts";
import { strings } from "../recording/strings.ts";
import { RecorderNotices } from "./recorder-notices.tsx";
import { ShowList } from "./show-list.tsx";

export function RecordingsPanel(): JSX.Element {
  const session = useSession();
  const source = sourceOf(session);
  const text = strings();
  return (
    <div class="panel-body compact library">
      <div class="chips library-tools">
        <CommandButton
          label={text.start}
          hint={text.sources[source.value]}
          look="raised"
          needs="startRecording"
          disabled={!!runningRecording(session)}
          run={() => startRecording(session)}
        />
        <ImportButtons choices={["files"]} />
      </div>
      <RecorderNotices />
      <ShowList panel="recordings" />
      <Allowed needs="startRecording">
        <Choice
          label={text.source}
          options={SOURCES}
          names={text.sources}
          value={source.value}
          onChange={(chosen) => (source.value = chosen)}
        />
      </Allowed>
    </div>
  );
}
