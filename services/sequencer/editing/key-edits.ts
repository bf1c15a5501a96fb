// An edit of the keys of many drones, and its undoing. Either makes a whole new show, or throws.

import type { KeyEdit } from "#contract/api/editing-schemas.ts";
import { CURVES, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { located } from "#contract/messages/define-messages.ts";
import { keyEditMessages as messages } from "#contract/messages/key-edits.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { changesValues, editKeys } from "#model/curves/edit-keys.ts";
import { applyChange, fits } from "#model/curves/key-change.ts";
import { keysOf } from "#model/curves/keys.ts";
import { valueRangeOf } from "#model/curves/limits.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import { findTrack } from "#model/curves/track-ref.ts";
import type { KeyDifference } from "../curve-store/undo-log.ts";
import { trackAt } from "./edits.ts";
import { type Rewrite, type Rewritten, rewriteCurves } from "./rewrite-curves.ts";

/** Throws a 400 for fields that are each valid, but make no sense together. */
export function checkKeyEdit(edit: KeyEdit): void {
  const { curves = CURVES, startS = 0, endS = SHOW_LIMITS.durationS, moveS = 0, scaleTime = 1 } = edit;
  if (endS < startS) throw new RequestFailure(400, messages.keyRangeBackwards({ startS, endS }), { field: "endS" });
  const isChange = moveS !== 0 || scaleTime !== 1 || changesValues(edit) || edit.interpolation || edit.slopes;
  if (!isChange && !edit.delete) throw new RequestFailure(400, messages.keyEditEmpty());
  if (isChange && edit.delete) throw new RequestFailure(400, messages.keyEditDeletesAndChanges(), { field: "delete" });
  const units = new Set(curves.map((curve) => valueRangeOf(CURVES.indexOf(curve)).kind));
  if (changesValues(edit) && units.size > 1) {
    throw new RequestFailure(400, messages.keyEditMixesUnits(), { field: "curves" });
  }
}

export async function applyKeyEdit(show: CurveShow, edit: KeyEdit, signal: AbortSignal): Promise<Rewritten> {
  const { curves = CURVES, startS = 0, endS = SHOW_LIMITS.durationS } = edit;
  if (edit.track !== undefined) trackAt(show, edit.track);
  const droneIds = edit.ids === undefined ? undefined : new Set(parseIdRanges(edit.ids));
  const rewrite: Rewrite = ({ track, droneId, curve }, keys) => {
    if (track !== (edit.track ?? track) || droneIds?.has(droneId) === false || !curves.includes(curve)) return;
    try {
      return editKeys(curve, keys(), { startS, endS }, edit);
    } catch (error) {
      if (!(error instanceof RequestFailure)) throw error;
      throw new RequestFailure(error.status, located(messages.keysOfDrone({ droneId, curve }), error.reason));
    }
  };
  const rewritten = await rewriteCurves(show, rewrite, signal);
  if (rewritten.keyCount === 0) throw new RequestFailure(409, messages.keyEditChangesNothing());
  return rewritten;
}

/** Other keys stay as they are now. Without `overwrite`, throws a 409 if those of the edit have changed since. */
export async function undoKeyEdit(
  show: CurveShow,
  { removed, added }: KeyDifference,
  overwrite: boolean,
  signal: AbortSignal,
): Promise<Rewritten> {
  const changedSince = (droneId: number) => new RequestFailure(409, messages.keysChangedSince({ droneId }));
  const changes = show.tracks.map(() => new Map<number, { was: Section; became: Section }>());
  for (const [index, { name, sections }] of removed.entries()) {
    const track = findTrack(show.tracks, { index, name }) ?? -1;
    const presentIds = new Set(show.tracks[track]?.sections.map(({ droneId }) => droneId));
    for (const [place, was] of sections.entries()) {
      if (presentIds.has(was.droneId)) changes[track].set(was.droneId, { was, became: added[index].sections[place] });
      else if (!overwrite) throw changedSince(was.droneId);
    }
  }
  const rewrite: Rewrite = ({ track, droneId, curve }, keys) => {
    const sections = changes[track].get(droneId);
    const change = sections && { before: keysOf(sections.became, curve), after: keysOf(sections.was, curve) };
    if (!change || change.before.length + change.after.length === 0) return;
    if (!overwrite && !fits(keys(), change)) throw changedSince(droneId);
    return applyChange(keys(), change);
  };
  return rewriteCurves(show, rewrite, signal);
}
