// The JSON of a show's tracks, sections and keys.

import { z } from "zod";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { sizeText } from "../limits/import-limits.ts";
import { CURVES, INTERPOLATIONS, SHOW_LIMITS } from "../limits/show-limits.ts";
import { requestSizeMessages } from "../messages/request-size.ts";
import { droneIdText, integerText } from "./field-schemas.ts";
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
  audioData: z.array(z.string()).optional().describe("The audio's file in pieces, each in Base64"),
});
export type ShowDocument = z.infer<typeof showDocument>;

export const trackList = z.object({
  revision: z.int(),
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

export const trackParams = { track: integerText(0, 2 ** 31).describe("Its place in the show, from 0") };
export const sectionParams = { ...trackParams, droneId: droneIdText };
