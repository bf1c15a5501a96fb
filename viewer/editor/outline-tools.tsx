import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { formatCount, numberFromText } from "../language/quantities.ts";
import { unusedName } from "../language/unused-name.ts";
import { Allowed } from "../people/allowed.tsx";
import { Confirm } from "../shell/confirm.tsx";
import { Icon } from "../shell/icon.tsx";
import { ID_COUNT } from "../swarm/shown-swarm.ts";
import type { Desk } from "./desk.ts";
import { Complaint, EditField, refusalAt } from "./edit-field.tsx";
import type { Edit, TrackRef, Tracks } from "./edits.ts";
import { findDrone, lowestFreeId } from "./outline.ts";
import type { EditSession } from "./session.ts";
import { strings } from "./strings.ts";

const ICONS = {
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H9",
  redo: "m13 4 3.5 3.5L13 11M16.5 7.5H8a4.25 4.25 0 0 0 0 8.5h3",
};

export function OutlineTools({ desk, tracks }: { desk: Desk; tracks: Tracks }): JSX.Element {
  const { session } = desk;
  const track = desk.track.value;
  const droneId = session.choice.value?.droneId;
  const text = strings();
  return (
    <div class="editor-bar">
      <Allowed needs="editLoaded">
        {(["undo", "redo"] as const).map((direction) => (
          <button
            key={direction}
            type="button"
            aria-label={text[direction]}
            title={`${text[direction]} (${text.historyKeys[direction]})`}
            disabled={!session.history.next(direction)}
            onClick={() => desk.take(direction)}
          >
            <Icon path={ICONS[direction]} />
          </button>
        ))}
        <button
          type="button"
          class="raised"
          onClick={() => session.edit({ kind: "addTrack", track: newTrack(tracks), sections: [] })}
        >
          {text.addTrack}
        </button>
      </Allowed>
      <DroneFinder desk={desk} tracks={tracks} />
      <span class="spacer" />
      <Allowed needs="editLoaded">
        {track && droneId === undefined && (
          <TrackTools session={session} track={track} sectionCount={tracks[track.index].droneIds.length} />
        )}
        {track && droneId !== undefined && <SectionTools session={session} track={track} droneId={droneId} />}
      </Allowed>
    </div>
  );
}

function newTrack(tracks: Tracks): TrackRef {
  return { index: tracks.length, name: unusedName(tracks, strings().trackNumber) };
}

/** One id serves both to go to a drone and to add a section for it. */
function DroneFinder({ desk, tracks }: { desk: Desk; tracks: Tracks }): JSX.Element {
  const { session } = desk;
  const [typed, setTyped] = useState("");
  const [ownComplaint, setComplaint] = useState<string | undefined>();
  const complaint = ownComplaint ?? refusalAt(session, "drone");
  const text = strings();
  const withId = (droneId: number, use: (droneId: number) => string | undefined): void => {
    const isId = Number.isInteger(droneId) && droneId >= 0 && droneId < ID_COUNT;
    const wrong = isId ? use(droneId) : text.badId(ID_COUNT - 1);
    setComplaint(wrong);
    if (!wrong) setTyped("");
  };
  const goTo = (droneId: number): string | undefined => {
    const choice = findDrone(tracks, droneId);
    if (choice) void session.choose(choice);
    return choice ? undefined : text.notInShow(droneId);
  };
  const add = (droneId: number): undefined => {
    const last = tracks.at(-1);
    const track = desk.track.value ?? (last && { index: tracks.length - 1, name: last.name });
    const edit: Edit = track
      ? { kind: "addSection", track, section: { droneId } }
      : { kind: "addTrack", track: newTrack(tracks), sections: [{ droneId }] };
    void session.edit(edit, { field: "drone" });
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    withId(numberFromText(typed), goTo);
  };
  return (
    <form class="edit-field" onSubmit={onSubmit}>
      <input
        type="text"
        inputMode="numeric"
        autocomplete="off"
        aria-label={text.droneId}
        placeholder={text.droneId}
        value={typed}
        aria-invalid={!!complaint}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setComplaint(undefined);
        }}
        onBlur={() => setComplaint(undefined)}
      />
      <button type="submit">{text.goTo}</button>
      <Allowed needs="editLoaded">
        <button
          type="button"
          class="raised"
          title={text.addSectionHint}
          onClick={() => withId(typed.trim() ? numberFromText(typed) : lowestFreeId(tracks), add)}
        >
          {text.addSection}
        </button>
      </Allowed>
      <Complaint text={complaint} />
    </form>
  );
}

interface TrackProps {
  session: EditSession;
  track: TrackRef;
}

function TrackTools({ session, track, sectionCount }: TrackProps & { sectionCount: number }): JSX.Element {
  const text = strings();
  const rename = (typed: string): string | undefined => {
    const name = typed.trim();
    if (name === "") return text.badName(SHOW_LIMITS.nameLength);
    if (name !== track.name) void session.edit({ kind: "renameTrack", track, name }, { field: "name" });
    return undefined;
  };
  return (
    <>
      <EditField session={session} name="name" label={text.trackName} value={track.name} onCommit={rename} />
      <RemoveButton
        session={session}
        edit={{ kind: "removeTrack", track }}
        action={text.removeTrack}
        question={text.removeTrackQuestion(track.name)}
        consequence={text.removeTrackConsequence(formatCount(sectionCount))}
      />
    </>
  );
}

function SectionTools({ session, track, droneId }: TrackProps & { droneId: number }): JSX.Element {
  const section = session.section.value;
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
            session.edit({ kind: "recording", track, droneId, isRecording: event.currentTarget.checked })
          }
        />
        {text.recording}
      </label>
      <RemoveButton
        session={session}
        edit={{ kind: "removeSection", track, droneId }}
        action={text.removeSection}
        question={text.removeSectionQuestion(droneId)}
        consequence={text.removeSectionConsequence}
      />
    </>
  );
}

interface RemoveProps {
  session: EditSession;
  edit: Edit;
  action: string;
  question: string;
  consequence: string;
}

function RemoveButton({ session, edit, ...words }: RemoveProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  // The answer is about the show as it was when the question was put.
  useLayoutEffect(() => (isAsking ? session.hold() : undefined), [isAsking, session]);
  const onAnswer = (isConfirmed: boolean): void => {
    if (isConfirmed) void session.edit(edit);
    setAsking(false);
  };
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {words.action}
      </button>
      {isAsking && <Confirm {...words} onAnswer={onAnswer} />}
    </>
  );
}
