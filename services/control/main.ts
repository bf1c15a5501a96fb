import type { StartService } from "#runtime/service/service.ts";
import { lockFolder } from "#runtime/storage/folder-lock.ts";
import { serveAudit } from "./audit/serve-audit.ts";
import { serveProgramme } from "./programme/serve-programme.ts";
import { serveReadiness } from "./readiness/serve-readiness.ts";
import { serveAccess } from "./serve-access.ts";
import { serveSites } from "./sites/serve-sites.ts";
import { serveStations } from "./stations/station-directory.ts";
import { serveVenue } from "./venue/serve-venue.ts";

export const start: StartService = async (context) => {
  await lockFolder(context.data.path);
  await serveAccess(context, serveAudit(context));
  await serveProgramme(context, serveStations(context));
  await serveReadiness(context);
  return { stop: await serveVenue(context, (...stores) => serveSites(context.bus, ...stores)) };
};
