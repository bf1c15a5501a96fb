import { describeEvent } from "#contract/events/describe-event.ts";
import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { BYTE_ORDER_MARK, textCell } from "#core/text/csv-cell.ts";
import { droneIdsOf } from "../review/read-events.ts";
import { type Excerpt, eventsOf } from "./excerpt.ts";
import { type DroneReport, ExportedFrames, type FrameDrone } from "./exported-frames.ts";

const POSE = ["northM", "eastM", "upM", "latitude", "longitude", "altitudeM", "red", "green", "blue", "brightness"];
const HEADINGS = [
  ...["timeS", "utc", "id", "name", ...POSE, "health", "healthReasons"],
  ...TELEMETRY_FIELDS.map(({ name }) => name),
  "messages",
];
const NO_COLOR = [null, null, null, null];
const NO_POSE = POSE.map(() => null);
const NO_TELEMETRY = TELEMETRY_FIELDS.map(() => null);
/** A cell of Excel holds 32,767 characters. */
const LONGEST_MESSAGES = 30_000;

interface Row extends Partial<DroneReport> {
  id: number;
  timeS: number;
  /** In the order of `POSE`. */
  pose?: unknown[];
  messages?: string;
}

/** A row for each position that was sampled, and rows without one for what a drone reported while it gave none. */
export async function* writeFlightCsv(excerpt: Excerpt): AsyncGenerator<string> {
  const [frames, eventsUntil] = [new ExportedFrames(excerpt), eventsOf(excerpt)];
  const unwritten = new Map(Array.from(excerpt.ids, (id) => [id, [] as Row[]]));
  const names = new Map<number, string>();
  const line = (row: Row): string => {
    if (row.name) names.set(row.id, row.name);
    return lineOf(row, names.get(row.id), excerpt.startedAtMs);
  };
  const takeMessages = (id: number): Row[] => unwritten.get(id)?.splice(0) ?? [];
  const listenUntil = async (untilS: number): Promise<void> => {
    for await (const event of eventsUntil(untilS)) {
      if (event.kind !== "message") continue;
      const messages = describeEvent(event, "en");
      for (const id of droneIdsOf(event)) unwritten.get(id)?.push({ id, timeS: event.timeS, messages });
    }
  };

  yield `${BYTE_ORDER_MARK}${HEADINGS.join(",")}\r\n`;
  for await (const { moment, drones, unplacedIds } of frames.read()) {
    await listenUntil(moment.frameS);
    let lines = "";
    for (const drone of drones.filter(({ isNew }) => isNew)) {
      const [{ id, timeS }, said] = [drone, takeMessages(drone.id)];
      const [messages, report] = [said.map((row) => row.messages).join(" | "), frames.takeReport(id)];
      const fitsCell = messages.length <= LONGEST_MESSAGES;
      if (!fitsCell) lines += said.map(line).join("");
      lines += line({ id, timeS, pose: poseOf(frames, drone), ...report, ...(fitsCell && { messages }) });
    }
    for (const id of unplacedIds) {
      const news = frames.takeNews(id);
      lines += takeMessages(id).map(line).join("");
      if (news) lines += line({ id, timeS: moment.frameS, ...news });
    }
    yield lines;
  }
  await listenUntil(Number.POSITIVE_INFINITY);
  for (const id of excerpt.ids) yield takeMessages(id).map(line).join("");
}

function poseOf(frames: ExportedFrames, drone: FrameDrone): unknown[] {
  const place = frames.placeOf(drone);
  return [
    ...Array.from(drone.positionCm, (cm) => cm / CM_PER_M),
    ...[place?.latitude.toFixed(7), place?.longitude.toFixed(7), place?.altitudeM.toFixed(2)],
    ...(frames.colorOf(drone.id) ?? NO_COLOR),
  ];
}

function lineOf(row: Row, name: string | undefined, startedAtMs: number | undefined): string {
  const { id, pose = NO_POSE, health, telemetry = NO_TELEMETRY, messages } = row;
  const timeS = Math.round(row.timeS * 1000) / 1000;
  const utc = startedAtMs === undefined ? null : new Date(Math.round(startedAtMs + timeS * 1000)).toISOString();
  const reasons = textCell(health?.reasons.join(" "));
  return `${[timeS, utc, id, textCell(name), ...pose, health?.state, reasons, ...telemetry, textCell(messages)].join(",")}\r\n`;
}
