import { z } from "zod";
import { DEMO_LIMITS } from "../limits/demo-limits.ts";
import { integerFrom } from "./field-schemas.ts";
import { name } from "./show-schemas.ts";

const drones = integerFrom(1, DEMO_LIMITS.storedDrones).default(DEMO_LIMITS.storedDrones);

export const demoShowRequest = z.strictObject({ drones, name: name.default("Demo") });
export const demoRigRequest = z.strictObject({ drones: drones.describe("It stands clear of a demo of this size") });
