// ArduPilot's text `.log`: a record on each line, with its values already scaled.
import { onboardLogMessages } from "#contract/messages/onboard-logs.ts";
import { decodeText, encodingOf } from "#core/text/decode-text.ts";
import type { LogContent } from "../log/boot-builder.ts";
import { ABSENT, type RecordFields } from "../log/record-fields.ts";
import { DataFlashRecords } from "./records.ts";

/** It gives the separator, which a spreadsheet may have changed. */
const FMT_LINE = /^[ \t"]*FMT[ "]*([,;\t])[ "]*\d+[ "]*\1/m;
/** Only these decide the encoding, so that damage further on cannot change it. */
const ENCODING_BYTES = 1024;

interface LineType {
  /** With the record's name. */
  cellCount: number;
  /** Then it may have more cells, since a text can hold the separator. */
  endsInText: boolean;
  read: ((line: number) => void) | undefined;
}

function textOf(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes.subarray(0, ENCODING_BYTES), {});
  return decodeText(bytes, { encoding: encoding?.startsWith("utf-16") ? encoding : "utf-8" });
}

export function isDataFlashText(head: Uint8Array): boolean {
  return FMT_LINE.test(textOf(head));
}

export function readDataFlashText(bytes: Uint8Array): LogContent {
  const lines = new Lines(textOf(bytes));
  const records = new DataFlashRecords();
  const types = new Map<string, LineType>();
  const define = ([, , , name, format = "", ...rest]: string[]): boolean => {
    const names = rest.flatMap((cell) => cell.split(",")).map(bare);
    const fieldCount = bare(format).length;
    if (name === undefined) return false;
    if (bare(name) === "FMT") records.startHeader();
    else if (names.filter(Boolean).length < fieldCount) return false;
    const read = records.readerOf(bare(name), lines.fieldsOf(names));
    types.set(bare(name), { cellCount: fieldCount + 1, endsInText: bare(format).endsWith("Z"), read });
    return true;
  };
  const readLine = (line: number): boolean => {
    const name = lines.nameOf(line);
    if (name === "FMT") return define(lines.cellsOf(line));
    const type = types.get(name);
    // Banner lines come before the first FMT.
    if (!type) return types.size === 0 || lines.cellsOf(line).length === 0;
    if (!type.read && line < lines.count - 1) return true;
    const extra = lines.cellsOf(line).length - type.cellCount;
    if (type.endsInText ? extra < -1 : extra !== 0) return false;
    if (line === lines.count - 1 && !type.endsInText && lines.endsShort(line)) return false;
    type.read?.(line);
    return true;
  };

  const unread: number[] = [];
  for (let line = 0; line < lines.count; line++) if (!readLine(line)) unread.push(line + 1);
  const isCut = unread.at(-1) === lines.count;
  const count = unread.length - Number(isCut);
  return records.finish([
    ...(count > 0 ? [onboardLogMessages.onboardDamagedLines({ count, line: unread[0] })] : []),
    ...(isCut ? [onboardLogMessages.onboardCut()] : []),
  ]);
}

/** Without the spaces and quotes around it. */
function bare(cell: string): string {
  const text = cell.trim();
  return text[0] === '"' ? text.replace(/^"|"$/g, "").replaceAll('""', '"').trim() : text;
}

/** Splits only the lines that are asked for. */
class Lines {
  readonly count: number;
  readonly #lines: string[];
  readonly #separator: string;
  #splitLine = -1;
  #cells: string[] = [];

  constructor(text: string) {
    this.#separator = FMT_LINE.exec(text)?.[1] ?? ",";
    this.#lines = text.replace(/\r(?![\r\n])/g, "\n").split("\n");
    this.count = this.#lines.length;
  }

  nameOf(line: number): string {
    const text = this.#lines[line];
    const end = text.indexOf(this.#separator);
    return bare(end < 0 ? text : text.slice(0, end));
  }

  /** Without the empty cells with which a spreadsheet fills a row. */
  cellsOf(line: number): string[] {
    if (line !== this.#splitLine) {
      const cells = this.#lines[line].split(this.#separator);
      while (cells.length > 0 && bare(cells[cells.length - 1]) === "") cells.pop();
      [this.#splitLine, this.#cells] = [line, cells];
    }
    return this.#cells;
  }

  /** Whether its last value is shorter than in the record of its kind before. A cut makes 100 % read as 1 %. */
  endsShort(line: number): boolean {
    const name = this.nameOf(line);
    const before = this.#lines.findLastIndex((_, at) => at < line && this.nameOf(at) === name);
    const lengthAt = (at: number): number => bare(this.cellsOf(at).at(-1) ?? "").length;
    return before >= 0 && lengthAt(line) < lengthAt(before);
  }

  fieldsOf(names: string[]): RecordFields {
    return {
      has: (name) => names.includes(name),
      number: (...wanted) => {
        const column = names.indexOf(wanted.find((name) => names.includes(name)) ?? "?") + 1;
        return column === 0 ? ABSENT : (line) => numberOf(this.cellsOf(line)[column] ?? "");
      },
      text: (name) => {
        const column = names.indexOf(name) + 1;
        const end = column < names.length ? column + 1 : undefined;
        // A copy, since a slice would keep the whole file's text in memory.
        return (line) =>
          column ? structuredClone(bare(this.cellsOf(line).slice(column, end).join(this.#separator))) : "";
      },
    };
  }
}

/** A comma that is left in a cell is a decimal one. */
function numberOf(cell: string): number {
  return Number(cell) || Number(bare(cell).replace(",", ".") || Number.NaN);
}
