import { alarms } from "./alarms/feature.tsx";
import { anchor } from "./anchor/feature.tsx";
import { camera } from "./camera/feature.tsx";
import { capture } from "./capture/feature.tsx";
import { cinema } from "./cinema/feature.tsx";
import { coloring } from "./coloring/feature.tsx";
import { compare } from "./compare/feature.tsx";
import { editor } from "./editor/feature.tsx";
import { fleet } from "./fleet/feature.tsx";
import { importing } from "./import/feature.tsx";
import { inspector } from "./inspector/feature.tsx";
import { kiosk } from "./kiosk/feature.tsx";
import { library } from "./library/feature.tsx";
import { network } from "./network/feature.tsx";
import { ownership } from "./ownership/feature.tsx";
import { people } from "./people/feature.tsx";
import { recording } from "./recording/feature.tsx";
import { rehearsal } from "./rehearsal/feature.tsx";
import { rollCall } from "./roll-call/feature.tsx";
import { routes } from "./routes/feature.tsx";
import { safety } from "./safety/feature.tsx";
import { scenery } from "./scenery/feature.tsx";
import { settings } from "./settings/feature.tsx";
import type { Feature } from "./shell/feature.ts";
import { shell } from "./shell/help.tsx";
import { stations } from "./stations/feature.tsx";
import { status } from "./status/feature.tsx";
import { swarm } from "./swarm/feature.ts";
import { swarmMesh } from "./swarm-mesh/feature.tsx";
import { system } from "./system/feature.tsx";
import { tiles } from "./tiles/feature.tsx";
import { timeline } from "./timeline/feature.ts";
import { tracked } from "./tracked/feature.tsx";
import { trails } from "./trails/feature.ts";
import { venue } from "./venue/feature.tsx";

/** Everything in the console. Layers are drawn, and buttons and keys listed, in this order. */
export const FEATURES: Feature[] = [
  scenery,
  venue,
  tiles,
  trails,
  compare,
  swarm,
  swarmMesh,
  tracked,
  alarms,
  camera,
  cinema,
  coloring,
  fleet,
  rollCall,
  library,
  importing,
  routes,
  timeline,
  editor,
  recording,
  status,
  inspector,
  safety,
  rehearsal,
  ownership,
  network,
  anchor,
  capture,
  people,
  stations,
  kiosk,
  system,
  settings,
  shell,
];
