import type { Action } from "#session/layout/action.ts";
import type { Session } from "#session/session.ts";
import type { EditorState } from "./editor-state.ts";
import { droneIdsOf, lowestFreeId } from "./outline.ts";
import { addSection, addTrack } from "./outline-edits.ts";
import { strings } from "./strings.ts";

const needs = "patchSection";

export function editorActions(session: Session, editor: EditorState): Action[] {
  const tracks = editor.editing.tracks.value;
  if (!tracks) return [];
  const text = strings();
  const directions = (["undo", "redo"] as const).filter((direction) => editor.editing.history.next(direction));
  return [
    ...directions.map((direction): Action => ({ label: text[direction], needs, run: () => editor.take(direction) })),
    { label: text.addTrack, needs, run: () => void addTrack(editor, tracks) },
    { label: text.addSection, needs, run: () => void addSection(editor, tracks, lowestFreeId(tracks)) },
    { label: text.selectAllDrones, run: () => editor.selection.selectDrones(droneIdsOf(tracks)) },
    ...(editor.editing.section.value ? keyActions(session, editor) : []),
  ];
}

function keyActions({ link, playback }: Session, editor: EditorState): Action[] {
  const { selection } = editor;
  const loop = link.transport.value?.loop;
  const text = strings();
  const selecting: Action[] = [
    { label: text.selectAll, run: () => editor.selectTimes() },
    { label: text.selectFromPlayhead, run: () => editor.selectTimes({ startS: playback.timeS() }) },
    ...(loop ? [{ label: text.selectLoop, run: () => editor.selectTimes(loop) }] : []),
  ];
  if (!selection.key.value && !selection.range.value) return selecting;
  return [
    ...selecting,
    { label: text.selectNone, run: () => selection.selectKey() },
    { label: text.shapes.flat, needs, run: () => editor.apply({ slopes: "flat" }) },
    { label: text.shapes.automatic, needs, run: () => editor.apply({ slopes: "automatic" }) },
    { label: text.deleteKeys, needs, run: () => editor.deleteKeys() },
  ];
}
