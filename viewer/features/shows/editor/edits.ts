import type { Api } from "#client/api.ts";
import type {
  KeyEdit,
  KeyEditResult,
  RevisedSection,
  SectionDocument,
  ShowDocument,
  TrackList,
} from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { editKeys } from "#model/curves/edit-keys.ts";
import { applyChange, composeChanges, inverseOf, type KeyChange } from "#model/curves/key-change.ts";
import { findTrack, type TrackRef } from "#model/curves/track-ref.ts";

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
  | "editKeys"
  | "undoKeyEdit"
  | "exportShow"
>;

export type Tracks = TrackList["tracks"];

/** The sequencer makes it, in every track, and keeps what is needed to undo it. */
type RangeRequest = KeyEdit & { ids: string; curves: CurveName[]; startS: number; endS: number };

export type TrackEdit = { track: TrackRef } & (
  | { kind: "keys"; droneId: number; curve: CurveName; change: KeyChange }
  | { kind: "recording"; droneId: number; isRecording: boolean }
  | { kind: "addSection"; section: SectionDocument }
  | { kind: "removeSection"; droneId: number }
  | { kind: "addTrack"; sections: SectionDocument[] }
  | { kind: "renameTrack"; name: string }
  | { kind: "removeTrack" }
);

export type Edit =
  | TrackEdit
  | { kind: "range"; request: RangeRequest }
  | { kind: "undoRange"; request: RangeRequest; revision: number; overwrite?: boolean };

/** Joins two steps of one drag. */
export function composeEdits(first: Edit, second: Edit): Edit {
  if (first.kind !== "keys" || second.kind !== "keys") throw new Error("Only edits of keys can share a gesture.");
  return { ...second, change: composeChanges(first.change, second.change) };
}

/** The same edit of the same drones, after `shift` was added to every id. */
export function renumberEdit(edit: Edit, shift: number): Edit {
  const moved = <Part extends { droneId: number }>(part: Part): Part => ({ ...part, droneId: part.droneId + shift });
  if ("request" in edit) {
    const ids = Array.from(parseIdRanges(edit.request.ids), (id) => id + shift).filter(
      (id) => id >= 0 && id < MAX_DRONES,
    );
    return { ...edit, request: { ...edit.request, ids: formatIdRanges(ids) } };
  }
  if (edit.kind === "addSection") return { ...edit, section: moved(edit.section) };
  if (edit.kind === "addTrack") return { ...edit, sections: edit.sections.map(moved) };
  return "droneId" in edit ? moved(edit) : edit;
}

/** The same edit, with its track's current index. Undefined if the track, or the section, cannot be found. */
export function relocate(edit: Edit, tracks: Tracks): Edit | undefined {
  if ("request" in edit) return edit;
  const { index, name } = edit.track;
  if (edit.kind === "addTrack") return { ...edit, track: { name, index: Math.min(index, tracks.length) } };
  const found = findTrack(tracks, edit.track);
  if (found === undefined) return undefined;
  if ("droneId" in edit && !tracks[found].droneIds.includes(edit.droneId)) return undefined;
  return { ...edit, track: { name, index: found } };
}

/** The section after an edit. One that is about something else leaves it as it is. */
export function sectionAfter(section: RevisedSection, track: number, edit: Edit): RevisedSection {
  if ("request" in edit) return edit.kind === "range" ? sectionAfterRange(section, edit.request) : section;
  if (edit.track.index !== track || !("droneId" in edit) || edit.droneId !== section.droneId) return section;
  if (edit.kind === "recording") return { ...section, isRecording: edit.isRecording };
  if (edit.kind !== "keys") return section;
  const keys = applyChange(section.curves[edit.curve] ?? [], edit.change);
  return { ...section, curves: { ...section.curves, [edit.curve]: keys } };
}

function sectionAfterRange(section: RevisedSection, request: RangeRequest): RevisedSection {
  if (!parseIdRanges(request.ids).includes(section.droneId)) return section;
  try {
    const edited = request.curves.map((curve) => [
      curve,
      editKeys(curve, section.curves[curve] ?? [], request, request),
    ]);
    return { ...section, curves: { ...section.curves, ...Object.fromEntries(edited) } };
  } catch (error) {
    // The sequencer will refuse it too, and its answer is what is shown.
    if (error instanceof RequestFailure) return section;
    throw error;
  }
}

export interface Saved {
  revision: number;
  inverse: Edit;
  /** Of an edit that the sequencer made. */
  result?: KeyEditResult;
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
export async function saveEdit(edit: Edit, basis: Basis): Promise<Saved> {
  const { api, showId } = basis;
  const options = { revision: basis.revision };
  if ("request" in edit) {
    const result = await (edit.kind === "range"
      ? api.editKeys(showId, edit.request, options)
      : api.undoKeyEdit(showId, { revision: edit.revision, overwrite: edit.overwrite ?? false }, options));
    const { revision } = result;
    return { revision, inverse: { kind: "undoRange", request: edit.request, revision }, result };
  }
  const { track } = edit;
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
