import type { Feature } from "../shell/feature.ts";

export const rehearsal: Feature = {};
