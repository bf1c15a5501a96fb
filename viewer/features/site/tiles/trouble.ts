import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { SILENCE_MS } from "./download.ts";
import { strings } from "./strings.ts";
import { courseTo, type Whereabouts } from "./tileset-place.ts";

/** A tileset that begins further from the anchor than this is a mistake. */
const FAR_M = 20_000;

/** Why some or all of a tileset could not be loaded. */
export interface Trouble {
  kind:
    | "timedOut"
    | "tilesTimedOut"
    | "tooSlow"
    | "unreachable"
    | "unreadable"
    | "malformed"
    | "brokenTiles"
    | "basisTextures";
  httpStatus?: number | undefined;
}

/** Whether another try could go better, with the tileset left as it is. */
export function isWorthRetrying({ kind, httpStatus = 0 }: Trouble): boolean {
  return kind === "brokenTiles" ? httpStatus >= 500 : kind !== "malformed" && kind !== "basisTextures";
}

/** Words for why some or all of a tileset is not drawn. `anchor` is null if none is set, and undefined if not known. */
export function complaintOf(
  trouble: Trouble | undefined,
  whereabouts: Whereabouts | undefined,
  anchor: GeoPoint | null | undefined,
): (() => string) | undefined {
  if (trouble) return () => describeTrouble(trouble);
  if (whereabouts === "notOnEarth") return () => strings().notOnEarth;
  if (whereabouts && anchor === null) return () => strings().needsAnchor;
  if (typeof whereabouts !== "object" || !anchor) return undefined;
  return courseTo(whereabouts, anchor).distanceM - whereabouts.radiusM > FAR_M ? () => strings().far : undefined;
}

function describeTrouble({ kind, httpStatus }: Trouble): string {
  const { troubles } = strings();
  if (kind === "timedOut") return troubles.timedOut(SILENCE_MS / 1000);
  if (kind === "unreadable" || kind === "malformed") return troubles.unreadable(httpStatus);
  return kind === "brokenTiles" ? troubles.brokenTiles(httpStatus) : troubles[kind];
}
