import { describeEvent } from "#contract/events/describe-event.ts";
import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { droneIdsOf } from "../review/read-events.ts";
import { type Excerpt, eventsOf } from "./excerpt.ts";
import { ExportedFrames } from "./exported-frames.ts";

/** Without it, Excel reads UTF-8 as the computer's own code page. */
const BYTE_ORDER_MARK = "\ufeff";
const HEADINGS = [
  ...["timeS", "utc", "id", "name", "northM", "eastM", "upM", "latitude", "longitude", "altitudeM"],
  ...["red", "green", "blue", "brightness", "health", "healthReasons"],
  ...TELEMETRY_FIELDS.map(({ name }) => name),
  "messages",
];
const NO_COLOR = [null, null, null, null];
/** What a spreadsheet would take for a formula, a number, a date or a time. */
const NOT_READ_AS_TEXT = /^\s*[=+\-@＝＋－＠]|^[\t\r]|^\d[\d\s.,:/%eE+-]*$/;
/** A cell of Excel holds 32,767 characters. */
const LONGEST_MESSAGES = 30_000;

/** A row for each position that was sampled. */
export async function* writeFlightCsv(excerpt: Excerpt): AsyncGenerator<string> {
  const { startedAtMs } = excerpt;
  const [frames, eventsUntil] = [new ExportedFrames(excerpt), eventsOf(excerpt)];
  const unwritten = new Map(Array.from(excerpt.ids, (id) => [id, ""]));
  yield `${BYTE_ORDER_MARK}${HEADINGS.join(",")}\r\n`;
  for await (const { moment, drones } of frames.read()) {
    for await (const event of eventsUntil(moment.frameS)) {
      if (event.kind !== "message") continue;
      const text = describeEvent(event, "en");
      for (const id of droneIdsOf(event)) {
        const before = unwritten.get(id);
        if (before !== undefined && before.length < LONGEST_MESSAGES)
          unwritten.set(id, before ? `${before} | ${text}` : text);
      }
    }
    let rows = "";
    for (const drone of drones.filter(({ isNew }) => isNew)) {
      const { id, timeS, positionCm } = drone;
      const { reports } = frames;
      const [place, health] = [frames.placeOf(drone), reports.healthOf(id)];
      const utc = startedAtMs === undefined ? null : new Date(Math.round(startedAtMs + timeS * 1000)).toISOString();
      const cells = [
        ...[timeS, utc, id, textCell(reports.names.get(id)), ...Array.from(positionCm, (cm) => cm / CM_PER_M)],
        ...[place?.latitude.toFixed(7), place?.longitude.toFixed(7), place?.altitudeM.toFixed(2)],
        ...(frames.colorOf(id) ?? NO_COLOR),
        ...[health?.state, textCell(health?.reasons.join(" ")), ...reports.telemetryOf(id)],
        textCell(unwritten.get(id)),
      ];
      unwritten.set(id, "");
      rows += `${cells.join(",")}\r\n`;
    }
    yield rows;
  }
}

function textCell(text = ""): string {
  const inert = NOT_READ_AS_TEXT.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
