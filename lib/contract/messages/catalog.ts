import type { CodedMessage } from "#core/errors/coded-message.ts";
import { assetMessages } from "./assets.ts";
import { attachedLogMessages } from "./attached-logs.ts";
import { displayName, type NameKind } from "./built-in-names.ts";
import { checkMessages } from "./check.ts";
import { controlMessages } from "./control.ts";
import { csvMessages } from "./csv-import.ts";
import { caseOf, fillTemplate, type Language, PUNCTUATION, type Wording } from "./define-messages.ts";
import { eventMessages } from "./events.ts";
import { fenceFileMessages } from "./fence-files.ts";
import { withFieldLabel } from "./field-labels.ts";
import { fileMessages } from "./files.ts";
import { fleetLogMessages } from "./fleet-logs.ts";
import { flightPathMessages } from "./flight-paths.ts";
import { foreignFileMessages } from "./foreign-files.ts";
import { gatewayMessages, oscMessages, permissionMessages } from "./gateway.ts";
import { generalMessages } from "./general.ts";
import { gpsLogMessages } from "./gps-logs.ts";
import { gpsTrackMessages } from "./gps-tracks.ts";
import { ingestMessages } from "./ingest.ts";
import { jsonMessages } from "./json.ts";
import { keyEditMessages } from "./key-edits.ts";
import { libraryMessages } from "./library.ts";
import { logbookMessages } from "./logbook.ts";
import { onboardLogMessages, onboardRecordMessages } from "./onboard-logs.ts";
import { readinessMessages } from "./readiness.ts";
import { recorderMessages } from "./recorder.ts";
import { recordingFileMessages } from "./recording-files.ts";
import { requestSizeMessages } from "./request-size.ts";
import { reviewMessages, troubleMessages } from "./review.ts";
import { runtimeMessages } from "./runtime.ts";
import { documentMessages } from "./show-document.ts";
import { importMessages } from "./show-import.ts";
import { simulatorMessages } from "./simulator.ts";
import { skycMessages } from "./skyc-import.ts";
import { slotCsvMessages } from "./slot-csv.ts";
import { slotTableMessages } from "./slot-table.ts";
import { bindingMessages, stateMessages } from "./state.ts";
import { tlogMessages } from "./tlog.ts";
import { transportMessages } from "./transport.ts";
import { omissionMessages, uncheckedFlightMessages } from "./unchecked.ts";
import { validationMessages } from "./validation.ts";
import { vendorMessages } from "./vendor-import.ts";
import { venueMessages } from "./venue.ts";
import { xmlMessages } from "./xml.ts";

/** Every message. A code is in one table only. */
export const MESSAGE_TABLES: Array<Record<string, { wording: Wording }>> = [
  // One a line, in the order of the alphabet.
  assetMessages,
  bindingMessages,
  checkMessages,
  controlMessages,
  csvMessages,
  documentMessages,
  eventMessages,
  fenceFileMessages,
  fileMessages,
  flightPathMessages,
  foreignFileMessages,
  gatewayMessages,
  generalMessages,
  gpsLogMessages,
  gpsTrackMessages,
  importMessages,
  ingestMessages,
  jsonMessages,
  keyEditMessages,
  libraryMessages,
  logbookMessages,
  omissionMessages,
  attachedLogMessages,
  fleetLogMessages,
  onboardLogMessages,
  onboardRecordMessages,
  oscMessages,
  permissionMessages,
  readinessMessages,
  recorderMessages,
  recordingFileMessages,
  requestSizeMessages,
  reviewMessages,
  runtimeMessages,
  simulatorMessages,
  skycMessages,
  slotCsvMessages,
  slotTableMessages,
  stateMessages,
  tlogMessages,
  transportMessages,
  troubleMessages,
  uncheckedFlightMessages,
  validationMessages,
  vendorMessages,
  venueMessages,
  xmlMessages,
];

const NAME = /( ?)\{(\w+):(backend|person|file)\}( ?)/g;
const WORDINGS = new Map(MESSAGE_TABLES.flatMap(Object.entries).map(([code, { wording }]) => [code, wording]));

/** A message as the crew reads it. A code that this version does not know keeps the sentence that it came with. */
export function describeMessage({ code, params, detail }: CodedMessage, language: Language): string {
  const wording = WORDINGS.get(code);
  if (!wording) return detail;
  const shown = Object.hasOwn(validationMessages, code) ? withFieldLabel(params, language) : params;
  return describeWording(wording, shown, language);
}

export function describeWording(wording: Wording, params: CodedMessage["params"], language: Language): string {
  const template = caseOf(wording, params)[language].replace(NAME, (_, before, param, kind: NameKind, after) => {
    const shown = displayName(kind, String(params[param]), language);
    // Chinese has spaces only around Latin text.
    return shown === String(params[param]) ? `${before}{${param}}${after}` : shown;
  });
  return fillLocated(template, params, (nested) => describeMessage(nested, language), language);
}

/** A message's `detail`, with other names for the API's options, such as `{ firstId: "--first-id" }`. */
export function detailWithOptionNames({ code, params, detail }: CodedMessage, names: Record<string, string>): string {
  const wording = WORDINGS.get(code);
  if (!wording || Object.hasOwn(validationMessages, code)) return detail;
  const { en, api = en } = caseOf(wording, params);
  const options = Object.fromEntries(Object.entries(names).map(([option, name]) => [`@${option}`, name]));
  return fillLocated(api, { ...params, ...options }, (nested) => detailWithOptionNames(nested, names), "en");
}

function fillLocated(
  template: string,
  params: CodedMessage["params"],
  describe: (nested: CodedMessage) => string,
  language: Language,
): string {
  const marks = PUNCTUATION[language];
  const text = fillTemplate(template, params, describe, marks);
  if (params.where === undefined) return text;
  const where = [params.where].flat().map((at) => (typeof at === "string" ? displayName("file", at, language) : at));
  return fillTemplate(`{where}${marks.where}`, { where }, describe, { ...marks, list: marks.where }) + text;
}
