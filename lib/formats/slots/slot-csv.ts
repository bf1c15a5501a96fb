// A slot table as a spreadsheet saves it.

import type { Slot } from "#contract/api/safety-schemas.ts";
import { quote } from "#contract/api/validation-issues.ts";
import { someOf } from "#contract/messages/general.ts";
import { slotCsvMessages } from "#contract/messages/slot-csv.ts";
import { slotTableMessages } from "#contract/messages/slot-table.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { utf8Bytes } from "#core/text/as-utf8.ts";
import { checkSlotRows } from "#model/shows/slot-rows.ts";
import { bufferOf } from "../files/byte-source.ts";
import { RowCursor } from "../files/csv-cursor.ts";
import { decodingOf } from "../files/entry-text.ts";
import { foreignFile } from "../files/foreign-files.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** How far down the header, or the first row, may be. */
const OPENING_LINES = 100;
/** In order of preference. */
const SLOT_HEADINGS = [/^(show)?slot(id|no|nr|number)?$|^(槽位|机位|点位)(号|编号|id)?$/, /^show(drone)?(id|index)$/];
const AIRCRAFT_HEADINGS = [
  /^aircraft(id|no|nr|number)?$|^(飞机|飞行器)(号|编号|id)?$/,
  /^(uav|vehicle|drone)(id|no|nr|number)?$|^sys(tem)?id$|^无人机(号|编号|id)?$/,
];
/** Not `1.000`, which may be a thousand. */
const WHOLE_NUMBER = /^\d+(?=([.,]00?)?$)/;
/** Not `#N/A`, which is a formula that failed. */
const COMMENT = /^#(\s|$)/;

interface Layout {
  separator: string;
  /** Of the first row after the header. */
  line: number;
  slot: number;
  aircraft: number;
  isAssumed: boolean;
}

/** Throws a 400 that names the line. */
export function readSlotCsv(
  file: Uint8Array,
  slotIds: Uint16Array,
  encoding?: string,
): { slots: Slot[]; warnings: CodedMessage[] } {
  const table: ReturnType<typeof readSlotCsv> = { slots: [], warnings: [] };
  const warn = (warning: CodedMessage): void => void table.warnings.push(warning);
  const text = bufferOf(utf8Bytes(file, decodingOf(encoding, warn)));
  const layout = layoutOf(text);
  if (!layout) throw new RequestFailure(400, foreignFile(file, [], encoding) ?? slotCsvMessages.slotCsvNoColumns());
  const lines: number[] = [];
  const unflown: number[] = [];
  const spare: number[] = [];
  const rows = RowCursor.over(text, layout.separator);
  while (rows.next()) {
    if (rows.line < layout.line || COMMENT.test(rows.raw(0))) continue;
    const slot = idIn(rows, layout.slot, slotCsvMessages.slotCsvBadSlot);
    const aircraftId = idIn(rows, layout.aircraft, slotCsvMessages.slotCsvBadAircraft);
    if (slot !== undefined && aircraftId !== undefined) {
      table.slots.push({ slot, aircraftId });
      lines.push(rows.line);
    } else if (slot !== undefined) unflown.push(slot);
    else if (aircraftId !== undefined) spare.push(aircraftId);
  }
  if (rows.rest.byteCount > 0)
    throw new RequestFailure(400, slotCsvMessages.slotCsvQuoteOpen({ line: rows.rest.line }));
  if (table.slots.length === 0) throw new RequestFailure(400, slotCsvMessages.slotCsvNoRows());
  checkSlotRows(table.slots, slotIds, (row) => slotTableMessages.slotTableLine({ line: lines[row] }));
  if (layout.isAssumed) warn(slotCsvMessages.slotCsvColumnsAssumed());
  if (unflown.length > 0) warn(slotCsvMessages.slotCsvUnflownSlots({ slots: someOf(unflown) }));
  if (spare.length > 0) warn(slotCsvMessages.slotCsvSpareAircraft({ aircraft: someOf(spare) }));
  return table;
}

function layoutOf(text: Buffer): Layout | undefined {
  let assumed: Layout | undefined;
  for (const separator of text.subarray(0, 1024).includes(0) ? [] : SEPARATORS) {
    const rows = RowCursor.over(text, separator);
    let firstDataLine: number | undefined;
    let isReversed = false;
    while (rows.next() && rows.line <= OPENING_LINES) {
      const cells = rows.texts().map((cell) => cell.normalize("NFKC").toLowerCase());
      const headings = cells.map((cell) => cell.replace(/\(.*\)|[^\p{L}\d]/gu, ""));
      const [slot, aircraft] = [columnNamed(headings, SLOT_HEADINGS), columnNamed(headings, AIRCRAFT_HEADINGS)];
      if (slot >= 0 && aircraft >= 0) return { separator, line: rows.line + 1, slot, aircraft, isAssumed: false };
      isReversed ||= slot > 0 || columnNamed(headings, AIRCRAFT_HEADINGS.slice(0, 1)) === 0;
      const numbers = cells.map((cell) => WHOLE_NUMBER.test(cell));
      // A first row with a bad cell must not be mistaken for a title.
      if (numbers[0] || numbers[1]) firstDataLine ??= rows.line;
      if (!numbers[0] || !numbers[1]) continue;
      // Do not guess with a third column of numbers, or if a heading suggests the opposite order.
      if (isReversed || numbers.includes(true, 2)) break;
      assumed ??= { separator, line: firstDataLine ?? rows.line, slot: 0, aircraft: 1, isAssumed: true };
      break;
    }
  }
  return assumed;
}

function columnNamed(headings: string[], patterns: RegExp[]): number {
  const columns = patterns.map((pattern) => headings.findIndex((heading) => pattern.test(heading)));
  return columns.find((column) => column >= 0) ?? -1;
}

/** Unset for an empty cell. */
function idIn(
  rows: RowCursor,
  column: number,
  refusal: (params: { line: number; cell: string; most: number }) => CodedMessage,
): number | undefined {
  const cell = rows.text(column).normalize("NFKC");
  if (cell === "") return undefined;
  const id = Number(WHOLE_NUMBER.exec(cell)?.[0]);
  if (id < MAX_DRONES) return id;
  throw new RequestFailure(400, refusal({ line: rows.line, cell: quote(cell), most: MAX_DRONES - 1 }));
}
