import { audience } from "./audience.ts";
import { cockpit } from "./cockpit.ts";
import { follow } from "./follow.ts";
import { orbit } from "./orbit.ts";
import { overhead } from "./overhead.ts";
import { targetLock } from "./target-lock.ts";
import { wing } from "./wing.ts";

export const SHOTS = { cockpit, follow, overhead, targetLock, wing, audience, orbit };

export type ShotName = keyof typeof SHOTS;
