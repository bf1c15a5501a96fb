import { camera } from "./camera/feature.tsx";
import { fleet } from "./fleet/feature.tsx";
import { inspector } from "./inspector/feature.tsx";
import { scenery } from "./scenery/feature.tsx";
import { settings } from "./settings/feature.tsx";
import type { Feature } from "./shell/feature.ts";
import { shell } from "./shell/help.tsx";
import { status } from "./status/feature.tsx";
import { swarm } from "./swarm/feature.ts";

/** Everything in the console. Layers are drawn, and buttons and keys listed, in this order. */
export const FEATURES: Feature[] = [scenery, swarm, camera, fleet, status, inspector, settings, shell];
