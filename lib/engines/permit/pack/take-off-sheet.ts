// Where the crew lays out each aircraft: a page to print, and the same rows for a spreadsheet or a surveyor's receiver.
import { StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { BYTE_ORDER_MARK, textCell } from "#core/text/csv-cell.ts";
import { NOTHING } from "#engines/safety/report/markup/figures.ts";
import { Html, html } from "#engines/safety/report/markup/html.ts";
import { note, table } from "#engines/safety/report/markup/parts.ts";
import { REPORT_STRINGS } from "#engines/safety/report/markup/strings.ts";
import { pageOf } from "#engines/safety/report/page.ts";
import { identity } from "#engines/safety/report/sections/summary.ts";
import { degreesOf } from "../earth-polygons.ts";
import type { Pack } from "./contents.ts";
import { packHeading } from "./document.ts";
import { MapFrame } from "./map-frame.ts";
import { PACK_STRINGS } from "./strings.ts";

const NUMBERS = ["slot", "aircraft", "north_m", "east_m", "up_m", "latitude", "longitude", "heading_deg"] as const;
/** The room that a slot's number takes in the drawing. */
const LABEL = { width: 30, height: 12 };
const STYLE = new Html("td { padding-block: 1.5px; }");

type Row = Record<(typeof NUMBERS)[number] | "name", string>;

export function takeOffCsv(pack: Pack): string {
  const lines = rowsOf(pack).map((row) => [...NUMBERS.map((column) => row[column]), textCell(row.name)]);
  return `${BYTE_ORDER_MARK}${[[...NUMBERS, "name"], ...lines].join("\r\n")}\r\n`;
}

export function takeOffSheet(pack: Pack): string {
  const { language, takeOffPoints, result, createdAt } = pack;
  const { sheet, north, takeOffPoints: drawingTitle } = PACK_STRINGS[language];
  const strings = REPORT_STRINGS[language];
  const frame = new MapFrame(takeOffPoints);
  const taken: number[][] = [];
  const labels = takeOffPoints.map((point) => {
    const [across, down] = frame.spotOf(point);
    if (taken.some(([x, y]) => Math.abs(x - across) < LABEL.width && Math.abs(y - down) < LABEL.height)) return null;
    taken.push([across, down]);
    return frame.label(point.slot, point);
  });
  const numbers = NUMBERS.map((column) => ({
    title: sheet[column],
    isNumber: true,
    cell: (row: Row) => row[column] || NOTHING,
  }));
  return pageOf({ tag: strings.tag, title: `${pack.name} – ${sheet.title}`, style: STYLE }, [
    packHeading(pack, sheet.title),
    html`<figure>${frame.draw(drawingTitle, north, [frame.dots(takeOffPoints, 3), labels])}</figure>`,
    note(sheet.note),
    table(rowsOf(pack), [
      ...numbers,
      { title: strings.name, cell: ({ name }) => name },
      { title: sheet.placed, cell: () => "☐" },
    ]),
    identity({ result, strings, createdAt }),
  ]);
}

/** Distances count from the show's origin, which is the point that a crew pegs out first. */
function rowsOf({ anchor, volumes: { place }, takeOffPoints }: Pack): Row[] {
  const stage = new StageProjection(anchor);
  const from = (cm: number, originM: number): string => (Math.round(cm - originM * CM_PER_M) / CM_PER_M + 0).toFixed(2);
  return takeOffPoints.map((point) => {
    const { latitude, longitude } = degreesOf(point, stage);
    return {
      ...{ slot: `${point.slot}`, aircraft: `${point.aircraftId ?? ""}`, name: point.name },
      north_m: from(point.x, stage.northM(place.latitude)),
      east_m: from(point.y, stage.eastM(place.longitude)),
      up_m: from(point.z, stage.upM(place.altitudeM)),
      ...{ latitude: latitude.toFixed(7), longitude: longitude.toFixed(7) },
      heading_deg: point.headingDeg?.toFixed(1) ?? "",
    };
  });
}
