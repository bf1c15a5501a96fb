import type { Endpoints } from "#contract/endpoints/table.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { AccessControl } from "../access/access-control.ts";
import type { OscPort } from "../osc/osc-port.ts";
import { accessHandlers } from "./access.ts";
import { anchorHandlers } from "./anchor.ts";
import { attachedLogHandlers } from "./attached-logs.ts";
import { bindingHandlers } from "./bindings.ts";
import { cameraHandlers } from "./cameras.ts";
import { checkHandlers } from "./checks.ts";
import { demoHandlers } from "./demo.ts";
import { dmxTakeHandlers } from "./dmx-take.ts";
import { droneHandlers } from "./drones.ts";
import type { Handlers } from "./handler.ts";
import { logbookHandlers } from "./logbook.ts";
import { mapHandlers } from "./maps.ts";
import { permitHandlers } from "./permit.ts";
import { planHandlers } from "./plans.ts";
import { programmeHandlers } from "./programme.ts";
import { pyroHandlers } from "./pyro.ts";
import { readinessHandlers } from "./readiness.ts";
import { reviewHandlers } from "./review.ts";
import { rigHandlers } from "./rig.ts";
import { safetyHandlers } from "./safety.ts";
import { settingsHandlers } from "./settings.ts";
import { showHandlers } from "./shows.ts";
import { simulatorHandlers } from "./simulator.ts";
import { siteHandlers } from "./sites.ts";
import { stationHandlers } from "./stations.ts";
import { statusHandlers } from "./status.ts";
import { trackHandlers } from "./tracks.ts";
import { transportHandlers } from "./transport.ts";
import { venueHandlers } from "./venue.ts";
import { versionHandlers } from "./versions.ts";

/** Each file here handles the file of the same name in `lib/contract/endpoints`. */
export function allHandlers(context: ServiceContext, access: AccessControl, osc: OscPort): Handlers<Endpoints> {
  const { bus, peers } = context;
  return {
    ...accessHandlers(bus, access),
    ...anchorHandlers(bus),
    ...attachedLogHandlers(bus),
    ...bindingHandlers(bus, access),
    ...checkHandlers(bus),
    ...droneHandlers(bus),
    ...logbookHandlers(bus),
    ...permitHandlers(bus),
    ...mapHandlers(bus),
    ...planHandlers(bus),
    ...programmeHandlers(bus),
    ...readinessHandlers(bus),
    ...reviewHandlers(bus),
    ...safetyHandlers(bus),
    ...settingsHandlers(bus, peers, osc),
    ...showHandlers(bus),
    ...simulatorHandlers(bus, access),
    ...siteHandlers(bus),
    ...stationHandlers(bus),
    ...statusHandlers(context),
    ...trackHandlers(bus),
    ...transportHandlers(bus),
    ...versionHandlers(bus),
    ...pyroHandlers(bus),
    ...dmxTakeHandlers(bus),
    ...cameraHandlers(bus),
    ...venueHandlers(bus),
    ...rigHandlers(bus),
    ...demoHandlers(bus),
  };
}
