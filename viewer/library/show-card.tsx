import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary, Transport } from "#client/index.ts";
import { leftOutOf } from "#formats/export/left-out.ts";
import { PlacementForm } from "../import/placement-form.tsx";
import { strings as importStrings } from "../import/strings.ts";
import { formatBytes } from "../language/quantities.ts";
import { serverText } from "../language/server-text.ts";
import { MusicForm } from "../music/music-form.tsx";
import { strings as musicStrings } from "../music/strings.ts";
import { Allowed, useNeedToEdit, useWhyNot, WhyNot } from "../people/allowed.tsx";
import { openRehearse } from "../rehearsal/place.ts";
import { checkerOf, openCheck } from "../safety/check/checker.ts";
import { CommandButton } from "../shell/command.tsx";
import { IconButton } from "../shell/icon-button.tsx";
import { useStation } from "../station.ts";
import { formatShowTime } from "../timeline/clock-face.ts";
import { BakeForm } from "./bake-form.tsx";
import { RenameForm } from "./rename-form.tsx";
import { strings } from "./strings.ts";

const MORE_ICON = "M4.5 10h.2M9.9 10h.2M15.3 10h.2";
const EXPORT_FORMATS = {
  curves: { json: "JSON", "skybrush-csv": "Skybrush CSV", vviz: "VVIZ" },
  recording: { mcap: "MCAP" },
};

type Task = "rename" | "bake" | "place" | "music";

export function ShowCard({ show, isLoaded }: { show: ShowSummary; isLoaded: boolean }): JSX.Element {
  const [task, setTask] = useState<"choose" | Task>();
  const { stage } = useStation().link;
  const text = strings();
  const close = (): void => setTask(undefined);
  const kind = show.isRecording ? text.beingRecorded : text.kinds[show.kind];
  const rename = (name: string, { revision }: ShowSummary): Promise<unknown> =>
    stage.patchShow(show.id, { name }, { revision });
  return (
    <li class="show-card" aria-label={show.name} aria-current={isLoaded}>
      <header>
        <h3>{show.name}</h3>
        {isLoaded ? <span class="loaded">{text.loaded}</span> : <LoadButton show={show} mode="drive" />}
        <IconButton
          icon={MORE_ICON}
          label={text.more}
          pressed={!!task}
          onClick={() => setTask(task ? undefined : "choose")}
        />
      </header>
      <p class="hint">
        {[kind, text.drones(show.droneCount), formatShowTime(show.durationS), formatBytes(show.sizeBytes)].join(" · ")}
      </p>
      {show.warnings.map((warning) => (
        <p key={warning} class="hint warning">
          {text.warning(serverText(warning))}
        </p>
      ))}
      {task === "choose" && <Choices show={show} isLoaded={isLoaded} onChoose={setTask} />}
      {task === "rename" && <RenameForm show={show} name={show.name} save={rename} onClose={close} />}
      {task === "bake" && <BakeForm show={show} onClose={close} />}
      {task === "place" && <PlacementForm show={show} onClose={close} />}
      {task === "music" && <MusicForm show={show} onClose={close} />}
    </li>
  );
}

interface ChoicesProps {
  show: ShowSummary;
  isLoaded: boolean;
  onChoose(task: Task): void;
}

function Choices({ show, isLoaded, onChoose }: ChoicesProps): JSX.Element {
  const station = useStation();
  const { stage, transport } = station.link;
  const text = strings();
  const [exportNote, setExportNote] = useState<string>();
  const needToEdit = useNeedToEdit(show.id);
  // The panel gives the reasons that hold for every show.
  const isExplained = !!useWhyNot("edit");
  const noteOn = (format: string, name: string): string | undefined => {
    const parts = leftOutOf(format).map((part) => text.parts[part]);
    return parts.length > 0 ? text.leftOut(name, parts) : undefined;
  };
  return (
    <div class="chips">
      <LoadButton show={show} mode={isLoaded && transport.value?.mode === "compare" ? "drive" : "compare"} />
      <Allowed needs="operator">
        <button
          type="button"
          class="raised"
          disabled={show.isRecording || !!checkerOf(station).work.value}
          onClick={() => openCheck(station, show)}
        >
          {text.checkMenu}
        </button>
      </Allowed>
      <button type="button" class="raised" disabled={show.isRecording} onClick={() => openRehearse(station, show.id)}>
        {text.rehearseMenu}
      </button>
      <Allowed needs={needToEdit}>
        <button type="button" class="raised" onClick={() => onChoose("rename")}>
          {text.rename}
        </button>
        {show.kind === "curves" && (
          <button type="button" class="raised" onClick={() => onChoose("place")}>
            {importStrings().placementMenu}
          </button>
        )}
        <button type="button" class="raised" disabled={show.isRecording} onClick={() => onChoose("music")}>
          {musicStrings().menu}
        </button>
      </Allowed>
      {!show.isRecording &&
        show.kind !== "unknown" &&
        Object.entries(EXPORT_FORMATS[show.kind]).map(([format, name]) => (
          <a
            key={format}
            class="button"
            href={stage.exportUrl(show.id, format)}
            download
            title={noteOn(format, name)}
            onClick={() => setExportNote(noteOn(format, name))}
          >
            {text.export(name)}
          </a>
        ))}
      {show.kind === "recording" && (
        <Allowed needs="edit">
          <button type="button" class="raised" disabled={show.isRecording} onClick={() => onChoose("bake")}>
            {text.bakeMenu}
          </button>
        </Allowed>
      )}
      <CommandButton
        label={text.delete}
        needs={needToEdit}
        look="raised"
        disabled={show.isRecording}
        confirm={{ question: text.deleteQuestion(show.name), consequence: text.deleteConsequence }}
        run={() => stage.deleteShow(show.id, { revision: show.revision })}
      />
      {!isExplained && <WhyNot needs={needToEdit} />}
      {exportNote && (
        <p class="hint warning" role="status">
          {exportNote}
        </p>
      )}
    </div>
  );
}

/** Loading stops the show that is playing, for the whole venue, so then it asks. */
function LoadButton({ show, mode }: { show: ShowSummary; mode: Exclude<Transport["mode"], "unknown"> }): JSX.Element {
  const { stage, isPlaying } = useStation().link;
  const text = strings();
  return (
    <CommandButton
      label={text.load[mode]}
      needs="transport"
      look="raised"
      disabled={show.isRecording}
      confirm={isPlaying.value ? text.interrupt : undefined}
      run={() => stage.loadShow(show.id, mode)}
    />
  );
}
