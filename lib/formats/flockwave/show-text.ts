// A show drone's stage and set-up have no field in a status. They are only in `debug`, a text for people that names the
// stage or else the first thing that is missing. A text that is not listed leaves both unknown.
import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { PendingBatch } from "../mavlink/batch.ts";
import type { Drone } from "./drone.ts";
import { textOf } from "./json-values.ts";

const UNKNOWN = Number.NaN;
const LONGEST_DEBUG = 256;
const STAGE = codesOf(TELEMETRY.showStage);
const MISSING = bitsOf(TELEMETRY.showMissing);

const STAGES = new Map([
  ["Initializing...", STAGE.starting],
  ["Countdown to show start", STAGE.waiting],
  ["Waiting for takeoff time", STAGE.waiting],
  ["Taking off", STAGE.takingOff],
  ["Performing show", STAGE.performing],
  ["Return to launch", STAGE.returning],
  ["Position hold", STAGE.holding],
  ["Landing", STAGE.landing],
  ["Landed", STAGE.landed],
  ["Error", STAGE.error],
  ["Running light program", STAGE.lightTest],
]);
const LACKS = new Map([
  ["No show data", MISSING.show],
  ["Origin not set", MISSING.origin],
  ["Orientation not set", MISSING.orientation],
  ["Start time not set", MISSING.startTime],
  ["Authorized without start time", MISSING.startTime],
  ["Geofence not set", MISSING.geofence],
]);

/** `debug` is base64, and starts with a clock in square brackets. */
export function addShowRows(batch: PendingBatch, drone: Drone, debug: unknown): void {
  const encoded = textOf(debug).slice(0, LONGEST_DEBUG);
  if (encoded === "" && drone.debug === "") return;
  if (encoded !== drone.debug)
    drone.showText = Buffer.from(encoded, "base64")
      .toString()
      .replace(/^\[.*?\] ?/, "");
  drone.debug = encoded;
  batch.add("showStage", drone.id, STAGES.get(drone.showText) ?? UNKNOWN);
  batch.add("showMissing", drone.id, LACKS.get(drone.showText) ?? UNKNOWN);
}
