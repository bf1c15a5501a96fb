// The JSON of a show's tracks, sections and keys.

import { z } from "zod";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { sizeText } from "../limits/import-limits.ts";
import { CURVES, INTERPOLATIONS, KEY_SCALES, SHOW_LIMITS } from "../limits/show-limits.ts";
import { requestSizeMessages } from "../messages/request-size.ts";
import { droneIdText, idRanges, integerFrom, integerText, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { showExtras } from "./import-schemas.ts";

export const key = z.object({
  timeS: z.number(),
  value: z.number(),
  interpolation: z.enum(INTERPOLATIONS).optional().describe("Of the segment that leaves it; linear unless given"),
  inSlope: z.number().optional().describe("In the curve's unit a second; automatic unless given"),
  outSlope: z.number().optional(),
});
export type Key = z.infer<typeof key>;

export const section = z.object({
  droneId: z.int(),
  isRecording: z.boolean().optional(),
  curves: z.partialRecord(z.enum(CURVES), z.array(key)).optional(),
});
export type SectionDocument = z.infer<typeof section>;

export const showDocument = z.object({
  name: z.string(),
  cues: z.array(z.object({ timeS: z.number(), name: z.string() })).optional(),
  ...showExtras.shape,
  tracks: z.array(z.object({ name: z.string().optional(), sections: z.array(section) })),
  dmxTakeData: z.array(z.string()).optional().describe("The DMX take's file in pieces, each in Base64"),
  audioData: z.array(z.string()).optional().describe("The audio's file in pieces, each in Base64"),
});
export type ShowDocument = z.infer<typeof showDocument>;

export const trackList = z.object({
  revision: z.int(),
  editedRevision: z.int().optional().describe("The last revision that edited its tracks or keys, if any did"),
  idShift: z.int().optional().describe("All that changes of firstId have added to its drones' ids; 0 if absent"),
  tracks: z.array(z.object({ name: z.string(), droneIds: z.array(z.int()).describe("A section each, in order") })),
});
export type TrackList = z.infer<typeof trackList>;

export const sectionRows = z.object({
  revision: z.int(),
  total: z.int(),
  sections: z.array(
    z.object({
      droneId: z.int(),
      isRecording: z.boolean(),
      keyCount: z.int(),
      keyTimesS: z.array(z.number()).describe("Ascending, over all curves; thinned to 128, keeping the first and last"),
    }),
  ),
});
export type SectionRows = z.infer<typeof sectionRows>;

export const revisedSection = section.required().extend({ revision: z.int() });
export type RevisedSection = z.infer<typeof revisedSection>;

/** The largest bodies. An edit is parsed whole, and a show as it arrives. */
export const BODY_LIMITS = { show: 2 * 1024 ** 3, edit: 256 * 1024 ** 2 } as const;

export function tooLarge(kind: keyof typeof BODY_LIMITS): CodedMessage {
  return kind === "show"
    ? requestSizeMessages.showBodyTooLarge({ limit: sizeText(BODY_LIMITS.show) })
    : requestSizeMessages.editBodyTooLarge({ limit: sizeText(BODY_LIMITS.edit) });
}

const nameError = `Give a text of at most ${SHOW_LIMITS.nameLength} characters`;
const trackName = z.string({ error: nameError }).max(SHOW_LIMITS.nameLength, nameError);

export const newTrack = z.strictObject({
  name: trackName.optional(),
  index: z.int({ error: "Give a whole number from 0" }).min(0).optional().describe("Its place; last unless given"),
  sections: z.array(section).optional(),
});
export const trackChange = z.strictObject({ name: trackName });
export const sectionChange = z.strictObject({
  isRecording: section.shape.isRecording,
  curves: section.shape.curves.describe("Each curve that is given is replaced whole; an empty list removes it"),
});

const keyTimeS = numberFrom(0, SHOW_LIMITS.durationS);
const anyValue = numberFrom(-1e8, 1e8);

const keyOperation = z.strictObject({
  moveS: numberFrom(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS).optional().describe("Added to times, after scaling"),
  moveValue: anyValue.optional().describe("Added to values, after scaling; in the curves' unit"),
  scaleTime: numberFrom(KEY_SCALES.time.least, KEY_SCALES.time.most).optional(),
  scaleValue: numberFrom(KEY_SCALES.value.least, KEY_SCALES.value.most).optional(),
  aboutS: keyTimeS.optional().describe("The time that scaling leaves in place; startS unless given"),
  aboutValue: anyValue.optional().describe("The value that scaling leaves in place; 0 unless given"),
  blendS: keyTimeS.optional().describe("A change of value fades out over the keys this far outside the range"),
  interpolation: oneOf(INTERPOLATIONS).optional(),
  slopes: oneOf(["flat", "automatic"]).optional(),
  delete: onOrOff.optional(),
});
export type KeyOperation = z.infer<typeof keyOperation>;

export const keyEdit = z.strictObject({
  ids: idRanges.optional().describe("Ids and ranges, like 1,5-9; every drone unless given"),
  track: integerFrom(0, 2 ** 31)
    .optional()
    .describe("Every track unless given"),
  curves: z.array(oneOf(CURVES), { error: "Give a list" }).optional().describe("All ten unless given"),
  startS: keyTimeS.optional().describe("0 unless given"),
  endS: keyTimeS.optional().describe("Included; the end unless given"),
  ...keyOperation.shape,
});
export type KeyEdit = z.infer<typeof keyEdit>;

export const keyEditUndo = z.strictObject({
  revision: integerFrom(1, 2 ** 32).describe("As the edit, or the undo to take back, answered it"),
  overwrite: onOrOff.optional().describe("Also where the same keys have been changed since"),
});

export const keyEditResult = z.object({
  revision: z.int(),
  keyCount: z.int().describe("Keys that changed, with those beside the range whose value or slope followed"),
  droneCount: z.int(),
});
export type KeyEditResult = z.infer<typeof keyEditResult>;

export const trackParams = { track: integerText(0, 2 ** 31).describe("Its place in the show, from 0") };
export const sectionParams = { ...trackParams, droneId: droneIdText };
