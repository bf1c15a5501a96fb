import type { siteEndpoints } from "#contract/endpoints/sites.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function siteHandlers(bus: Bus): Handlers<typeof siteEndpoints> {
  const control = forwarder(bus, "control");
  return {
    getSites: control("list-sites"),
    createSite: control("create-site"),
    activateSite: control("activate-site"),
    renameSite: control("rename-site"),
    deleteSite: control("delete-site"),
    exportSite: control("export-site"),
    importSite: control("import-site"),
  };
}
