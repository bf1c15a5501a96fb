import type { Api } from "#client/api.ts";
import type { RevisedSection, SectionDocument, ShowDocument, TrackList } from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { applyChange, composeChanges, inverseOf, type KeyChange } from "./key-change.ts";

export type EditingApi = Pick<
  Api,
  | "getTracks"
  | "addTrack"
  | "patchTrack"
  | "deleteTrack"
  | "getSection"
  | "addSection"
  | "patchSection"
  | "deleteSection"
  | "exportShow"
>;

export type Tracks = TrackList["tracks"];

/**
 * The API addresses a track by its index, which other users can shift. The name verifies that it is still the same
 * track.
 */
export interface TrackRef {
  index: number;
  name: string;
}

export type Edit = { track: TrackRef } & (
  | { kind: "keys"; droneId: number; curve: CurveName; change: KeyChange }
  | { kind: "recording"; droneId: number; isRecording: boolean }
  | { kind: "addSection"; section: SectionDocument }
  | { kind: "removeSection"; droneId: number }
  | { kind: "addTrack"; sections: SectionDocument[] }
  | { kind: "renameTrack"; name: string }
  | { kind: "removeTrack" }
);

/** Joins two steps of one drag. */
export function composeEdits(first: Edit, second: Edit): Edit {
  if (first.kind !== "keys" || second.kind !== "keys") throw new Error("Only edits of keys can share a gesture.");
  return { ...second, change: composeChanges(first.change, second.change) };
}

/** The same edit of the same drones, after `shift` was added to every id. */
export function renumberEdit(edit: Edit, shift: number): Edit {
  const moved = <Part extends { droneId: number }>(part: Part): Part => ({ ...part, droneId: part.droneId + shift });
  if (edit.kind === "addSection") return { ...edit, section: moved(edit.section) };
  if (edit.kind === "addTrack") return { ...edit, sections: edit.sections.map(moved) };
  return "droneId" in edit ? moved(edit) : edit;
}

/** The same edit, with its track's current index. Undefined if the track, or the section, cannot be found. */
export function relocate(edit: Edit, tracks: Tracks): Edit | undefined {
  const { index, name } = edit.track;
  if (edit.kind === "addTrack") return { ...edit, track: { name, index: Math.min(index, tracks.length) } };
  const namesakes = tracks.flatMap((track, at) => (track.name === name ? [at] : []));
  const found = namesakes.length === 1 ? namesakes[0] : namesakes.find((at) => at === index);
  if (found === undefined) return undefined;
  if ("droneId" in edit && !tracks[found].droneIds.includes(edit.droneId)) return undefined;
  return { ...edit, track: { name, index: found } };
}

/** The section after an edit. One that is about something else leaves it as it is. */
export function sectionAfter(section: RevisedSection, track: number, edit: Edit): RevisedSection {
  if (edit.track.index !== track || !("droneId" in edit) || edit.droneId !== section.droneId) return section;
  if (edit.kind === "recording") return { ...section, isRecording: edit.isRecording };
  if (edit.kind !== "keys") return section;
  const keys = applyChange(section.curves[edit.curve] ?? [], edit.change);
  return { ...section, curves: { ...section.curves, [edit.curve]: keys } };
}

interface Basis {
  api: EditingApi;
  showId: string;
  revision: number;
  readSection(track: number, droneId: number): Promise<RevisedSection>;
}

/**
 * Saves an edit, and returns its inverse. Any data read for the inverse is of `revision`, or else the save is refused.
 */
export async function saveEdit(edit: Edit, basis: Basis): Promise<{ revision: number; inverse: Edit }> {
  const { api, showId } = basis;
  const { track } = edit;
  const options = { revision: basis.revision };
  const done = ({ revision }: { revision: number }, inverse: Edit) => ({ revision, inverse });
  const refOf = (droneId: number) => ({ showId, track: track.index, droneId });
  switch (edit.kind) {
    case "keys": {
      const keys = (await basis.readSection(track.index, edit.droneId)).curves[edit.curve] ?? [];
      const curves = { [edit.curve]: applyChange(keys, edit.change) };
      const summary = await api.patchSection(refOf(edit.droneId), { curves }, options);
      return done(summary, { ...edit, change: inverseOf(keys, edit.change) });
    }
    case "recording": {
      const { isRecording } = await basis.readSection(track.index, edit.droneId);
      const summary = await api.patchSection(refOf(edit.droneId), { isRecording: edit.isRecording }, options);
      return done(summary, { ...edit, isRecording });
    }
    case "addSection": {
      const summary = await api.addSection(showId, track.index, edit.section, options);
      return done(summary, { kind: "removeSection", track, droneId: edit.section.droneId });
    }
    case "removeSection": {
      const { droneId, isRecording, curves } = await basis.readSection(track.index, edit.droneId);
      const summary = await api.deleteSection(refOf(droneId), options);
      return done(summary, { kind: "addSection", track, section: { droneId, isRecording, curves } });
    }
    case "addTrack": {
      const summary = await api.addTrack(showId, { ...track, sections: edit.sections }, options);
      return done(summary, { kind: "removeTrack", track });
    }
    case "renameTrack": {
      const summary = await api.patchTrack(showId, track.index, { name: edit.name }, options);
      return done(summary, { kind: "renameTrack", track: { ...track, name: edit.name }, name: track.name });
    }
    case "removeTrack": {
      const document = (await (await api.exportShow(showId, "json")).json()) as ShowDocument;
      const summary = await api.deleteTrack(showId, track.index, options);
      return done(summary, { kind: "addTrack", track, sections: document.tracks[track.index].sections });
    }
  }
}
