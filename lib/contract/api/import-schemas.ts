// The options of import and export, and what an imported show has besides its curves.

import { z } from "zod";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { IMPORT_LIMITS, sizeText } from "../limits/import-limits.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { requestSizeMessages } from "../messages/request-size.ts";
import { storedOmission } from "../unchecked/omissions.ts";
import { dropZoneSetting } from "./drop-zone-schemas.ts";
import { droneId, droneIdText, encodingOption, idRanges, numberFrom, numberText, oneOf } from "./field-schemas.ts";
import { geoLocation } from "./geo-schemas.ts";
import { FENCE_LIMITS, limitsInForce } from "./limit-schemas.ts";
import { codedMessage } from "./message-schemas.ts";
import { volumesRequest } from "./permit-schemas.ts";
import { slotsChange } from "./safety-schemas.ts";
import { placement } from "./show-schemas.ts";
import { showStaging } from "./staging-schemas.ts";

/** What a file may not be able to tell. The summary's warnings say which default was used. */
export const importOptions = z.object({
  filename: z.string().optional().describe("For the show's name and for messages; never for telling the format"),
  firstId: droneIdText
    .optional()
    .describe("The first drone's id; 0 unless given, but a log and our own exports keep their ids"),
  frameRateHz: numberText(0.01, 1000)
    .optional()
    .describe("For PATH (4 unless given), Vimdrones (24), and CSV by frame"),
  vvizFrames: oneOf(["delay", "hold"])
    .optional()
    .describe("What VVIZ's `frames` means; unless given, hold for Verge's airframes and delay for others"),
  timeUnit: oneOf(["ms", "s"]).optional().describe("For a CSV whose header does not say"),
  lengthUnit: oneOf(["m", "cm"]).optional().describe("For a CSV whose header does not say"),
  encoding: encodingOption,
});
export type ImportOptions = z.infer<typeof importOptions>;

export const EXPORT_FORMATS = ["json", "skybrush-csv", "vviz", "kmz", "mcap", "csv", "kml", "foxglove"] as const;
export const exportOptions = z.object({
  format: oneOf(EXPORT_FORMATS).optional().describe("json unless given; for a recording, mcap"),
  rateHz: numberText(0.1, 100).optional().describe("Samples a second of skybrush-csv and vviz; 4 unless given"),
});
export type ExportOptions = z.infer<typeof exportOptions>;

export const flightExportOptions = z.object({
  ids: idRanges.optional().describe("The drones of csv, kml and foxglove; all unless given"),
  fromS: numberText(0, SHOW_LIMITS.durationS).optional().describe("Where csv, kml and foxglove begin"),
  toS: numberText(0, SHOW_LIMITS.durationS).optional().describe("Where they end"),
});
export type FlightExportOptions = z.infer<typeof flightExportOptions>;

export const audioOptions = z.object({
  filename: z.string().optional(),
  offsetS: numberText(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS).optional().describe("0 unless given"),
});

export const AUDIO_LIMIT_BYTES = 256 * 2 ** 20;

export function tooLargeFile(kind: "show" | "audio"): CodedMessage {
  return kind === "show"
    ? requestSizeMessages.showFileTooLarge({ limit: sizeText(IMPORT_LIMITS.uploadBytes) })
    : requestSizeMessages.audioFileTooLarge({ limit: sizeText(AUDIO_LIMIT_BYTES) });
}

export const droneNames = z.array(z.object({ id: droneId, name: z.string().max(SHOW_LIMITS.nameLength) }));
export type DroneName = z.infer<typeof droneNames>[number];

/** What a show document may have besides its name, cues and tracks. */
export const showExtras = z.object({
  names: droneNames.optional(),
  placement: placement.optional(),
  location: geoLocation.optional(),
  limits: z.record(z.string(), z.number()).optional(),
  // A bake has the site's fences and a show's.
  fences: limitsInForce.shape.fences.max(FENCE_LIMITS.fences * 2, `Give at most ${FENCE_LIMITS.fences * 2}`).optional(),
  slots: slotsChange.shape.slots.optional(),
  dropZone: dropZoneSetting.optional(),
  permit: volumesRequest.optional(),
  staging: showStaging.optional(),
  warnings: z.array(z.string()).optional(),
  notes: z.array(codedMessage).optional().describe("The warnings with their codes. If given, they replace `warnings`"),
  audio: z
    .strictObject({ filename: z.string(), offsetS: numberFrom(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS) })
    .optional(),
  omissions: z
    .array(storedOmission)
    .optional()
    .describe("What its import left out that bears on safety. No check passes while there is any"),
  endsWithFlight: z.boolean().optional().describe("LED keys do not make the show longer"),
});
export type ShowExtras = z.infer<typeof showExtras>;
