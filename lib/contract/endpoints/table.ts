import { accessEndpoints } from "./access.ts";
import { anchorEndpoints } from "./anchor.ts";
import { attachedLogEndpoints } from "./attached-logs.ts";
import { bindingEndpoints } from "./bindings.ts";
import { cameraEndpoints } from "./cameras.ts";
import { checkEndpoints } from "./checks.ts";
import type { Endpoint } from "./define-endpoints.ts";
import { demoEndpoints } from "./demo.ts";
import { dmxTakeEndpoints } from "./dmx-take.ts";
import { droneEndpoints } from "./drones.ts";
import { logbookEndpoints } from "./logbook.ts";
import { mapEndpoints } from "./maps.ts";
import { permitEndpoints } from "./permit.ts";
import { planEndpoints } from "./plans.ts";
import { programmeEndpoints } from "./programme.ts";
import { pyroEndpoints } from "./pyro.ts";
import { readinessEndpoints } from "./readiness.ts";
import { reviewEndpoints } from "./review.ts";
import { rigEndpoints } from "./rig.ts";
import { safetyEndpoints } from "./safety.ts";
import { settingsEndpoints } from "./settings.ts";
import { showEndpoints } from "./shows.ts";
import { simulatorEndpoints } from "./simulator.ts";
import { siteEndpoints } from "./sites.ts";
import { stationEndpoints } from "./stations.ts";
import { statusEndpoints } from "./status.ts";
import { trackEndpoints } from "./tracks.ts";
import { transportEndpoints } from "./transport.ts";
import { venueEndpoints } from "./venue.ts";
import { versionEndpoints } from "./versions.ts";

/**
 * Every route below `/api/v1`. The gateway's routes and access checks, OpenAPI, the client, the console's permissions,
 * the audit log's sentences and the manual's route tables all come from it.
 */
export const ENDPOINTS: Endpoints = {
  ...droneEndpoints,
  ...statusEndpoints,
  ...anchorEndpoints,
  ...settingsEndpoints,
  ...showEndpoints,
  ...reviewEndpoints,
  ...attachedLogEndpoints,
  ...logbookEndpoints,
  ...trackEndpoints,
  ...versionEndpoints,
  ...pyroEndpoints,
  ...cameraEndpoints,
  ...dmxTakeEndpoints,
  ...transportEndpoints,
  ...checkEndpoints,
  ...permitEndpoints,
  ...safetyEndpoints,
  ...planEndpoints,
  ...readinessEndpoints,
  ...simulatorEndpoints,
  ...bindingEndpoints,
  ...stationEndpoints,
  ...programmeEndpoints,
  ...siteEndpoints,
  ...venueEndpoints,
  ...mapEndpoints,
  ...rigEndpoints,
  ...demoEndpoints,
  ...accessEndpoints,
};

// Written out, so that the published declarations refer to each table and do not repeat it.
export type Endpoints = typeof droneEndpoints &
  typeof statusEndpoints &
  typeof anchorEndpoints &
  typeof settingsEndpoints &
  typeof showEndpoints &
  typeof reviewEndpoints &
  typeof attachedLogEndpoints &
  typeof logbookEndpoints &
  typeof trackEndpoints &
  typeof versionEndpoints &
  typeof pyroEndpoints &
  typeof cameraEndpoints &
  typeof dmxTakeEndpoints &
  typeof transportEndpoints &
  typeof checkEndpoints &
  typeof permitEndpoints &
  typeof safetyEndpoints &
  typeof planEndpoints &
  typeof readinessEndpoints &
  typeof simulatorEndpoints &
  typeof bindingEndpoints &
  typeof stationEndpoints &
  typeof programmeEndpoints &
  typeof siteEndpoints &
  typeof venueEndpoints &
  typeof mapEndpoints &
  typeof rigEndpoints &
  typeof demoEndpoints &
  typeof accessEndpoints;

export type EndpointName = keyof Endpoints;

export const ENDPOINT_LIST = Object.entries(ENDPOINTS) as Array<[EndpointName, Endpoint]>;
