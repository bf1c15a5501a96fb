import { quote } from "#contract/api/validation-issues.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { csvMessages } from "#contract/messages/csv-import.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { someOf } from "#contract/messages/general.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { droneIdIn } from "#formats/export/drone-id-marks.ts";
import { RowCursor } from "#formats/files/csv-cursor.ts";
import { naturally } from "#formats/files/entry-names.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { LED_MAX } from "#model/curves/segment.ts";
import type { AddKeys, ShowBuilder } from "../show-builder/show-format.ts";
import { DroneRows } from "./drone-rows.ts";
import type { Column, Layout } from "./layout.ts";
import { type Scales, scalesOf } from "./scales.ts";

const LONGEST_ROW_BYTES = 2 ** 20;
/** Closer rows indicate seconds read as milliseconds, or a thousands separator read as a decimal mark. */
const CLOSEST_ROWS_S = 0.00099;
/** Rows only 1 ms apart are probably counted in frames or seconds. */
const ONE_TICK_S = 0.00101;
/** The packed colour with every channel at 1. */
const FAINTEST_WHITE = 0x010101;
const GROUPED_DIGITS = /\d[\s']\d{3}|\d[.,]\d{3}[.,]\d/;
const ONE_GROUP = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const FIRST_GROUPED = 1000;

type CellMessage = (params: { column: string; cell: MessageParam; most: number }) => CodedMessage;

/** Checks one CSV's rows as they arrive, and sorts them by drone. */
export class Table {
  readonly #entry: string;
  readonly #layout: Layout;
  readonly #scales: Scales;
  readonly #rows: RowCursor;
  /** By the text of the drone's cell, in the order in which they first appear. */
  readonly #drones = new Map<string, { rawName: string; rows: DroneRows }>();
  readonly #builder: ShowBuilder;
  readonly #groupings: GroupedDigits[];
  #rowCount = 0;
  #firstRow: { line: number; cellCount: number } | undefined;
  #hasUnnamedNumbers = false;
  #doNamesChange = false;
  #colorBits = 0;
  #closestRowsS = Number.POSITIVE_INFINITY;

  constructor(entry: string, layout: Layout, builder: ShowBuilder) {
    this.#entry = entry;
    this.#layout = layout;
    this.#scales = scalesOf(layout, builder);
    this.#rows = new RowCursor(layout.separator, layout.line);
    this.#builder = builder;
    this.#groupings = this.#scales.fineColumns.map((column) => new GroupedDigits(column));
  }

  /** The drone's id, if this is our own export. */
  get ownId(): number | undefined {
    return droneIdIn(this.#layout.headings.at(-1));
  }

  /** The first chunk begins at the layout's `startByte`. */
  feed(chunk: Buffer): void {
    this.#rows.feed(chunk);
    this.#readRows(LONGEST_ROW_BYTES);
  }

  /** Frees each drone's rows once it is yielded. `name` is unset if the file is one drone's. */
  *finish(): Generator<{ name: string | undefined; addKeys: AddKeys }> {
    this.#rows.finish();
    this.#readRows(0);
    // Without a decimal point anywhere, the further cells may be the halves of numbers with decimal commas.
    if (this.#firstRow && this.#hasUnnamedNumbers && !this.#rows.hasPoint) throw this.#tooManyCells(this.#firstRow);
    if (this.#hasUnnamedNumbers) this.#builder.warn(csvMessages.csvColumnsUnnamed());
    this.#refuseGroupedDigits();
    this.#refuseRowNumbers();
    this.#refuseMisspellings();
    const names = this.#names();
    this.#warnOfLoneRows(names);
    let index = 0;
    for (const [key, { rows }] of this.#drones) {
      this.#drones.delete(key);
      const order = this.#timeOrder(rows);
      const name = names[index++].trim() || undefined;
      yield { name, addKeys: (keys) => rows.addKeys(keys, order, this.#layout.color.length > 0) };
    }
    this.#warnOfDoubts(names);
  }

  #warnOfLoneRows(names: string[]): void {
    const drones = [...this.#drones.values()].map(({ rows }, index) => ({ rows, name: quote(names[index]) }));
    const lone = drones.filter(({ rows }) => rows.count === 1);
    if (lone.length === 0 || lone.length === drones.length) return;
    const message = lone.length === 1 ? csvMessages.csvDroneHasOneRow : csvMessages.csvDronesHaveOneRow;
    this.#builder.warn(message({ names: someOf(lone.map(({ name }) => name)) }));
    // A spare that stays on the ground has its one row at the start.
    const startS = drones.reduce((least, { rows }) => Math.min(least, rows.timeS(0)), Infinity);
    const late = lone.filter(({ rows }) => rows.timeS(0) > startS).map(({ name }) => name);
    if (late.length > 0) this.#builder.omit({ code: "rowsAstray", params: listParams("names", late) });
  }

  #warnOfDoubts(names: string[]): void {
    if (this.#scales.isTimeUnitAssumed && this.#closestRowsS < ONE_TICK_S) {
      this.#builder.warn(csvMessages.csvMayPlayTooFast());
    }
    if (this.#colorBits !== 0 && (this.#colorBits & ~FAINTEST_WHITE) === 0) {
      this.#builder.warn(csvMessages.csvColorsDim({ most: LED_MAX }));
    }
    const early = names.findIndex((name, index) => index > 0 && naturally(names[index - 1], name) > 0);
    if (early > 0) {
      const [first, second] = [quote(names[early - 1]), quote(names[early])];
      this.#builder.warn(csvMessages.csvDronesUnsorted({ first, second }));
    }
  }

  #readRows(mostBytesLeft: number): void {
    const rows = this.#rows;
    const firstLine = this.#layout.line + (this.#layout.hasHeader ? 1 : 0);
    while (rows.next()) if (rows.line >= firstLine) this.#readRow();
    const { line, byteCount } = rows.rest;
    if (byteCount > mostBytesLeft) throw this.#failure(csvMessages.csvQuoteOpen(), line);
  }

  #readRow(): void {
    const rows = this.#rows;
    const { time, color, headings, separator } = this.#layout;
    const ticks = rows.number(time.index);
    if (Number.isNaN(ticks) && this.#isFiller()) return;
    this.#firstRow ??= { line: rows.line, cellCount: rows.cellCount };
    if (rows.cellCount > headings.length && separator === "," && !Number.isNaN(rows.number(headings.length))) {
      if (!this.#layout.expectsExtras || rows.cellCount !== this.#firstRow.cellCount) throw this.#tooManyCells(rows);
      this.#hasUnnamedNumbers = true;
    }
    const timeS = ticks / this.#scales.ticksPerS;
    if (!(timeS >= 0 && timeS <= SHOW_LIMITS.durationS)) {
      throw this.#badCell(time, csvMessages.csvCellNotTime, SHOW_LIMITS.durationS);
    }
    const northCm = this.#positionCm(0);
    const eastCm = this.#positionCm(1);
    const upCm = this.#positionCm(2);
    let packed = 0;
    for (const channel of color) {
      const value = rows.number(channel.index);
      if ((value & LED_MAX) !== value) throw this.#badCell(channel, csvMessages.csvCellNotColor, LED_MAX);
      packed = (packed << 8) | value;
    }
    if (rows.hasPoint && rows.hasComma) throw this.#failure(csvMessages.csvMixedDecimalMarks());
    this.#colorBits |= packed;
    for (const grouping of this.#groupings) grouping.inspect(rows);
    if (++this.#rowCount > CURVE_LIMITS.keys) {
      throw this.#failure(csvMessages.csvTooManyRows({ most: CURVE_LIMITS.keys }), rows.line, 413);
    }
    this.#droneOfRow().add(rows.line, timeS, northCm, eastCm, upCm, packed);
  }

  #positionCm(axis: number): number {
    const column = this.#layout.position[axis];
    const positionCm = this.#rows.number(column.index) * this.#scales.cmPerUnit[axis];
    if (Math.abs(positionCm) <= CURVE_LIMITS.positionCm) return positionCm;
    throw this.#badCell(column, csvMessages.csvCellNotPosition, CURVE_LIMITS.positionCm / 100);
  }

  #droneOfRow(): DroneRows {
    const { drone, name } = this.#layout;
    const key = drone ? this.#rows.raw(drone.index) : "";
    const known = this.#drones.get(key);
    const rawName = (name && name !== drone && this.#rows.raw(name.index)) || undefined;
    if (known) {
      this.#doNamesChange ||= rawName !== undefined && rawName !== known.rawName;
      return known.rows;
    }
    if (drone && this.#rows.text(drone.index) === "") throw this.#badCell(drone, csvMessages.csvCellNotDrone);
    if (this.#drones.size === MAX_DRONES) {
      throw this.#failure(csvMessages.csvTooManyDrones({ most: MAX_DRONES }), this.#rows.line, 413);
    }
    const rows = new DroneRows();
    this.#drones.set(key, { rawName: rawName ?? key, rows });
    return rows;
  }

  /** A column of names that change, or that drones share, names something else, such as scenes. */
  #names(): string[] {
    const { name } = this.#layout;
    const rawNames = [...this.#drones.values()].map(({ rawName }) => rawName);
    if (!name || (!this.#doNamesChange && new Set(rawNames).size === rawNames.length)) return rawNames;
    this.#builder.warn(csvMessages.csvNamesUnused({ column: quote(name.heading) }));
    return [...this.#drones.keys()];
  }

  #refuseGroupedDigits(): void {
    for (const { column, suspect } of this.#groupings) {
      if (!suspect) continue;
      const cause = csvMessages.csvAmbiguousNumber({ column: quote(column.heading), cell: quote(suspect.text) });
      throw this.#failure(cause, suspect.line);
    }
  }

  /** A blank row, a comment, or the header again where files were joined. */
  #isFiller(): boolean {
    const cells = this.#rows.texts();
    const isComment =
      cells[0].startsWith("#") && this.#layout.position.every(({ index }) => Number.isNaN(this.#rows.number(index)));
    return (
      isComment ||
      cells.every((cell) => cell === "") ||
      this.#layout.headings.every((heading, index) => heading === cells[index])
    );
  }

  /** A column of row numbers called `id` would make a drone of every row. */
  #refuseRowNumbers(): void {
    const { drone, line } = this.#layout;
    if (!drone || this.#rowCount < 3 || this.#drones.size < this.#rowCount) return;
    if (new Set([...this.#drones.values()].map(({ rows }) => rows.timeS(0))).size < this.#rowCount) return;
    throw this.#failure(csvMessages.csvRowNumbersAsDrones({ column: quote(drone.heading) }), line);
  }

  /** Two drones that are named almost alike, and begin at different times, are probably one drone's rows. */
  #refuseMisspellings(): void {
    const drones = [...this.#drones.values()];
    const names = [...this.#drones.keys()];
    const firstByLikeness = new Map<string, number>();
    for (const [index, name] of names.entries()) {
      const likeness = name
        .normalize("NFKC")
        .toLowerCase()
        .replace(/\s|\.$/g, "");
      const first = firstByLikeness.get(likeness) ?? index;
      firstByLikeness.set(likeness, first);
      const [rows, others] = [drones[index].rows, drones[first].rows];
      if (rows.timeS(0) === others.timeS(0)) continue;
      const pair = { drone: quote(name), other: quote(names[first]), line: others.line(0) };
      throw this.#failure(csvMessages.csvSimilarNames(pair), rows.line(0));
    }
  }

  /** Without rows that repeat another. Only a long CSV may be out of order. */
  #timeOrder(rows: DroneRows): number[] {
    const isLong = this.#layout.drone !== undefined;
    const all: number[] = [];
    for (let row = 0; row < rows.count; row++) all.push(row);
    if (isLong) all.sort((a, b) => rows.timeS(a) - rows.timeS(b));
    return all.filter((row, i) => {
      if (i === 0) return true;
      const before = all[i - 1];
      const gapS = rows.timeS(row) - rows.timeS(before);
      if (gapS > 0) this.#closestRowsS = Math.min(this.#closestRowsS, gapS);
      if (gapS >= CLOSEST_ROWS_S || (gapS > 0 && this.#scales.ticksPerS === 1)) return true;
      if (gapS === 0 && rows.areAlike(row, before)) return false;
      throw this.#failure(describeGap(gapS, rows.line(before), isLong), rows.line(row));
    });
  }

  #tooManyCells({ line, cellCount }: { line: number; cellCount: number }): ImportError {
    const header = { line: this.#layout.line, expected: this.#layout.headings.length };
    return this.#failure(csvMessages.csvTooManyCells({ count: cellCount, ...header }), line);
  }

  #badCell({ index, heading }: Column, message: CellMessage, most = 0): ImportError {
    const text = this.#rows.text(index);
    const blank = index >= this.#rows.cellCount ? csvMessages.csvMissingCell : csvMessages.csvEmptyCell;
    const params = { column: quote(heading), cell: text === "" ? blank() : quote(text) };
    return this.#failure(GROUPED_DIGITS.test(text) ? csvMessages.csvCellGrouped(params) : message({ ...params, most }));
  }

  #failure(cause: CodedMessage, line = this.#rows.line, status?: number): ImportError {
    return new ImportError({ entry: this.#entry, line }, cause, status);
  }
}

/** `line` is that of the drone's previous row. */
function describeGap(gapS: number, line: number, isLong: boolean): CodedMessage {
  if (gapS < 0) return csvMessages.csvTimeGoesBack({ line });
  if (gapS > 0) return csvMessages.csvRowsTooClose({ line });
  return isLong ? csvMessages.csvRowsConflict({ line }) : csvMessages.csvRowsConflictWithoutDrone({ line });
}

/** Detects thousands separators in a column in ms, cm or mm, where "1.050" after "950" may well mean 1050. */
class GroupedDigits {
  readonly column: Column;
  /** The first cell that may group thousands. It stays unset once any cell shows that the column does not. */
  suspect: { line: number; text: string } | undefined;
  #isCleared = false;

  constructor(column: Column) {
    this.column = column;
  }

  inspect(rows: RowCursor): void {
    if (this.#isCleared) return;
    const { index } = this.column;
    if (rows.isMarked(index)) {
      const text = rows.text(index);
      this.suspect ??= { line: rows.line, text };
      this.#isCleared = !ONE_GROUP.test(text);
    } else this.#isCleared = Math.abs(rows.number(index)) >= FIRST_GROUPED;
    if (this.#isCleared) this.suspect = undefined;
  }
}
