import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary, Transport } from "#client/index.ts";
import { leftOutOf } from "#formats/export/left-out.ts";
import { Allowed, useNeedToEdit, useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import { showStrings } from "#session/shows/strings.ts";
import { Slot } from "#session/slots/slots.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Button } from "#ui/widgets/button.tsx";
import { hasOwnJob, startJob } from "../jobs/jobs.tsx";
import { MusicForm } from "../music/music-form.tsx";
import { strings as musicStrings } from "../music/strings.ts";
import { RenameForm } from "./rename-form.tsx";
import { strings } from "./strings.ts";

const MORE_ICON = "M4.5 10h.2M9.9 10h.2M15.3 10h.2";
const EXPORT_FORMATS = {
  curves: { json: "JSON", "skybrush-csv": "Skybrush CSV", vviz: "VVIZ" },
  recording: { mcap: "MCAP" },
};

type Task = "rename" | "bake" | "music";

export function ShowCard({ show, isLoaded }: { show: ShowSummary; isLoaded: boolean }): JSX.Element {
  const [task, setTask] = useState<"choose" | Task>();
  const { stage } = useSession().link;
  const text = strings();
  const close = (): void => setTask(undefined);
  const kind = show.isRecording ? text.beingRecorded : showStrings().kinds[show.kind];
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
      {show.notes.map((warning) => (
        <p key={warning.detail} class="hint warning">
          {text.warning(messageText(warning))}
        </p>
      ))}
      {task === "choose" && <Choices show={show} isLoaded={isLoaded} onChoose={setTask} />}
      {task === "rename" && <RenameForm show={show} name={show.name} save={rename} onClose={close} />}
      {task === "bake" && <BakeForm show={show} onClose={close} />}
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
  const { stage, transport } = useSession().link;
  const text = strings();
  const [exportNote, setExportNote] = useState<string>();
  const needToEdit = useNeedToEdit("patchShow", show.id);
  // The panel gives the reasons that hold for every show.
  const isExplained = !!useWhyNot("importShow");
  const noteOn = (format: string, name: string): string | undefined => {
    const parts = leftOutOf(format).map((part) => text.parts[part]);
    return parts.length > 0 ? text.leftOut(name, parts) : undefined;
  };
  return (
    <div class="chips">
      <LoadButton show={show} mode={isLoaded && transport.value?.mode === "compare" ? "drive" : "compare"} />
      <Slot name="showActions" props={{ show }} />
      <Allowed needs={needToEdit}>
        <Button label={text.rename} class="raised" onClick={() => onChoose("rename")} />
        <Button
          label={musicStrings().menu}
          class="raised"
          disabled={show.isRecording}
          onClick={() => onChoose("music")}
        />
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
        <Allowed needs="bakeShow">
          <Button label={text.bakeMenu} class="raised" disabled={show.isRecording} onClick={() => onChoose("bake")} />
        </Allowed>
      )}
      <CommandButton
        label={text.delete}
        needs={needToEdit}
        look="raised"
        disabled={show.isRecording}
        confirm={{ question: text.deleteQuestion(show.name), consequence: showStrings().deleteConsequence }}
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
  const { stage, isPlaying } = useSession().link;
  const text = strings();
  return (
    <CommandButton
      label={text.load[mode]}
      needs="loadShow"
      look="raised"
      disabled={show.isRecording}
      confirm={isPlaying.value ? showStrings().interrupt : undefined}
      run={() => stage.loadShow(show.id, mode)}
    />
  );
}

function BakeForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  const text = strings();
  const parse = optional(asNumber(text.badTolerance, (toleranceCm) => toleranceCm >= 0));
  const submit = (options: { toleranceCm: number | undefined }): void => {
    void startJob(session, "bake", show.name, (signal) => stage.bakeShow(show.id, options, { signal }));
    onClose();
  };
  const toleranceCm = { label: text.tolerance, example: text.usualTolerance, parse };
  const form = useForm({ toleranceCm }, { submit, validatesEarly: true });
  return (
    <Form class="part" submit={form.submit}>
      <Fields form={form} />
      <p class="hint">{text.bakeHint}</p>
      <Actions form={form} label={text.bake} disabled={!form.values || hasOwnJob(session)}>
        <Button label={commonStrings().cancel} onClick={onClose} />
      </Actions>
    </Form>
  );
}
