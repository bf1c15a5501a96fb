import { quote } from "#contract/api/validation-issues.ts";
import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { lineStarts, RowCursor } from "../files/csv-cursor.ts";
import { ImportError } from "../files/import-error.ts";
import { aircraftFields, byAircraft, zigzagsBetween } from "./aircraft.ts";
import { isLitchiMission, isPair, type LogColumn, logColumns, PAIR, type Role } from "./csv-columns.ts";
import { checkPointCount, decimalOf, type Fix, type GpsLog, type RawGpsTrack } from "./fixes.ts";
import { TimeReader } from "./time-reader.ts";
import { scaleUnitlessTimes } from "./unitless-times.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const OPENING = { lines: 100, bytes: 65_536 };
/** A column is judged by this many of its cells that have a digit. */
const CELLS_TRIED = 5;
/** The most candidate columns for one role. Each may cost a pass over the file. */
const COLUMNS_TRIED = 8;
/** How much is sampled to find an unnamed column that tells interleaved aircraft apart. */
const ZIGZAG_SAMPLE = { rows: 400, columns: 64 };
const TIME_EXAMPLE = gpsLogMessages.gpsCsvTimeExample();
/** Numbers with thousands separators, by their decimal mark. */
const GROUPED = {
  ".": /^-?\d{1,3}([, '\u00a0\u202f]\d{3})+(\.\d+)?$/,
  ",": /^-?\d{1,3}([. '\u00a0\u202f]\d{3})+(,\d+)?$/,
};

interface Table {
  headings: string[];
  /** A new cursor, positioned on the header row. */
  open(): RowCursor;
}

/** `text` is UTF-8. Unset if no line near the top names a latitude and a longitude. */
export function readCsvLog(text: Buffer, entry: string): GpsLog | undefined {
  const table = findTable(text, hasCoordinates) ?? findTable(text, hasPair);
  if (!table) return undefined;
  const columns = logColumns(table.headings);
  const filled = (role: Role): LogColumn | undefined => filledColumn(table, columns, role);
  const pair = hasCoordinates(columns) ? undefined : (filled("latitudeLongitude") ?? filled("longitudeLatitude"));
  const [latitude, longitude] = [pair ?? filled("latitude"), pair ?? filled("longitude")];
  const zeroHeights: LogColumn[] = [];
  const [height, time] = [filledColumn(table, columns, "height", zeroHeights), filled("time")];
  if (!latitude || !longitude) {
    throw new ImportError(entry, gpsLogMessages.gpsCsvNoPosition());
  }

  const rows = table.open();
  const fixes: Fix[] = [];
  const warnings: CodedMessage[] = [];
  const aircraft = aircraftFields(table.headings)
    .slice(0, COLUMNS_TRIED)
    .map((field) => ({ ...field, names: [] as string[] }));
  const stamps = new TimeReader();
  let decimalMark: keyof typeof GROUPED = ".";
  let isUnitless = false;
  const fail = ({ heading, index }: LogColumn, example: MessageParam): never => {
    const cause = gpsLogMessages.gpsCsvBadCell({ cell: quote(rows.text(index)), heading: quote(heading), example });
    throw new ImportError({ entry, line: rows.line }, cause);
  };
  const degreesIn = (column: LogColumn): number =>
    (degreesOf(rows, column.index) ?? fail(column, "-47.3769")) * (column.scale ?? 1);
  const pairIn = (column: LogColumn): Pick<Fix, "latitude" | "longitude"> => {
    const cell = rows.text(column.index);
    const [, ...halves] = PAIR.exec(cell) ?? (/[1-9]/.test(cell) ? fail(column, "47.3769 8.5417") : ["", "", ""]);
    if (column.role === "longitudeLatitude" ? !/[NS]/.test(halves[0]) : /[EW]/.test(halves[0])) halves.reverse();
    const [north, east] = halves.map((half) => degreesInText(half) ?? fail(column, "47.3769 8.5417"));
    return { latitude: north, longitude: east };
  };
  // Degrees are never grouped, so they show which mark is the decimal one.
  const amountIn = ({ index }: LogColumn): number | undefined => {
    const cell = rows.text(index);
    const isGrouped = GROUPED[decimalMark].test(cell);
    return decimalOf(isGrouped ? cell.replace(decimalMark === "." ? /[^-\d.]/g : /[^-\d,]/g, "") : cell);
  };
  const timeIn = (column: LogColumn): number => {
    const count = amountIn(column);
    isUnitless ||= column.scale === undefined && Number.isFinite(count);
    if (count !== undefined) return count * (column.scale ?? 1);
    return stamps.read(rows.text(column.index)) ?? fail(column, TIME_EXAMPLE);
  };

  const hasLineEnd = /[\r\n]/.test(text.toString("latin1", text.length - 1));
  for (let width = rows.cellCount; rows.next(); width = rows.cellCount) {
    if (isNonDataRow(rows, latitude, longitude)) continue;
    if (rows.rest.byteCount === 0 && !hasLineEnd && rows.cellCount < width) {
      warnings.push(gpsLogMessages.gpsLogCutShort());
      break;
    }
    const place = pair ? pairIn(pair) : { latitude: degreesIn(latitude), longitude: degreesIn(longitude) };
    const hasComma = pair ? /^[^.]*,[^.]*$/.test(rows.raw(pair.index)) : rows.hasComma && !rows.hasPoint;
    decimalMark = hasComma ? "," : ".";
    const isPlaced = !Number.isNaN(place.latitude + place.longitude);
    fixes.push({
      latitude: place.latitude,
      longitude: place.longitude,
      altitudeM: height && isPlaced ? (amountIn(height) ?? fail(height, "12.5")) * (height.scale ?? 1) : Number.NaN,
      timeS: time && isPlaced ? timeIn(time) : Number.NaN,
      line: rows.line,
    });
    for (const { index, names } of aircraft) {
      const name = rows.text(index);
      // Reuses the previous string, so that a long log holds one per run and not one per row.
      names.push(name === names.at(-1) ? names[names.length - 1] : name);
    }
    checkPointCount(fixes.length, entry);
  }
  if (rows.rest.byteCount > 0) {
    throw new ImportError({ entry, line: rows.rest.line }, gpsLogMessages.gpsCsvQuoteUnclosed());
  }

  if (pair && !/gps|lat|经纬/i.test(pair.heading)) {
    warnings.push(gpsLogMessages.gpsCsvPairOrderAssumed({ heading: quote(pair.heading) }));
  }
  if (height && !zeroHeights.includes(height)) {
    const used = quote(height.heading);
    for (const { heading } of zeroHeights) {
      warnings.push(gpsLogMessages.gpsCsvZeroHeightsPassedOver({ heading: quote(heading), used }));
    }
  }
  if (height && height.scale === undefined && !height.heading.startsWith("cs:")) {
    warnings.push(gpsLogMessages.gpsCsvMetresAssumed({ heading: quote(height.heading) }));
  }
  const isMission = isLitchiMission(table.headings);
  if (!isMission) warnings.push(...unknownColumns(table.headings, { height, time }));
  const altitudeBase = height?.isAboveGround || isMission ? "ground" : "seaLevel";
  const groups =
    aircraft.map(({ names, isSure }) => byAircraft(fixes, names, isSure)).find(Boolean) ??
    byUnknownColumn(table, columns, fixes);
  const tracks = Array.from(groups ?? new Map([["", fixes]]), ([name, own]): RawGpsTrack => {
    return { name, fixes: own, altitudeBase, warnings: [...(isUnitless ? scaleUnitlessTimes(own) : []), ...warnings] };
  });
  return { tracks, places: [], warnings: [] };
}

function byUnknownColumn(table: Table, known: LogColumn[], fixes: Fix[]): Map<string, Fix[]> | undefined {
  const cellsOf = (index: number, some: Fix[]): string[] => {
    const cells: string[] = [];
    for (const rows = table.open(); cells.length < some.length && rows.next(); ) {
      if (rows.line === some[cells.length].line) cells.push(rows.text(index));
    }
    return cells;
  };
  const sample = fixes.slice(0, ZIGZAG_SAMPLE.rows);
  const found = [...table.headings.keys()]
    .filter((index) => !known.some((column) => column.index === index))
    .slice(0, ZIGZAG_SAMPLE.columns)
    .find((index) => zigzagsBetween(sample, cellsOf(index, sample)));
  return found === undefined ? undefined : byAircraft(fixes, cellsOf(found, fixes), true);
}

function hasCoordinates(columns: LogColumn[]): boolean {
  return ["latitude", "longitude"].every((wanted) => columns.some(({ role }) => role === wanted));
}

/** A title may be "GPS" too, so a row below must show the two numbers. */
function hasPair(columns: LogColumn[], below: () => RowCursor): boolean {
  return columns
    .filter(isPair)
    .slice(0, COLUMNS_TRIED)
    .some(({ index }) => {
      const rows = below();
      const width = rows.cellCount;
      while (rows.next()) {
        const cell = rows.text(index);
        if (/[1-9]/.test(cell)) return rows.cellCount <= width && /\d[.,]\d/.test(PAIR.exec(cell)?.[0] ?? "");
      }
      return false;
    });
}

/** Each line is read afresh, so that a quote left open in a title hides nothing below it. */
function findTable(text: Buffer, isHeader: typeof hasPair): Table | undefined {
  const head = text.subarray(0, OPENING.bytes);
  for (const { line, startByte } of lineStarts(head, OPENING.lines)) {
    for (const separator of SEPARATORS) {
      const openIn = (bytes: Buffer): RowCursor => {
        const rows = RowCursor.over(bytes.subarray(startByte), separator, line);
        rows.next();
        return rows;
      };
      const rows = openIn(head);
      const headings = rows.texts();
      const columns = logColumns(headings);
      if (!isHeader(columns, () => openIn(text))) continue;
      const [latitude] = columns;
      // Some loggers give the units in a row of their own.
      const units = rows.next() && /^[([]?(deg[a-z]*|°|度)[)\]]?$/i.test(rows.text(latitude.index)) && rows.texts();
      if (!units) return { headings, open: () => openIn(text) };
      const open = (): RowCursor => {
        const below = openIn(text);
        below.next();
        return below;
      };
      const withUnit = (heading: string, index: number) => `${heading} ${units[index] ?? ""}`;
      return {
        open,
        headings: headings.map((name, at) => (logColumns([withUnit(name, at)])[0] ? withUnit(name, at) : name)),
      };
    }
  }
  return undefined;
}

/**
 * The preferred column that can be read and says something. Airdata leaves some empty and fills others with an
 * advertisement, and a logger without the sensor or the clock writes 0 throughout. Such constant columns are added to
 * `constant`, and the first of them serves if there is no other.
 */
function filledColumn(
  table: Table,
  columns: LogColumn[],
  role: Role,
  constant: LogColumn[] = [],
): LogColumn | undefined {
  for (const column of columns.filter((each) => each.role === role).slice(0, COLUMNS_TRIED)) {
    const cells = new Set<string>();
    for (const rows = table.open(); cells.size < CELLS_TRIED && rows.next(); ) {
      const cell = rows.text(column.index);
      if (role === "height" ? /^[^\p{L}]*\d/u.test(cell) : /\d/.test(cell)) cells.add(cell);
    }
    if (cells.size === 0) continue;
    if (role === "time" ? [...cells].filter(isTime).length > 1 : /[1-9]/.test([...cells].join())) return column;
    // A date without a clock is no time, and no fault.
    if (!/^date$/i.test(column.heading)) constant.push(column);
  }
  return constant[0];
}

function isTime(cell: string): boolean {
  const isNumber = decimalOf(cell) !== undefined || Object.values(GROUPED).some((pattern) => pattern.test(cell));
  return isNumber || new TimeReader().read(cell) !== undefined;
}

/** An empty row, a remark, a total, or the header again. */
function isNonDataRow(rows: RowCursor, latitude: LogColumn, longitude: LogColumn): boolean {
  if (/^(#(?!N\/A$|\S+[!?]$)|(totals?|sum|average|合计|总计):?$)/i.test(rows.text(0))) return true;
  if (/\d/.test(rows.raw(latitude.index))) return false;
  const cells = rows.texts();
  const isHeader = logColumns([cells[latitude.index] ?? ""]).length > 0;
  return (
    isHeader || (!/\d/.test(cells[longitude.index] ?? "") && cells.filter(Boolean).length <= 1 && !/^\d/.test(cells[0]))
  );
}

/** Decimal degrees, or degrees, minutes and seconds, with a sign or a hemisphere. NaN if the cell is empty. */
function degreesOf(rows: RowCursor, index: number): number | undefined {
  const plain = rows.number(index);
  return Number.isNaN(plain) ? degreesInText(rows.text(index)) : plain;
}

function degreesInText(cell: string): number | undefined {
  const match = /^([NSEW-])? ?([\d.,]+) ?(?:° ?(?:([\d.,]+) ?['′] ?(?:([\d.,]+) ?["″])?)?)? ?([NSEW])?$/i.exec(cell);
  if (!match) return decimalOf(cell);
  const [degrees, minutes, seconds] = match.slice(2, 5).map((part) => decimalOf(part ?? "0") ?? Number.NaN);
  const size = degrees + minutes / 60 + seconds / 3600;
  if (Number.isNaN(size)) return undefined;
  return /[SW-]/i.test(match[5] ?? match[1] ?? "") ? -size : size;
}

/** Warns of a likely height or time column that was not recognised, which would otherwise be dropped silently. */
function unknownColumns(headings: string[], found: Record<"height" | "time", LogColumn | undefined>): CodedMessage[] {
  const likely = [
    { column: found.height, pattern: /alt|height|elev|高/i, name: "altitude (m)" },
    { column: found.time, pattern: /time|date|时/i, name: "time (s)" },
  ];
  return likely.flatMap(({ column, pattern, name }) => {
    const heading = column ? undefined : headings.find((each) => pattern.test(each) && !logColumns([each])[0]);
    return heading ? [gpsLogMessages.gpsCsvColumnNotRead({ heading: quote(heading), example: name })] : [];
  });
}
