import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useStation } from "../station.ts";
import { CurvePlot } from "./curve-plot.tsx";
import { type Desk, deskOf } from "./desk.ts";
import { CurveChooser, KeyTools } from "./key-tools.tsx";
import { findDrone } from "./outline.ts";
import { OutlineTools } from "./outline-tools.tsx";
import { SectionRows } from "./section-rows.tsx";
import type { EditSession } from "./session.ts";
import { OverwriteQuestion, ReadNotice, SetbackNotice } from "./setback-notice.tsx";
import { strings } from "./strings.ts";

const RETRY_MS = 2000;
/** When the curves open, the dock grows to give the editor this much, but not beyond this share of the window. */
const ROOMY_EDITOR_PX = matchMedia("(pointer: coarse)").matches ? 330 : 280;
const MOST_DOCK_SHARE = 0.62;

/** The rows and the curve editor of the loaded show. */
export function ShowEditor(): JSX.Element | null {
  const desk = deskOf(useStation());
  return desk ? <OpenEditor key={desk.session.showId} desk={desk} /> : null;
}

function OpenEditor({ desk }: { desk: Desk }): JSX.Element {
  const { session } = desk;
  const tracks = session.tracks.value;
  useLatestRevision(session);
  useSharedSelection(session);
  useHistoryKeys(desk);
  return (
    <div class="show-editor" aria-busy={session.isSaving.value}>
      {tracks && <OutlineTools desk={desk} tracks={tracks} />}
      <ReadNotice session={session} />
      <SetbackNotice session={session} />
      {tracks && <SectionRows session={session} tracks={tracks} />}
      {session.choice.value?.droneId !== undefined && <CurveEditor desk={desk} />}
      <OverwriteQuestion session={session} />
    </div>
  );
}

function CurveEditor({ desk }: { desk: Desk }): JSX.Element {
  const section = desk.session.section.value;
  const { layout } = useStation();
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const missingPx = ROOMY_EDITOR_PX - (pane.current?.parentElement?.clientHeight ?? Infinity);
    const heightPx = layout.bottomHeightPx.value;
    const roomyPx = Math.min(heightPx + missingPx, innerHeight * MOST_DOCK_SHARE);
    if (roomyPx > heightPx) layout.resizeBottom(roomyPx, innerHeight);
  }, [layout]);
  return (
    <div ref={pane} class="curve-editor">
      <CurveChooser desk={desk} />
      <div class="editor-bar">{section && <KeyTools desk={desk} />}</div>
      {section && <CurvePlot desk={desk} />}
      {section?.isRecording && <p class="hint">{strings().recordingExplained}</p>}
    </div>
  );
}

function useLatestRevision(session: EditSession): void {
  const revision = useStation().link.loadedShow.value?.revision ?? -1;
  const hasFailed = session.readError.value !== undefined;
  useEffect(() => void session.follow(revision), [session, revision]);
  useEffect(() => {
    const timer = hasFailed ? setInterval(() => session.readAgain(), RETRY_MS) : undefined;
    return () => clearInterval(timer);
  }, [session, hasFailed]);
}

/** The chosen row and the drone selected on the stage follow each other. */
function useSharedSelection(session: EditSession): void {
  const { selectedId } = useStation();
  const chosenId = session.choice.value?.droneId;
  useLayoutEffect(() => {
    const tracks = session.tracks.value;
    if (!tracks || selectedId.value === undefined || selectedId.value === chosenId) return;
    const choice = findDrone(tracks, selectedId.value);
    if (choice) void session.choose(choice);
  }, [selectedId.value, session.tracks.value === undefined]);
  useLayoutEffect(() => {
    const droneId = session.choice.value?.droneId;
    if (droneId !== undefined) selectedId.value = droneId;
  }, [chosenId]);
}

function useHistoryKeys(desk: Desk): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || desk.session.isHeld) return;
      // Text keeps its own undo, except in a field of the editor whose text has been saved.
      const selector = "input[type=text]:not([data-name] > *), input[type=search], textarea, dialog *";
      if (event.target instanceof Element && event.target.matches(selector)) return;
      event.preventDefault();
      desk.take(key === "y" || event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [desk]);
}
