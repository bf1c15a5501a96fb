import { isDeepStrictEqual } from "node:util";
import type { ShowApproval } from "#contract/api/version-schemas.ts";
import { UNPLACED } from "#model/shows/placement.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { Manifest, StoredApproval } from "../curve-store/manifest.ts";
import type { ActiveSite } from "../curve-store/show-placer.ts";
import { findVersion } from "./version-files.ts";

/** A show without a GPS origin is wherever the anchor is, so then the anchor, or else the site, is part of what is approved. */
export function newApproval(show: Manifest, number: number, name: string, site: ActiveSite): StoredApproval {
  const { placement = UNPLACED, nameShift = 0 } = show;
  const { edits } = findVersion(show, number).version;
  const time = new Date().toISOString();
  return { version: number, name, time, edits, nameShift, placement, ...(!placement.origin && site) };
}

/** Null if no version is approved, and for a recording. */
export async function approvalOf(curves: CurveStore, id: string): Promise<ShowApproval | null> {
  const show = curves.manifestOf(id);
  if (!show?.approval) return null;
  const { version, name, time } = show.approval;
  return { version, name, time, status: statusOf(show, show.approval, await curves.placer.site()) };
}

function statusOf(show: Manifest, approved: StoredApproval, site: ActiveSite): ShowApproval["status"] {
  const { version, placement = UNPLACED, nameShift = 0 } = show;
  if (version.number !== approved.version) return "otherVersion";
  if (version.edits !== approved.edits || nameShift !== approved.nameShift) return "edited";
  const isSameSpot = approved.anchor
    ? isDeepStrictEqual(site.anchor, approved.anchor)
    : approved.siteId === undefined || approved.siteId === site.siteId;
  return isSameSpot && isDeepStrictEqual(placement, approved.placement) ? "current" : "moved";
}
