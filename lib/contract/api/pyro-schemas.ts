// A show's pyrotechnic effects. They are only drawn: nothing here reaches an aircraft or a firing system.

import { z } from "zod";
import { PYRO_LIMITS } from "../limits/pyro-limits.ts";
import { coordinateCm, droneId, idRanges, integerFrom, integerText, numberFrom } from "./field-schemas.ts";
import { showTimeS } from "./show-schemas.ts";

const { effects: MOST_EFFECTS, descriptionLength } = PYRO_LIMITS;
const textError = `Give a text of at most ${descriptionLength} characters`;
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item, { error: "Give a list" }).max(MOST_EFFECTS, `Give at most ${MOST_EFFECTS}`);
const effectId = integerFrom(1, 2 ** 40);

/** Null is what nobody said. */
const effectFields = z.strictObject({
  droneId: droneId.nullable().describe("Null on the ground"),
  positionCm: z
    .strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm })
    .nullable()
    .describe("Of an effect on the ground, in the show's own frame; null on a drone"),
  timeS: showTimeS.describe("When it shows"),
  durationS: numberFrom(0, PYRO_LIMITS.durationS).nullable(),
  description: z.string({ error: textError }).max(descriptionLength, textError).nullable().describe("Free text or VDL"),
  yawDeg: numberFrom(-360, 360).nullable().describe("Clockwise from the drone's front, or from the show's north"),
  pitchDeg: numberFrom(-90, 90).nullable().describe("90 is up. Null is drawn down from a drone, up from the ground"),
  prefireS: numberFrom(0, PYRO_LIMITS.prefireS).nullable().describe("From its ignition to `timeS`"),
  channel: integerFrom(1, PYRO_LIMITS.channel).nullable().describe("Counted from 1"),
});
export type EffectFields = z.infer<typeof effectFields>;

export const pyroEffect = effectFields.extend({
  id: effectId,
  isFromFile: z.boolean().describe("It belongs to the loaded version, and a new version replaces it"),
});
export type PyroEffect = z.infer<typeof pyroEffect>;

const storedEffect = pyroEffect.extend({
  deletedWith: z.string().max(100).optional().describe("The fingerprint of its drone's keys, while that is deleted"),
});
export type StoredEffect = z.infer<typeof storedEffect>;

/** `lastId` is the highest id that an effect has had, so that none is used twice. */
export const storedPyro = z.object({ effects: listOf(storedEffect), lastId: z.int().min(0) });
export type StoredPyro = z.infer<typeof storedPyro>;

export const showPyro = z.object({
  revision: z.int().describe("Of the effects, and their ETag; 0 if there never were any"),
  effects: z.array(pyroEffect).describe("By time"),
});
export type ShowPyro = z.infer<typeof showPyro>;

export const effectChange = effectFields.partial();
export const newEffects = effectChange.extend({
  timeS: effectFields.shape.timeS,
  ids: idRanges.optional().describe("In place of `droneId`: one effect on each of these drones, like 1,5-9"),
});
export type NewEffects = z.infer<typeof newEffects>;

export const pyroEdit = z.strictObject({
  put: listOf(pyroEffect).optional().describe("Whole effects, each in place of any that has its id"),
  remove: listOf(effectId).optional(),
});
export type PyroEdit = z.infer<typeof pyroEdit>;

export const pyroEditResult = z.object({
  revision: z.int(),
  effectIds: z.array(z.int()).describe("Those that were added or changed"),
  undo: pyroEdit.describe("The edit that takes this one back"),
});
export type PyroEditResult = z.infer<typeof pyroEditResult>;

export const effectParams = { effectId: integerText(1, 2 ** 40) };
