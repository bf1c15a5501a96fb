import * as z from "zod/mini";
import { COLOR_SCHEMES } from "#contract/api/view-schemas.ts";
import { QUALITY_CHOICES } from "#contract/limits/picture.ts";

/** `model` is the venue's. */
export const SWARM_SHAPES = ["points", "drone", "model"] as const;

export type Scheme = (typeof COLOR_SCHEMES)[number];

export interface Range {
  min: number;
  max: number;
  step: number;
}

export const RANGES = {
  droneScale: { min: 5, max: 500, step: 5 },
  smoothing: { min: 0, max: 1, step: 0.05 },
  hideAfterS: { min: 1, max: 60, step: 1 },
} satisfies Record<string, Range>;

/** What one station chooses for itself, with the defaults. */
export const stationSettings = z.object({
  /** A drone's drawn diameter, in centimetres. */
  droneScale: z._default(within(RANGES.droneScale), 50),
  swarmShape: z._default(z.enum(SWARM_SHAPES), "points"),
  quality: z._default(z.enum(QUALITY_CHOICES), "auto"),
  /** Null follows the system's. */
  smoothing: z._default(z.nullable(within(RANGES.smoothing)), null),
  /** Null follows the system's heartbeat time-out. */
  hideAfterS: z._default(z.nullable(within(RANGES.hideAfterS)), null),
  showUnlit: z._default(z.boolean(), true),
  showLost: z._default(z.boolean(), true),
  playMusic: z._default(z.boolean(), false),
  soundAlarms: z._default(z.boolean(), false),
  showGhosts: z._default(z.boolean(), true),
  showPyro: z._default(z.boolean(), true),
  showFences: z._default(z.boolean(), true),
  showRig: z._default(z.boolean(), true),
  showRigSet: z._default(z.boolean(), true),
  colorBy: z._default(z.enum(COLOR_SCHEMES), "led"),
  language: z._default(z.enum(["en", "zh"]), () => (/^zh\b/i.test(navigator.language) ? "zh" : "en")),
});
export type Settings = z.infer<typeof stationSettings>;

export function defaultSettings(): Settings {
  return stationSettings.parse({});
}

export function droneRadiusM({ droneScale }: Settings): number {
  return droneScale / 100 / 2;
}

function within({ min, max }: Range): z.ZodMiniNumber<number> {
  return z.number().check(z.gte(min), z.lte(max));
}
