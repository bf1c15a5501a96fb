import { quote } from "#contract/api/validation-issues.ts";
import { csvMessages } from "#contract/messages/csv-import.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { lineStarts, RowCursor } from "#formats/files/csv-cursor.ts";
import { meaningOf, type Role, type Unit } from "#formats/files/csv-headings.ts";
import { ImportError } from "#formats/files/import-error.ts";

const SEPARATORS = [",", ";", "\t"];
/** How far down the header, or the first row, may be. */
const OPENING_LINES = 100;
const SKYBRUSH_HEADINGS = ["time", "x", "y", "z", "red", "green", "blue"];
const SKYBRUSH_HEADER = ["time [msec]", "x [m]", "y [m]", "z [m]", "red", "green", "blue"];
const JSON_OR_XML = /^\s*(\{\s*["}]|\[\s*[-\d[{"]|<)/;
const WITHOUT_COLOR = SKYBRUSH_HEADINGS.indexOf("red");

export interface Column {
  index: number;
  heading: string;
  unit: Unit | undefined;
}

/** Where a table begins, and what it calls its columns. */
export interface Opening {
  separator: string;
  /** Of the header, or else of the first row. */
  line: number;
  /** Where that line begins. What is above it need not be valid CSV. */
  startByte: number;
  hasHeader: boolean;
  /** Skybrush's, if there is no header. */
  headings: string[];
  /** It has no header and an extra column of numbers, which could be anywhere: a yaw may precede the colour. */
  hasUnplacedNumbers?: boolean;
}

/** Which columns are read. */
export interface Layout extends Opening {
  /** Unset if the file is one drone's. */
  drone: Column | undefined;
  name: Column | undefined;
  /** Whether it is one of several files or has Skybrush's header, so that further columns are likely extras. */
  expectsExtras: boolean;
  time: Column;
  isByFrame: boolean;
  /** North; west (Skybrush's y) or east; up. */
  position: Column[];
  isEastward: boolean;
  /** Red, green and blue, or none. */
  color: Column[];
}

/** Unset if the text is no table of drones. A header that lacks a column is found all the same. */
export function findOpening(head: Buffer): Opening | undefined {
  const start = head.toString("latin1", 0, 1024);
  if (start.includes("\0")) return undefined;
  const declared = /^"?sep=(.)"?\s*$/im.exec(start)?.[1];
  let best: { opening: Opening; roles: number } | undefined;
  for (const separator of declared ? [declared] : SEPARATORS) {
    let firstData: Opening | undefined;
    let unknownHeader: Opening | undefined;
    for (const { rows, startByte } of openingRows(head, separator)) {
      const headings = rows.texts();
      const roles = new Set(headings.flatMap((heading) => meaningOf(heading)?.role ?? [])).size;
      const opening = { separator, line: rows.line, startByte, hasHeader: true, headings };
      if (roles >= WITHOUT_COLOR && !JSON_OR_XML.test(headings[0])) return opening;
      if (roles > Math.max(1, best?.roles ?? 0)) best = { opening, roles };
      const isNumber = headings.slice(0, WITHOUT_COLOR).map((_, column) => !Number.isNaN(rows.number(column)));
      const numbers = isNumber.filter(Boolean).length;
      // A first row with a bad cell must not be mistaken for a title.
      if (isNumber[0]) firstData ??= opening;
      if (numbers >= 2 && headings.length >= WITHOUT_COLOR) {
        const assumed = assumedHeadings(headings, isNumber);
        const hasUnplacedNumbers = assumed.includes("blue") && !Number.isNaN(rows.number(assumed.indexOf("blue") + 1));
        const first = { ...(firstData ?? opening), hasHeader: false, headings: assumed, hasUnplacedNumbers };
        best ??= { opening: unknownHeader ?? first, roles: 0 };
      } else if (headings.filter(Boolean).length >= WITHOUT_COLOR) {
        // An unrecognised header is not skipped as a title either: it may give other units, or another order.
        unknownHeader = opening;
      }
      if (numbers === WITHOUT_COLOR) break;
    }
  }
  // Text that starts like JSON or XML is a table only if a full header was found above.
  return JSON_OR_XML.test(start) ? undefined : best?.opening;
}

/** Parses a row from the start of each line, so that an unclosed quote in a title cannot swallow the lines below. */
function* openingRows(head: Buffer, separator: string): Generator<{ rows: RowCursor; startByte: number }> {
  for (const { line, startByte } of lineStarts(head, OPENING_LINES)) {
    const rows = RowCursor.over(head.subarray(startByte), separator, line);
    if (rows.next() && (!/[\r\n]/.test(rows.raw(0)) || meaningOf(rows.text(0)))) yield { rows, startByte };
  }
}

/** A column called only `id` or `name` tells drones apart in a file given alone, unless its header is Skybrush's. */
export function layoutOf(opening: Opening, entry: string, isAlone: boolean): Layout {
  const fail = (cause: CodedMessage) => new ImportError({ entry, line: opening.line }, cause);
  if (opening.hasUnplacedNumbers) throw fail(csvMessages.csvNeedsHeader());
  const columns = opening.headings.flatMap((heading, index) => {
    const meaning = meaningOf(heading);
    return meaning ? [{ ...meaning, index, heading }] : [];
  });
  const find = (role: Role): Column | undefined => {
    const [first, second] = columns.filter((column) => column.role === role).sort((a, b) => a.rank - b.rank);
    if (!second || second.rank !== first.rank) return first;
    throw fail(
      csvMessages.csvColumnTwice({ first: quote(first.heading), second: quote(second.heading), column: role }),
    );
  };
  const need = (role: Role): Column => {
    const column = find(role);
    if (column) return column;
    throw fail(csvMessages.csvColumnMissing({ header: quote(opening.headings.join(", ")), column: role }));
  };

  const frame = find("time") ? undefined : find("frame");
  const time = frame ?? need("time");
  const isEastward = Boolean(find("north") && find("east")) || (!find("x") && Boolean(find("north") ?? find("east")));
  const axes: Role[] = isEastward ? ["north", "east", "z"] : ["x", "y", "z"];
  const channels: Role[] = ["red", "green", "blue"];
  const lowered = opening.headings.map((heading) => heading.toLowerCase());
  const expectsExtras = !isAlone || SKYBRUSH_HEADER.every((heading) => lowered.includes(heading));
  const drone = find("drone") ?? (expectsExtras ? undefined : (find("id") ?? find("name")));
  return {
    ...opening,
    drone,
    name: drone && (find("name") ?? drone),
    expectsExtras,
    time,
    isByFrame: frame !== undefined,
    position: axes.map(need),
    isEastward,
    color: channels.some(find) ? channels.map(need) : [],
  };
}

function assumedHeadings(cells: string[], isNumber: boolean[]): string[] {
  const counts = [WITHOUT_COLOR, SKYBRUSH_HEADINGS.length];
  const named = cells[0] !== "" && !isNumber[0] && counts.includes(cells.length - 1) ? ["drone"] : [];
  const filled = cells.findLastIndex((cell) => cell !== "") + 1 - named.length;
  const hasColor = filled > WITHOUT_COLOR && cells.length >= SKYBRUSH_HEADINGS.length;
  const known = [...named, ...SKYBRUSH_HEADINGS.slice(0, hasColor ? undefined : WITHOUT_COLOR)];
  return cells.map((_, index) => known[index] ?? `column ${index + 1}`);
}
