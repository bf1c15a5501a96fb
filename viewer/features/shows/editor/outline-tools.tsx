import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { TrackRef } from "#model/curves/track-ref.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { Form } from "#ui/forms/form.tsx";
import { TextInput } from "#ui/forms/text-field.tsx";
import { formatCount, numberFromText } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { EditField, FieldError, refusalAt } from "./edit-field.tsx";
import type { EditSession } from "./edit-session.ts";
import type { EditorState } from "./editor-state.ts";
import type { Edit, Tracks } from "./edits.ts";
import { findDrone, lowestFreeId } from "./outline.ts";
import { addSection, addTrack } from "./outline-edits.ts";
import { strings } from "./strings.ts";

const ICONS = {
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H9",
  redo: "m13 4 3.5 3.5L13 11M16.5 7.5H8a4.25 4.25 0 0 0 0 8.5h3",
};

export function OutlineTools({ editor, tracks }: { editor: EditorState; tracks: Tracks }): JSX.Element {
  const { editing } = editor;
  const track = editor.track.value;
  const droneId = editing.choice.value?.droneId;
  const text = strings();
  return (
    <div class="editor-bar">
      <Allowed needs="patchSection">
        {(["undo", "redo"] as const).map((direction) => (
          <button
            key={direction}
            type="button"
            aria-label={text[direction]}
            title={`${text[direction]} (${text.historyKeys[direction]})`}
            disabled={!editing.history.next(direction)}
            onClick={() => editor.take(direction)}
          >
            <Icon path={ICONS[direction]} />
          </button>
        ))}
        <Button label={text.addTrack} class="raised" data-acts-once onClick={() => addTrack(editor, tracks)} />
      </Allowed>
      <DroneFinder editor={editor} tracks={tracks} />
      <span class="spacer" />
      <Allowed needs="addTrack">
        {track && droneId === undefined && (
          <TrackTools editing={editing} track={track} sectionCount={tracks[track.index].droneIds.length} />
        )}
        {track && droneId !== undefined && <SectionTools editing={editing} track={track} droneId={droneId} />}
      </Allowed>
    </div>
  );
}

/** One id serves both to go to a drone and to add a section for it. */
function DroneFinder({ editor, tracks }: { editor: EditorState; tracks: Tracks }): JSX.Element {
  const { editing } = editor;
  const [typed, setTyped] = useState("");
  const [ownError, setOwnError] = useState<string | undefined>();
  const complaint = ownError ?? refusalAt(editing, "drone");
  const text = strings();
  const withId = (droneId: number, use: (droneId: number) => string | undefined): void => {
    const isId = Number.isInteger(droneId) && droneId >= 0 && droneId < MAX_DRONES;
    const wrong = isId ? use(droneId) : text.badId(MAX_DRONES - 1);
    setOwnError(wrong);
    if (!wrong) setTyped("");
  };
  const goTo = (droneId: number): string | undefined => {
    const choice = findDrone(tracks, droneId);
    if (choice) void editing.choose(choice);
    return choice ? undefined : text.notInShow(droneId);
  };
  const add = (droneId: number): undefined => void addSection(editor, tracks, droneId);
  return (
    <Form class="edit-field" submit={() => withId(numberFromText(typed), goTo)}>
      <TextInput
        inputMode="numeric"
        aria-label={text.droneId}
        example={text.droneId}
        value={typed}
        isInvalid={!!complaint}
        onInput={(value) => {
          setTyped(value);
          setOwnError(undefined);
        }}
        onBlur={() => setOwnError(undefined)}
      />
      <button type="submit">{text.goTo}</button>
      <Allowed needs="addSection">
        <Button
          label={text.addSection}
          class="raised"
          title={text.addSectionHint}
          onClick={() => withId(typed.trim() ? numberFromText(typed) : lowestFreeId(tracks), add)}
        />
      </Allowed>
      <FieldError text={complaint} />
    </Form>
  );
}

interface TrackProps {
  editing: EditSession;
  track: TrackRef;
}

function TrackTools({ editing, track, sectionCount }: TrackProps & { sectionCount: number }): JSX.Element {
  const text = strings();
  const rename = (typed: string): string | undefined => {
    const name = typed.trim();
    if (name === "") return text.badName(SHOW_LIMITS.nameLength);
    if (name !== track.name) void editing.edit({ kind: "renameTrack", track, name }, { field: "name" });
    return undefined;
  };
  return (
    <>
      <EditField editing={editing} name="name" label={text.trackName} value={track.name} onCommit={rename} />
      <RemoveButton
        editing={editing}
        edit={{ kind: "removeTrack", track }}
        action={text.removeTrack}
        question={text.removeTrackQuestion(track.name)}
        consequence={text.removeTrackConsequence(formatCount(sectionCount))}
      />
    </>
  );
}

function SectionTools({ editing, track, droneId }: TrackProps & { droneId: number }): JSX.Element {
  const section = editing.section.value;
  const text = strings();
  return (
    <>
      <label class="edit-field" title={text.recordingExplained}>
        <input
          type="checkbox"
          checked={section?.isRecording ?? false}
          disabled={!section}
          aria-description={text.recordingExplained}
          onChange={(event) =>
            editing.edit({ kind: "recording", track, droneId, isRecording: event.currentTarget.checked })
          }
        />
        {text.recording}
      </label>
      <RemoveButton
        editing={editing}
        edit={{ kind: "removeSection", track, droneId }}
        action={text.removeSection}
        question={text.removeSectionQuestion(droneId)}
        consequence={text.removeSectionConsequence}
      />
    </>
  );
}

interface RemoveProps {
  editing: EditSession;
  edit: Edit;
  action: string;
  question: string;
  consequence: string;
}

function RemoveButton({ editing, edit, ...words }: RemoveProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  // Hold the revision while the dialog is open, so that the answer applies to the show that the user saw.
  useLayoutEffect(() => (isAsking ? editing.hold() : undefined), [isAsking, editing]);
  const onAnswer = (isConfirmed: boolean): void => {
    if (isConfirmed) void editing.edit(edit);
    setAsking(false);
  };
  return (
    <>
      <Button label={words.action} onClick={() => setAsking(true)} />
      {isAsking && <Confirm {...words} onAnswer={onAnswer} />}
    </>
  );
}
