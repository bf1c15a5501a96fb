import type { TrackRef } from "#model/curves/track-ref.ts";
import { unusedName } from "#ui/language/unused-name.ts";
import type { EditorState } from "./editor-state.ts";
import type { Edit, Tracks } from "./edits.ts";
import { strings } from "./strings.ts";

export function addTrack({ editing }: EditorState, tracks: Tracks): Promise<void> {
  return editing.edit({ kind: "addTrack", track: newTrack(tracks), sections: [] });
}

/** To the chosen track, or else the last, or else a new one. */
export function addSection(editor: EditorState, tracks: Tracks, droneId: number): Promise<void> {
  const last = tracks.at(-1);
  const track = editor.track.value ?? (last && { index: tracks.length - 1, name: last.name });
  const edit: Edit = track
    ? { kind: "addSection", track, section: { droneId } }
    : { kind: "addTrack", track: newTrack(tracks), sections: [{ droneId }] };
  return editor.editing.edit(edit, { field: "drone" });
}

function newTrack(tracks: Tracks): TrackRef {
  return { index: tracks.length, name: unusedName(tracks, strings().trackNumber) };
}
