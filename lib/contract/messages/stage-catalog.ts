import { assetMessages } from "./assets.ts";
import { checkMessages } from "./check.ts";
import { controlMessages } from "./control.ts";
import { describerOf, type MessageTable } from "./describer.ts";
import { dmxTakeMessages } from "./dmx-take.ts";
import { eventMessages } from "./events.ts";
import { fileMessages } from "./files.ts";
import { foreignFileMessages } from "./foreign-files.ts";
import { gatewayMessages, oscMessages, permissionMessages } from "./gateway.ts";
import { generalMessages } from "./general.ts";
import { handOverMessages } from "./hand-over.ts";
import { ingestMessages } from "./ingest.ts";
import { jsonMessages } from "./json.ts";
import { keyEditMessages } from "./key-edits.ts";
import { libraryMessages } from "./library.ts";
import { logbookMessages } from "./logbook.ts";
import { readinessMessages } from "./readiness.ts";
import { recorderMessages } from "./recorder.ts";
import { recordingFileMessages } from "./recording-files.ts";
import { replicaMessages } from "./replica.ts";
import { requestSizeMessages } from "./request-size.ts";
import { runtimeMessages } from "./runtime.ts";
import { documentMessages } from "./show-document.ts";
import { importMessages } from "./show-import.ts";
import { simulatorMessages } from "./simulator.ts";
import { siteMessages } from "./sites.ts";
import { slotTableMessages } from "./slot-table.ts";
import { stagingMessages } from "./staging.ts";
import { bindingMessages, stateMessages } from "./state.ts";
import { transportMessages } from "./transport.ts";
import { omissionMessages, uncheckedFlightMessages } from "./unchecked.ts";
import { validationMessages } from "./validation.ts";
import { venueMessages } from "./venue.ts";

/** The messages of a running stage. On the server, a problem can quote only these in Chinese. */
export const STAGE_TABLES: MessageTable[] = [
  // One a line, in the order of the alphabet.
  assetMessages,
  bindingMessages,
  checkMessages,
  controlMessages,
  documentMessages,
  eventMessages,
  fileMessages,
  foreignFileMessages,
  gatewayMessages,
  generalMessages,
  handOverMessages,
  importMessages,
  ingestMessages,
  jsonMessages,
  keyEditMessages,
  stagingMessages,
  dmxTakeMessages,
  libraryMessages,
  logbookMessages,
  omissionMessages,
  oscMessages,
  permissionMessages,
  readinessMessages,
  recorderMessages,
  recordingFileMessages,
  requestSizeMessages,
  replicaMessages,
  runtimeMessages,
  simulatorMessages,
  siteMessages,
  slotTableMessages,
  stateMessages,
  transportMessages,
  uncheckedFlightMessages,
  validationMessages,
  venueMessages,
];

export const stageDescriber = describerOf(STAGE_TABLES);
