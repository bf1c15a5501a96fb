import type { JSX } from "preact";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { showStrings } from "#session/shows/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { ImportButtons } from "../import/import-buttons.tsx";
import { needOfNewShow, newShow } from "./new-show.ts";
import { ShowList } from "./show-list.tsx";
import { strings } from "./strings.ts";

export function ShowsPanel(): JSX.Element {
  const session = useSession();
  const { link, layout } = session;
  const recordingCount = link.shows.value?.shows.filter(({ kind }) => kind === "recording").length;
  const text = strings();
  return (
    <div class="panel-body compact library">
      <div class="chips library-tools">
        <CommandButton
          label={text.newShow}
          look="raised"
          needs={needOfNewShow(session)}
          confirm={link.isPlaying.value ? showStrings().interrupt : undefined}
          run={() => newShow(session)}
        />
        <ImportButtons choices={["files", "folder", "gpsLog"]} />
      </div>
      <ShowList panel="shows" />
      {!!recordingCount && !layout.shows("recordings") && (
        <Button label={text.seeRecordings(recordingCount)} onClick={() => layout.show("recordings")} />
      )}
    </div>
  );
}
