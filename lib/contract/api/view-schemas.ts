// A view: what a station looks at. Links, pushes and followed cameras all carry one.
// The page checks views too, so this uses zod's small build.
import * as z from "zod/mini";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";

export const VIEW_NAMES = ["overview", "top", "front", "side", "audience"] as const;
export const COLOR_SCHEMES = ["led", "battery", "fix", "health", "age", "deviation"] as const;
export const DIRECTOR_MODES = ["manual", "suggest", "automatic"] as const;
export const DIRECTOR_SHOTS = ["cockpit", "follow", "overhead", "targetLock", "wing", "audience", "orbit"] as const;
/** A followed camera must fit one station message. */
export const MAX_SUBJECT_LENGTH = 1000;

function numberFrom(min: number, max: number): z.ZodMiniNumber<number> {
  const error = `Give a number from ${min} to ${max}`;
  return z.number({ error }).check(z.gte(min, { error }), z.lte(max, { error }));
}

const coordinateCm = numberFrom(-(2 ** 31), 2 ** 31);
/** Where the camera faces: clockwise from north, and up from level. */
const direction = { headingDeg: numberFrom(-360, 360), pitchDeg: numberFrom(-90, 90) };
const placeCm = z.strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm });
const pose = {
  targetCm: placeCm,
  distanceCm: numberFrom(100, 5_000_000),
};
const idError = { error: `Give a drone's id from 0 to ${MAX_DRONES - 1}, or null` };
const droneId = z.int(idError).check(z.gte(0, idError), z.lt(MAX_DRONES, idError));
const subjectError = { error: 'Give "swarm", or ids like "1,5-9"' };

/** Each shot brings its own look and field of view. */
const director = z.strictObject({
  mode: z.enum(DIRECTOR_MODES, { error: `Give one of ${DIRECTOR_MODES.join(", ")}` }),
  shot: z.optional(z.enum(DIRECTOR_SHOTS, { error: `Give one of ${DIRECTOR_SHOTS.join(", ")}` })),
  subject: z.optional(
    z.string(subjectError).check(
      z.maxLength(MAX_SUBJECT_LENGTH, subjectError),
      z.refine((text) => text === "swarm" || isIdList(text), subjectError),
    ),
  ),
  target: z.optional(
    z.union(
      [z.strictObject({ id: droneId }), z.strictObject({ point: z.string() }), z.strictObject({ positionCm: placeCm })],
      { error: "Give a drone's id, the name of a point of interest as point, or positionCm" },
    ),
  ),
  seat: z.optional(z.string()),
  /** The page checks them, and says what is wrong. */
  rules: z.optional(z.unknown()),
});
export type DirectorPart = z.infer<typeof director>;

function isIdList(text: string): boolean {
  try {
    return parseIdRanges(text).length > 0;
  } catch {
    return false;
  }
}

/** To add a part, give it a line here, and its feature a `view` that reads and shows it. */
const PARTS = {
  camera: z.union([z.enum(VIEW_NAMES), z.strictObject(direction), z.strictObject({ ...direction, ...pose })], {
    error: `Give one of ${VIEW_NAMES.join(", ")}; or headingDeg and pitchDeg, alone or with targetCm and distanceCm`,
  }),
  colorBy: z.enum(COLOR_SCHEMES, { error: `Give one of ${COLOR_SCHEMES.join(", ")}` }),
  selectedId: z.nullable(droneId),
  /** A camera without it turns the director off. */
  director,
  /** The show's camera track, or one of its cameras. While that has no picture, `camera` or `director` stands in. */
  track: z.union([z.literal(true), z.string().check(z.minLength(1), z.maxLength(SHOW_LIMITS.nameLength))], {
    error: "Give true, or the id of one of the show's cameras",
  }),
};

export const view = z.partial(z.strictObject(PARTS, { error: 'Give an object, like {"camera": "top"}' }));
/** A part that is left out stays as the station has it. */
export type View = z.infer<typeof view>;

/** Only the parts that steer the camera. */
export const cameraView = z
  .partial(
    z.strictObject(
      { camera: PARTS.camera, director, track: PARTS.track },
      { error: 'Give an object, like {"camera": "audience"}' },
    ),
  )
  .check(
    z.refine((parts) => !!(parts.camera ?? parts.director ?? parts.track), { error: "Give camera, director or track" }),
  );
export type CameraView = z.infer<typeof cameraView>;

/** The parts that steer the camera, and so go to a station's followers. They take its cuts, and make none of their own. */
export function followedPartsOf({ camera, director, track }: View): View {
  if (track) return { track };
  if (!director) return camera ? { camera } : {};
  const { rules: _, ...setup } = director;
  return { ...(camera && { camera }), director: { ...setup, mode: "manual" } };
}

const tolerantView = z.partial(z.object(PARTS));

/** Undefined if it is no view. Parts that only a newer version knows are left out. */
export function readView(value: unknown): View | undefined {
  return tolerantView.safeParse(value).data;
}

/** The same for the text in a link. */
export function viewFromJson(json: string): View | undefined {
  try {
    return readView(JSON.parse(json));
  } catch {
    return undefined;
  }
}
