// The JSON of shows, recordings and the transport.

import { z } from "zod";
import { RATE_RANGE } from "#core/time/playhead.ts";
import { CLOCK_SOURCES, FOLLOWING_STATUSES, PLAY_STATES, SHOW_KINDS, TRANSPORT_MODES } from "../limits/api-enums.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { coordinateCm, droneId, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { geoLocation, geoPoint } from "./geo-schemas.ts";
import { warningSchemas } from "./message-schemas.ts";
import { drone, positionCm } from "./swarm-schemas.ts";

const nameError = `Give a text of 1 to ${SHOW_LIMITS.nameLength} characters`;
export const name = z.string({ error: nameError }).trim().min(1, nameError).max(SHOW_LIMITS.nameLength, nameError);
export const showTimeS = numberFrom(0, SHOW_LIMITS.durationS);
export const cue = z.object({ timeS: showTimeS, name });
export type Cue = z.infer<typeof cue>;
export const cues = z.array(cue, { error: "Give a list" }).max(SHOW_LIMITS.cues, `Give at most ${SHOW_LIMITS.cues}`);

/** The show is turned about its own origin, which is then put at `origin` (else the anchor) and moved by `offsetCm`. */
export const placement = z.strictObject({
  offsetCm: z.strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm }),
  bearingDeg: numberFrom(-360, 360).describe("Clockwise from north"),
  origin: geoPoint.nullable().describe("It needs an anchor, and follows it"),
});
export type Placement = z.infer<typeof placement>;

export const showAudio = z.object({
  filename: z.string(),
  offsetS: z.number().describe("The show time at which the audio starts"),
  sizeBytes: z.number(),
  checksum: z.string().describe("Changes with the audio"),
});
export type ShowAudio = z.infer<typeof showAudio>;

export const showSummary = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(SHOW_KINDS.orUnknown),
  droneCount: z.int(),
  durationS: z.number(),
  cues: z.array(cue),
  ...warningSchemas("What was assumed, left out or recovered"),
  revision: z.int().describe("Grows with every edit; the ETag"),
  createdAt: z.string().describe("ISO 8601"),
  flownAt: z.string().optional().describe("When an imported log begins, if its clock gives a date. ISO 8601"),
  startedAt: z.string().nullable().describe("A recording's time 0, in UTC. Null if it has no date, and for curves"),
  isAutomatic: z.boolean().describe("The flight recorder made it"),
  isRecording: z.boolean().describe("It is still being written"),
  sizeBytes: z.number(),
  firstId: z.int().describe("Its lowest drone id"),
  placement,
  location: geoLocation.nullable().describe("Where its file proposes to fly it"),
  limits: z.record(z.string(), z.number()).describe("The safety limits that its file gives"),
  audio: showAudio.nullable(),
  staging: z
    .record(z.string(), z.int())
    .describe(
      "The revision of each part that it keeps for its picture, such as `pyro`. A recording may have `dmx` and `rig`",
    ),
});
export type ShowSummary = z.infer<typeof showSummary>;

export const showChange = z.strictObject({
  name: name.optional(),
  cues: cues.optional(),
  firstId: droneId.optional().describe("Renumbers all drones alike"),
  placement: placement.partial().optional(),
  audioOffsetS: numberFrom(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS).optional(),
});
export type ShowChange = z.infer<typeof showChange>;

const sampledDrone = drone
  .omit({ status: true, owner: true, ageMs: true, reported: true, isAircraft: true, errorCodes: true })
  .extend({ positionCm });
export const showSample = z.object({ drones: z.array(sampledDrone) });
export type ShowSample = z.infer<typeof showSample>;

const timeRange = z.strictObject({ startS: showTimeS, endS: showTimeS });

export const fleetStart = z.object({
  clockS: z.number().nullable().describe("The fleet's show clock, negative before the start; null unless it runs"),
  aircraft: z.int().describe("How many were heard in the last 30 s"),
  authorisation: z
    .object({ live: z.int(), rehearsal: z.int(), lights: z.int(), none: z.int(), unknown: z.int() })
    .describe("Those aircraft, by what they are authorised to do"),
  withoutStart: z.int().describe("How many say that they have no start time"),
  differing: z.int().describe("How many have another start time than `clockS`"),
  differingIds: z.array(z.int()).describe("The lowest 100 of those"),
});
export type FleetStart = z.infer<typeof fleetStart>;

export const transport = z.object({
  showId: z.string().nullable(),
  mode: z.enum(TRANSPORT_MODES.orUnknown),
  state: z.enum(PLAY_STATES.orUnknown),
  timeS: z.number(),
  rate: z.number(),
  loop: timeRange.nullable(),
  durationS: z.number(),
  following: z
    .object({ source: z.enum(CLOCK_SOURCES), offsetS: z.number(), status: z.enum(FOLLOWING_STATUSES) })
    .optional()
    .describe("Only while it follows another clock"),
  planShowId: z.string().optional().describe("Only for a recording that plays with its plan"),
  countdownS: z
    .number()
    .nullable()
    .describe("Until the followed clock reaches the show's start; null unless it is heard running towards it"),
  fleetStart: fleetStart.optional().describe("Only while aircraft are heard, whichever clock is followed"),
});
export type Transport = z.infer<typeof transport>;

export const transportLoad = z.strictObject({
  showId: z.string({ error: "Give a show's id, or null to unload" }).min(1).nullable(),
  mode: oneOf(TRANSPORT_MODES.all).optional(),
});

export const transportChange = z.strictObject({
  rate: numberFrom(RATE_RANGE.min, RATE_RANGE.max).optional(),
  loop: z
    .union([timeRange, z.boolean(), z.null()], {
      error: 'Give {"startS":…,"endS":…}, true for the whole show, or null',
    })
    .optional(),
  follow: oneOf(CLOCK_SOURCES).nullable().optional().describe("The clock to follow; null for none"),
  followOffsetS: numberFrom(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS)
    .optional()
    .describe("Added to that clock's time to give the show time"),
});
export type TransportChange = z.infer<typeof transportChange>;

export const override = { overrideAircraft: onOrOff.optional().describe("Real aircraft may be hidden") };

export const pastEnd = onOrOff.optional().describe("A paused clock may pass the last key of a show of curves");

export const bakeRequest = z.strictObject({
  name: name.optional().describe("The recording's, with (baked), unless given"),
  toleranceCm: numberFrom(0, 10_000)
    .default(5)
    .describe("The farthest that a curve may be from a recorded sample, once that is corrected for jitter and noise"),
  toleranceDeg: numberFrom(0, 90).default(1).describe("For each of roll, pitch and yaw"),
  toleranceColor: numberFrom(0, 255).default(2).describe("For each of the LED's four levels"),
});

export const recordingRequest = z.strictObject({
  name: name.optional().describe("By default, the date and time"),
  source: oneOf(["live", "shown"])
    .optional()
    .describe("`live` by default, which is recorded underneath a playback too"),
});
export type RecordingSource = NonNullable<z.infer<typeof recordingRequest>["source"]>;

export const recorderStatus = z.object({
  isOn: z.boolean().describe("The setting flightRecorder"),
  recordingId: z.string().nullable().describe("The automatic recording in progress"),
  isFailing: z.boolean().describe("Its folder cannot be written, or the last recording failed"),
  freeBytes: z.number().nullable().describe("Null if the disk does not tell"),
  neededBytes: z.number().describe("For a long flight of the present fleet, and a reserve"),
  isSpaceLow: z.boolean(),
  removableIds: z
    .array(z.string())
    .describe("While space is low: the oldest automatic recordings, enough to make room"),
});
export type RecorderStatus = z.infer<typeof recorderStatus>;
