import { kiosk } from "#features/admin/kiosk/feature.tsx";
import { network } from "#features/admin/network/feature.tsx";
import { people } from "#features/admin/people/feature.tsx";
import { settings } from "#features/admin/settings/feature.tsx";
import { showControl } from "#features/admin/show-control/feature.tsx";
import { stations } from "#features/admin/stations/feature.tsx";
import { system } from "#features/admin/system/feature.tsx";
import { capture } from "#features/cameras/capture/feature.tsx";
import { liveDirector } from "#features/cameras/live-director/feature.tsx";
import { outputs } from "#features/cameras/outputs/feature.ts";
import { cameraTrack } from "#features/cameras/track/feature.tsx";
import { tracked } from "#features/cameras/tracked/feature.tsx";
import { viewBar } from "#features/cameras/view-bar/feature.tsx";
import { bindings } from "#features/fleet/bindings/feature.tsx";
import { clock } from "#features/fleet/clock/feature.tsx";
import { coloring } from "#features/fleet/coloring/feature.tsx";
import { glance } from "#features/fleet/glance/feature.tsx";
import { highlight } from "#features/fleet/highlight/feature.tsx";
import { inspector } from "#features/fleet/inspector/feature.tsx";
import { rollCall } from "#features/fleet/roll-call/feature.tsx";
import { swarm } from "#features/fleet/swarm/feature.ts";
import { fleet } from "#features/fleet/table/feature.tsx";
import { trails } from "#features/fleet/trails/feature.ts";
import { logbook } from "#features/review/logbook/feature.ts";
import { reviewPlayer } from "#features/review/player/feature.tsx";
import { alarms } from "#features/safety/alarms/feature.tsx";
import { compare } from "#features/safety/compare/feature.tsx";
import { safety } from "#features/safety/panel/feature.tsx";
import { problems } from "#features/safety/problems/feature.tsx";
import { readiness } from "#features/safety/readiness/feature.ts";
import { rehearsal } from "#features/safety/rehearsal/feature.tsx";
import { demo } from "#features/shows/demo/feature.ts";
import { dmxTake } from "#features/shows/dmx-take/feature.tsx";
import { editor } from "#features/shows/editor/feature.tsx";
import { flightPaths } from "#features/shows/flight-paths/feature.tsx";
import { importing } from "#features/shows/import/feature.tsx";
import { library } from "#features/shows/library/feature.tsx";
import { music } from "#features/shows/music/feature.tsx";
import { pyro } from "#features/shows/pyro/feature.tsx";
import { recording } from "#features/shows/recording/feature.tsx";
import { sparks } from "#features/shows/sparks/feature.tsx";
import { timeline } from "#features/shows/timeline/feature.ts";
import { anchor } from "#features/site/anchor/feature.tsx";
import { bearings } from "#features/site/bearings/feature.tsx";
import { lighting } from "#features/site/lighting/feature.ts";
import { permit } from "#features/site/permit/feature.tsx";
import { placement } from "#features/site/placement/feature.tsx";
import { planView } from "#features/site/plan/feature.tsx";
import { rigPanel } from "#features/site/rig/feature.tsx";
import { scenery } from "#features/site/scenery/feature.tsx";
import { sites } from "#features/site/sites/feature.tsx";
import type { Feature } from "#scene/feature.ts";
import { workspaces } from "./console/feature.ts";
import { palette } from "./palette/feature.tsx";

/** Everything in the console. Layers are drawn, slots filled, and keys listed, in this order. */
export const FEATURES: Feature[] = [
  bearings,
  scenery,
  lighting,
  demo,
  trails,
  compare,
  sparks,
  swarm,

  tracked,
  alarms,
  highlight,
  viewBar,
  planView,
  liveDirector,
  cameraTrack,
  coloring,
  readiness,
  clock,
  glance,
  fleet,
  rollCall,
  library,
  importing,
  flightPaths,
  timeline,
  editor,
  recording,
  problems,
  inspector,
  logbook,
  safety,
  rehearsal,
  bindings,
  network,
  sites,
  anchor,
  placement,
  rigPanel,
  permit,
  outputs,
  capture,
  dmxTake,
  showControl,
  music,
  pyro,
  people,
  stations,
  kiosk,
  system,
  settings,
  palette,
  workspaces,
  reviewPlayer,
];
