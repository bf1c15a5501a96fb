// A view: what a station looks at. Links, pushes and followed cameras all carry one.
// The page checks views too, so this uses zod's small build.
import * as z from "zod/mini";
import { MAX_DRONES } from "../columns/columns.ts";

export const VIEW_NAMES = ["overview", "top", "front", "side", "audience"] as const;
export const COLOR_SCHEMES = ["led", "battery", "fix", "age", "deviation"] as const;

function numberFrom(min: number, max: number): z.ZodMiniNumber<number> {
  const error = `Give a number from ${min} to ${max}`;
  return z.number({ error }).check(z.gte(min, { error }), z.lte(max, { error }));
}

const coordinateCm = numberFrom(-(2 ** 31), 2 ** 31);
/** Where the camera faces: clockwise from north, and up from level. */
const direction = { headingDeg: numberFrom(-360, 360), pitchDeg: numberFrom(-90, 90) };
const pose = {
  targetCm: z.strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm }),
  distanceCm: numberFrom(100, 5_000_000),
};
const idError = { error: `Give a drone's id from 0 to ${MAX_DRONES - 1}, or null` };

/** To add a part, give it a line here, and its feature a `view` that reads and shows it. */
const PARTS = {
  camera: z.union([z.enum(VIEW_NAMES), z.strictObject(direction), z.strictObject({ ...direction, ...pose })], {
    error: `Give one of ${VIEW_NAMES.join(", ")}; or headingDeg and pitchDeg, alone or with targetCm and distanceCm`,
  }),
  colorBy: z.enum(COLOR_SCHEMES, { error: `Give one of ${COLOR_SCHEMES.join(", ")}` }),
  selectedId: z.nullable(z.int(idError).check(z.gte(0, idError), z.lt(MAX_DRONES, idError))),
};

export const view = z.partial(z.strictObject(PARTS, { error: 'Give an object, like {"camera": "top"}' }));
/** A part that is left out stays as the station has it. */
export type View = z.infer<typeof view>;

/** The parts that steer the camera, and so go to a station's followers. */
const FOLLOWED_PARTS: readonly string[] = ["camera"] satisfies (keyof View)[];

export function followedPartsOf(whole: View): View {
  return Object.fromEntries(Object.entries(whole).filter(([name]) => FOLLOWED_PARTS.includes(name)));
}

const tolerantView = z.partial(z.object(PARTS));

/** Undefined if the text is no view. Parts that only a newer version knows are left out. */
export function viewFromJson(json: string): View | undefined {
  try {
    return tolerantView.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}
