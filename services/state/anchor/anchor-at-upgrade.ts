import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { SiteService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";

const FORMAT = 1;
const stored = z.object({ anchor: geoPoint.optional(), atMs: z.number() });

/**
 * Fences and scenery that were stored in the stage frame belong to the anchor that was stored with them. Their services
 * may start after it has been moved, so it is noted at state's first start. Call this before the anchor can change.
 */
export async function serveAnchorAtUpgrade(
  { bus, data }: ServiceContext,
  restored: GeoPoint | undefined,
): Promise<void> {
  const found = { anchor: geoPoint.safeParse(restored).data, atMs: Date.now() };
  const document = await data.open("anchor-at-upgrade.json", FORMAT, stored);
  const { anchor, atMs } = document.initial ?? found;
  // A failure to store is already a problem.
  if (!document.initial) await document.save(found).catch(() => {});
  bus.respond(SiteService.method.getAnchorAtUpgrade, () => ({ anchor: anchor && { ...anchor, isSet: true }, atMs }));
}
