import { attachedLogMessages } from "./attached-logs.ts";
import { csvMessages } from "./csv-import.ts";
import { describerOf, type MessageTable } from "./describer.ts";
import { fenceFileMessages } from "./fence-files.ts";
import { fleetFitMessages } from "./fleet-fit.ts";
import { fleetLogMessages } from "./fleet-logs.ts";
import { flightPathMessages } from "./flight-paths.ts";
import { gpsLogMessages } from "./gps-logs.ts";
import { gpsTrackMessages } from "./gps-tracks.ts";
import { mapMessages } from "./maps.ts";
import { onboardLogMessages, onboardRecordMessages } from "./onboard-logs.ts";
import { permitMessages } from "./permit.ts";
import { reviewMessages, troubleMessages } from "./review.ts";
import { rigMessages } from "./rig.ts";
import { rigFileMessages } from "./rig-files.ts";
import { skycMessages } from "./skyc-import.ts";
import { slotCsvMessages } from "./slot-csv.ts";
import { STAGE_TABLES } from "./stage-catalog.ts";
import { tlogMessages } from "./tlog.ts";
import { vendorMessages } from "./vendor-import.ts";
import { versionMessages } from "./versions.ts";
import { xmlMessages } from "./xml.ts";

/** Every message: the stage's, and those of imported files and of reviews. A code is in one table only. */
export const MESSAGE_TABLES: MessageTable[] = [
  ...STAGE_TABLES,
  // One a line, in the order of the alphabet.
  attachedLogMessages,
  csvMessages,
  fenceFileMessages,
  fleetFitMessages,
  fleetLogMessages,
  flightPathMessages,
  gpsLogMessages,
  gpsTrackMessages,
  mapMessages,
  onboardLogMessages,
  onboardRecordMessages,
  permitMessages,
  reviewMessages,
  rigFileMessages,
  rigMessages,
  skycMessages,
  slotCsvMessages,
  tlogMessages,
  troubleMessages,
  vendorMessages,
  versionMessages,
  xmlMessages,
];

export const { describeMessage, describeWording, detailWithOptionNames } = describerOf(MESSAGE_TABLES);
