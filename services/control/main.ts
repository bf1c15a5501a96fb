import type { StartService } from "#runtime/service/service.ts";
import { serveAudit } from "./audit/serve-audit.ts";
import { serveProgramme } from "./programme/serve-programme.ts";
import { serveReadiness } from "./readiness/serve-readiness.ts";
import { RigStore } from "./rig/rig-store.ts";
import { serveRig } from "./rig/serve-rig.ts";
import { serveAccess } from "./serve-access.ts";
import { serveSites } from "./sites/serve-sites.ts";
import { serveStations } from "./stations/station-directory.ts";
import { serveVenue } from "./venue/serve-venue.ts";

export const start: StartService = async (context) => {
  await serveAccess(context, serveAudit(context));
  await serveProgramme(context, serveStations(context));
  await serveReadiness(context);
  const stop = await serveVenue(context, (files, venues, assets) => {
    const rigs = new RigStore(context.data, venues);
    serveRig(context, files, rigs, assets);
    serveSites(context.bus, files, venues, assets, rigs);
  });
  return { stop };
};
