import type { DroneName } from "../../../lib/api/import-schemas.ts";
import type { CurveShow } from "../../../lib/curves/section-pack.ts";
import type { FileLimits } from "../../../lib/safety/file-limits.ts";
import { writeShowDocument } from "../../../lib/shows/show-document.ts";
import type { ShowExport } from "../shelf.ts";
import { inTurns } from "./in-turns.ts";
import type { Extras } from "./manifest.ts";

/** The show in its own format, with the limits that were set for it over those that its file came with. */
export function documentExport(show: CurveShow, names: DroneName[], extras: Extras, ownLimits: FileLimits): ShowExport {
  const { audio, omissions = [], ...inDocument } = extras;
  const limits = ownLimits.limits ?? extras.limits;
  const fences = ownLimits.fences ?? extras.fences;
  const lists = { ...(names.length > 0 && { names }), ...(omissions.length > 0 && { omissions }) };
  const chunks = writeShowDocument(show, { ...inDocument, limits, fences, ...lists });
  return { contentType: "application/json; charset=utf-8", extension: "json", body: inTurns(chunks) };
}
