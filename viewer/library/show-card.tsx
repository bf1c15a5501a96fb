import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary, Transport } from "../../client/index.ts";
import { formatBytes } from "../language/quantities.ts";
import { CommandButton } from "../shell/command.tsx";
import { IconButton } from "../shell/icon-button.tsx";
import { useStation } from "../station.ts";
import { formatShowTime } from "../timeline/clock-face.ts";
import { BakeForm } from "./bake-form.tsx";
import { RenameForm } from "./rename-form.tsx";
import { strings } from "./strings.ts";

const MORE_ICON = "M4.5 10h.2M9.9 10h.2M15.3 10h.2";
const EXPORT_FORMATS = { curves: "json", recording: "mcap" };

export function ShowCard({ show, isLoaded }: { show: ShowSummary; isLoaded: boolean }): JSX.Element {
  const [task, setTask] = useState<"choose" | "rename" | "bake">();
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
          {text.warning(warning)}
        </p>
      ))}
      {task === "choose" && <Choices show={show} isLoaded={isLoaded} onChoose={setTask} />}
      {task === "rename" && <RenameForm show={show} name={show.name} save={rename} onClose={close} />}
      {task === "bake" && <BakeForm show={show} onClose={close} />}
    </li>
  );
}

interface ChoicesProps {
  show: ShowSummary;
  isLoaded: boolean;
  onChoose(task: "rename" | "bake"): void;
}

function Choices({ show, isLoaded, onChoose }: ChoicesProps): JSX.Element {
  const { stage, transport } = useStation().link;
  const format = EXPORT_FORMATS[show.kind];
  const text = strings();
  return (
    <div class="chips">
      <LoadButton show={show} mode={isLoaded && transport.value?.mode === "compare" ? "drive" : "compare"} />
      <button type="button" class="raised" onClick={() => onChoose("rename")}>
        {text.rename}
      </button>
      {!show.isRecording && (
        <a class="button" href={stage.exportUrl(show.id, format)} download>
          {text.export(format.toUpperCase())}
        </a>
      )}
      {show.kind === "recording" && (
        <button type="button" class="raised" disabled={show.isRecording} onClick={() => onChoose("bake")}>
          {text.bakeMenu}
        </button>
      )}
      <CommandButton
        label={text.delete}
        look="raised"
        disabled={show.isRecording}
        confirm={{ question: text.deleteQuestion(show.name), consequence: text.deleteConsequence }}
        run={() => stage.deleteShow(show.id, { revision: show.revision })}
      />
    </div>
  );
}

/** Loading stops the show that is playing, for the whole venue, so then it asks. */
function LoadButton({ show, mode }: { show: ShowSummary; mode: Transport["mode"] }): JSX.Element {
  const { stage, isPlaying } = useStation().link;
  const text = strings();
  return (
    <CommandButton
      label={text.load[mode]}
      look="raised"
      disabled={show.isRecording}
      confirm={isPlaying.value ? text.interrupt : undefined}
      run={() => stage.loadShow(show.id, mode)}
    />
  );
}
