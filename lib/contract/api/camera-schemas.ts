// A show's camera track. Places are in the show's own frame, so they move with its placement.
import { z } from "zod";
import { CAMERA_LIMITS, TRANSITIONS } from "../limits/camera-limits.ts";
import { refusedAs } from "../messages/validation.ts";
import { coordinateCm, droneId, idRanges, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { name, showTimeS } from "./show-schemas.ts";
import { DIRECTOR_SHOTS } from "./view-schemas.ts";

const placeCm = z.strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm }, { error: "Give x, y and z" });
const fovDeg = numberFrom(CAMERA_LIMITS.fovDeg.min, CAMERA_LIMITS.fovDeg.max).describe(
  "From the picture's top to its bottom",
);
const mountM = numberFrom(-100, 100);

function listOf<Item extends z.ZodType>(item: Item, most: number): z.ZodArray<Item> {
  return z.array(item, { error: "Give a list" }).max(most, `Give at most ${most}`);
}

const byTime = <Item extends { timeS: number }>(items: Item[]): Item[] => items.toSorted((a, b) => a.timeS - b.timeS);

/** Refuses the second of two items that agree in a field. */
function distinct<Field extends string>(field: Field, message: string) {
  return (items: Record<Field, unknown>[], context: z.RefinementCtx): void => {
    const seen = new Set();
    const index = items.findIndex((item) => seen.size === seen.add(item[field]).size);
    if (index >= 0) context.addIssue({ code: "custom", path: [index, field], message, params: { code: "timeTaken" } });
  };
}

const cameraKey = z
  .strictObject({
    timeS: showTimeS.default(0),
    positionCm: placeCm,
    targetCm: placeCm.describe("What it is aimed at"),
    fovDeg: fovDeg.default(45),
    rollDeg: numberFrom(-360, 360)
      .default(0)
      .describe(
        "Clockwise, as seen from behind. Straight up or down, it is as if the camera had tilted there from facing along x",
      ),
  })
  .refine(({ positionCm: from, targetCm: to }) => from.x !== to.x || from.y !== to.y || from.z !== to.z, {
    path: ["targetCm"],
    ...refusedAs("aimedAtItself", "Give a place other than positionCm"),
  });
export type CameraKey = z.infer<typeof cameraKey>;

const common = {
  id: name.optional().describe("What cuts call it; its name by default"),
  name: name.optional(),
  isFromFile: onOrOff.optional().describe("The next version's file replaces it. Changing it clears this"),
};
const keyed = z.strictObject({
  ...common,
  kind: z.literal("keyed").default("keyed"),
  keys: listOf(cameraKey, CAMERA_LIMITS.keys)
    .min(1, "Give at least one key")
    .superRefine(distinct("timeS", "Give each key its own time"))
    .overwrite(byTime),
  isDefault: onOrOff.optional().describe("The camera that its file opens on"),
});
const directed = z.strictObject({
  ...common,
  kind: z.literal("director"),
  shot: oneOf(DIRECTOR_SHOTS).optional().describe("Without it, the rules choose"),
  subject: idRanges
    .refine((text) => /\p{Nd}/u.test(text), refusedAs("notIdRanges", "Give ids like 1,5-9, or leave it out"))
    .optional()
    .describe("Ids like 1,5-9; the whole show by default"),
});
const mounted = z.strictObject({
  ...common,
  kind: z.literal("drone"),
  droneId,
  forwardM: mountM.default(0.6),
  rightM: mountM.default(0),
  upM: mountM.default(0),
  panDeg: numberFrom(-180, 180).default(0),
  tiltDeg: numberFrom(-90, 90).default(-15),
  fovDeg: fovDeg.default(70),
});
const givenCamera = z.discriminatedUnion("kind", [keyed, directed, mounted], {
  error: "Give a camera whose kind is keyed, director or drone",
});
const named = { id: name, name };
const showCamera = z.discriminatedUnion("kind", [keyed.extend(named), directed.extend(named), mounted.extend(named)]);
export type ShowCamera = z.infer<typeof showCamera>;

const cut = z.strictObject({
  timeS: showTimeS.default(0),
  cameraId: name.describe("A camera's id"),
  transition: oneOf(TRANSITIONS).default("cut").describe("A blend moves to the camera; a fade goes through black"),
  durationS: numberFrom(0, CAMERA_LIMITS.transitionS)
    .default(1)
    .describe("Of a blend or a fade, which begins at timeS"),
});
export type Cut = z.infer<typeof cut>;

/** As it is answered. */
export const shownCameraTrack = z.object({ cameras: z.array(showCamera), cuts: z.array(cut) });
export type CameraTrack = z.infer<typeof shownCameraTrack>;

const givenTrack = z.strictObject(
  {
    cameras: listOf(givenCamera, CAMERA_LIMITS.cameras),
    cuts: listOf(cut, CAMERA_LIMITS.cuts).superRefine(distinct("timeS", "Give each cut its own time")).default([]),
  },
  { error: "Give an object with cameras and cuts" },
);

/** As it is given and stored. Every camera comes out with an id and a name. */
export const cameraTrack = givenTrack.transform((given, context): CameraTrack => {
  const refuse = (path: PropertyKey[], { error, params }: ReturnType<typeof refusedAs>): void =>
    context.addIssue({ code: "custom", path, message: error, params });
  const ids = new Set<string>();
  const cameras = given.cameras.map((camera, index) => {
    const id = camera.id ?? camera.name ?? `${index + 1}`;
    if (ids.has(id)) refuse(["cameras", index, "id"], refusedAs("cameraIdTaken", "Give each camera its own id"));
    ids.add(id);
    return { ...camera, id, name: camera.name ?? id };
  });
  const stray = given.cuts.findIndex(({ cameraId }) => !ids.has(cameraId));
  if (stray >= 0) refuse(["cuts", stray, "cameraId"], refusedAs("notCameraId", "Give the id of one of the cameras"));
  return { cameras, cuts: byTime(given.cuts) };
});
