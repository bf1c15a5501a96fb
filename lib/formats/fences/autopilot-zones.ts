// The fences that ground stations save for an autopilot. All give the latitude first, and none holds a height.

import { z } from "zod";
import { issueMessage, quote } from "#contract/api/validation-issues.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import { ImportError } from "../files/import-error.ts";
import type { Position } from "./map-features.ts";
import { isSamePlace } from "./map-zones.ts";
import { noHeights, type Zone, type ZoneFile } from "./zone.ts";

const NUMBER = /^[-+]?\d+([.,]\d+)?(e[-+]?\d+)?$/i;
const WAYPOINT = { cells: 12, command: 3, parameter: 4, latitude: 8, longitude: 9 };
/** MAVLink's MAV_CMD_NAV_FENCE commands. */
const FENCE_COMMANDS = new Map([
  [5001, { isCircle: false, isInclusion: true }],
  [5002, { isCircle: false, isInclusion: false }],
  [5003, { isCircle: true, isInclusion: true }],
  [5004, { isCircle: true, isInclusion: false }],
]);
const HOME_CIRCLE_COMMAND = 5005;

const pointError = "Give [latitude, longitude]";
const point = z
  .array(z.number("Give a number"), pointError)
  .min(2, pointError)
  .transform(([latitude, longitude]) => [longitude, latitude]);
const ring = z.array(point, "Give a list of points");
const inclusion = z.boolean("Give true or false").optional();
const radius = z.number("Give a number").positive("Give a radius above 0");
const circle = z.object({
  inclusion,
  homeCentered: z.boolean().optional(),
  circle: z.object({ center: point.optional(), radius, homeCentered: z.boolean().optional() }),
});
const plan = z.object({
  geoFence: z
    .object({
      polygons: z.array(z.object({ inclusion, polygon: ring })).default([]),
      circles: z.array(circle).default([]),
      /** The one keep-in of version 1. */
      polygon: ring.default([]),
    })
    .prefault({}),
});

interface Row {
  line: number;
  cells: string[];
}

export function isPlan(json: unknown): boolean {
  return Object(json).fileType === "Plan" || Object(json).geoFence !== undefined;
}

/** QGroundControl's `.plan`. */
export function planZones(json: unknown, entry: string): ZoneFile {
  const { data, error } = plan.safeParse(json);
  if (!data)
    throw new ImportError(entry, fenceFileMessages.fencePlanInvalid({ issue: issueMessage(error.issues[0], json) }));
  const { polygons, circles, polygon } = data.geoFence;
  const file = fileOf(polygons.map((given) => zoneOf(given.inclusion, { rings: [given.polygon] })));
  if (polygon.length > 0) file.zones.push(zoneOf(true, { rings: [polygon] }));
  for (const { inclusion, homeCentered, circle } of circles) {
    const { center: centre, radius: radiusM } = circle;
    if (centre && !homeCentered && !circle.homeCentered) file.zones.push(zoneOf(inclusion, { centre, radiusM }));
    else file.unusedShapes.push({ source: JSON.stringify({ homeCentered: true, radius: radiusM }), points: [] });
  }
  return file;
}

/** A waypoint list, or Mission Planner's `.fen` or `.poly`. Unset if the text is none of them. */
export function listedZones(text: string, entry: string): ZoneFile | undefined {
  const rows = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: index + 1, cells: line.trim().split(/\s+/) }))
    .filter(({ cells: [first] }) => first !== "" && !first.startsWith("#"));
  const [first, ...rest] = rows;
  if (first?.cells[0] === "QGC" && first.cells[1] === "WPL") return waypointZones(rest, entry);
  if (first?.cells.length !== 2 || !first.cells.every((cell) => NUMBER.test(cell))) return undefined;

  const points = rows.map((row) => numbersOf(row, 2, entry).toReversed());
  const last = points[points.length - 1];
  // A .fen begins with its return point, which is no corner.
  if (points.length > 2 && isSamePlace(points[1], last)) return fileOf([zoneOf(true, { rings: [points.slice(1)] })]);
  if (isSamePlace(points[0], last) || /^#saved by Mission Planner/i.test(text)) {
    return fileOf([zoneOf(undefined, { rings: [points] })]);
  }
  throw new ImportError(entry, fenceFileMessages.fenceListNotClosed());
}

function waypointZones(rows: Row[], entry: string): ZoneFile {
  const file = fileOf([]);
  const items = rows.map((row) => {
    const numbers = numbersOf(row, WAYPOINT.cells, entry);
    const at: Position = [numbers[WAYPOINT.longitude], numbers[WAYPOINT.latitude]];
    return { line: row.line, command: numbers[WAYPOINT.command], size: numbers[WAYPOINT.parameter], at };
  });
  for (let index = 0; index < items.length; index++) {
    const { line, command, size, at } = items[index];
    const meaning = FENCE_COMMANDS.get(command);
    if (command === HOME_CIRCLE_COMMAND || (meaning?.isCircle && size <= 0)) {
      file.unusedShapes.push({ source: rows[index].cells.join(" "), points: [] });
    } else if (meaning?.isCircle) file.zones.push(zoneOf(meaning.isInclusion, { centre: at, radiusM: size }));
    else if (meaning) {
      // Only the count of corners tells one polygon from the next.
      const corners = items.slice(index, index + size);
      if (size < 1 || corners.length !== size || corners.some((it) => it.command !== command || it.size !== size)) {
        throw new ImportError({ entry, line }, fenceFileMessages.fenceListCornerCount({ count: size }));
      }
      file.zones.push(zoneOf(meaning.isInclusion, { rings: [corners.map((corner) => corner.at)] }));
      index += size - 1;
    }
  }
  return file;
}

function numbersOf({ line, cells }: Row, count: number, entry: string): number[] {
  // MAVLink leaves a parameter unset as NaN, but never one that a fence needs.
  const isUnset = (cell: string, index: number): boolean =>
    /^nan$/i.test(cell) && index > WAYPOINT.parameter && index !== WAYPOINT.latitude && index !== WAYPOINT.longitude;
  if (cells.length === count && cells.every((cell, index) => NUMBER.test(cell) || isUnset(cell, index))) {
    return cells.map((cell) => Number(cell.replace(",", ".")));
  }
  throw new ImportError({ entry, line }, fenceFileMessages.fenceListBadRow({ text: quote(cells.join(" ")), count }));
}

function zoneOf(isInclusion: boolean | undefined, shape: Zone["shape"]): Zone {
  const kind = isInclusion === undefined ? undefined : isInclusion ? "keepIn" : "keepOut";
  return { name: "", kind, shape, heights: noHeights };
}

function fileOf(zones: Zone[]): ZoneFile {
  return { zones, unusedShapes: [], warnings: [], isOfAutopilot: true };
}
