import { isDeepStrictEqual } from "node:util";
import type { ShowApproval } from "#contract/api/version-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { UNPLACED } from "#model/shows/placement.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { Manifest, StoredApproval } from "../curve-store/manifest.ts";
import { findVersion } from "./version-files.ts";

/** A show without a GPS origin is wherever the anchor is, so then the anchor is part of what is approved. */
export function newApproval(show: Manifest, number: number, name: string, anchor?: GeoPoint): StoredApproval {
  const { placement = UNPLACED, nameShift = 0 } = show;
  const { edits } = findVersion(show, number).version;
  const time = new Date().toISOString();
  return { version: number, name, time, edits, nameShift, placement, anchor: placement.origin ? undefined : anchor };
}

/** Null if no version is approved, and for a recording. */
export async function approvalOf(curves: CurveStore, id: string): Promise<ShowApproval | null> {
  const show = curves.manifestOf(id);
  if (!show?.approval) return null;
  const { version, name, time, anchor } = show.approval;
  return { version, name, time, status: statusOf(show, show.approval, anchor && (await curves.placer.anchor())) };
}

function statusOf(show: Manifest, approved: StoredApproval, anchor: GeoPoint | undefined): ShowApproval["status"] {
  const { version, placement = UNPLACED, nameShift = 0 } = show;
  if (version.number !== approved.version) return "otherVersion";
  if (version.edits !== approved.edits || nameShift !== approved.nameShift) return "edited";
  return isDeepStrictEqual([placement, anchor], [approved.placement, approved.anchor]) ? "current" : "moved";
}
