import "./editor.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { messageText } from "#ui/language/messages.ts";
import { editorActions } from "./actions.ts";
import { CurvePlot } from "./curve-plot.tsx";
import { FieldError, refusalAt } from "./edit-field.tsx";
import type { EditSession } from "./edit-session.ts";
import { editorCommandsOf } from "./editor-commands.ts";
import { type EditorState, editorOf, SELECTION_FIELD } from "./editor-state.ts";
import { CurveChooser, KeyTools } from "./key-tools.tsx";
import { findDrone } from "./outline.ts";
import { OutlineTools } from "./outline-tools.tsx";
import { RangeTools } from "./range-tools.tsx";
import { OverwriteQuestion, ReadNotice, SaveFailureNotice } from "./save-failure-notice.tsx";
import { SectionRows } from "./section-rows.tsx";
import { SelectionTools } from "./selection-tools.tsx";
import { strings } from "./strings.ts";
import { selectWantedKeys } from "./wanted-keys.ts";

const RETRY_MS = 2000;
/** When the curves open, the dock grows to give the editor this much, but not beyond this share of the window. */
const ROOMY_EDITOR_PX = 296;
const MOST_DOCK_SHARE = 0.62;

/** The rows and the curve editor of the loaded show. */
export function ShowEditor(): JSX.Element | null {
  const editor = editorOf(useSession());
  return editor ? <OpenEditor key={editor.editing.showId} editor={editor} /> : null;
}

function OpenEditor({ editor }: { editor: EditorState }): JSX.Element {
  const { editing } = editor;
  const tracks = editing.tracks.value;
  useLatestRevision(editing);
  useSharedSelection(editing);
  useWantedKeys(editor);
  useCommands(editor);
  useHistoryKeys(editor);
  return (
    <div class="show-editor" aria-busy={editing.isSaving.value}>
      {tracks && <OutlineTools editor={editor} tracks={tracks} />}
      <ReadNotice editing={editing} />
      <SaveFailureNotice editing={editing} />
      {tracks && <SectionRows editor={editor} tracks={tracks} />}
      {editing.choice.value?.droneId !== undefined && <CurveEditor editor={editor} />}
      <OverwriteQuestion editing={editing} />
    </div>
  );
}

function CurveEditor({ editor }: { editor: EditorState }): JSX.Element {
  const section = editor.editing.section.value;
  const { layout } = useSession();
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const missingPx = ROOMY_EDITOR_PX - (pane.current?.parentElement?.clientHeight ?? Infinity);
    const heightPx = layout.editorHeightPx.value;
    const roomyPx = Math.min(heightPx + missingPx, innerHeight * MOST_DOCK_SHARE);
    if (roomyPx > heightPx) layout.resize("editor", roomyPx);
  }, [layout]);
  return (
    <div ref={pane} class="curve-editor">
      <SelectionTools editor={editor} />
      <div class="editor-bar">{section && <OperationTools editor={editor} />}</div>
      <CurveChooser editor={editor} />
      {section && <CurvePlot editor={editor} />}
      {section?.isRecording && <p class="hint">{strings().recordingExplained}</p>}
    </div>
  );
}

function OperationTools({ editor }: { editor: EditorState }): JSX.Element {
  const key = editor.selection.key.value;
  const refusal = editor.refusal.value;
  if (!key && !editor.selection.range.value) return <span class="hint spacer">{strings().noKeyChosen}</span>;
  return (
    <Allowed needs="patchSection">
      {key ? <KeyTools editor={editor} chosen={key} /> : <RangeTools editor={editor} />}
      <FieldError text={refusal ? messageText(refusal) : refusalAt(editor.editing, SELECTION_FIELD)} />
    </Allowed>
  );
}

function useCommands(editor: EditorState): void {
  const session = useSession();
  useLayoutEffect(() => {
    editorCommandsOf(session).value = {
      droneIds: editor.selection.droneIds,
      addKey: () => editor.addKey(),
      actions: () => editorActions(session, editor),
    };
    return () => (editorCommandsOf(session).value = undefined);
  }, [editor]);
}

function useWantedKeys(editor: EditorState): void {
  const { selection, timeAxis } = useSession();
  const wanted = selection.wantedKeys.value;
  const isReady = wanted?.showId === editor.editing.showId && editor.editing.tracks.value !== undefined;
  useEffect(() => {
    if (!wanted || !isReady) return;
    selection.wantedKeys.value = undefined;
    void selectWantedKeys(editor, timeAxis, wanted);
  }, [wanted, isReady]);
}

function useLatestRevision(editing: EditSession): void {
  const revision = useSession().link.loadedShow.value?.revision ?? -1;
  const hasFailed = editing.readError.value !== undefined;
  useEffect(() => void editing.follow(revision), [editing, revision]);
  useEffect(() => {
    const timer = hasFailed ? setInterval(() => editing.readAgain(), RETRY_MS) : undefined;
    return () => clearInterval(timer);
  }, [editing, hasFailed]);
}

/** Keeps the chosen row and the selected drone in sync. */
function useSharedSelection(editing: EditSession): void {
  const { selection } = useSession();
  const chosenId = editing.choice.value?.droneId;
  useLayoutEffect(() => {
    const tracks = editing.tracks.value;
    if (!tracks || selection.id.value === undefined || selection.id.value === chosenId) return;
    const choice = findDrone(tracks, selection.id.value);
    if (choice) void editing.choose(choice);
  }, [selection.id.value, editing.tracks.value === undefined]);
  useLayoutEffect(() => {
    const droneId = editing.choice.value?.droneId;
    if (droneId !== undefined) selection.id.value = droneId;
  }, [chosenId]);
}

function useHistoryKeys(editor: EditorState): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || editor.editing.isHeld) return;
      // Text fields keep the browser's undo, except for an editor field whose text has been saved.
      const selector = "input[type=text]:not([data-name] > *), input[type=search], textarea, dialog *";
      if (event.target instanceof Element && event.target.matches(selector)) return;
      event.preventDefault();
      editor.take(key === "y" || event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [editor]);
}
