const [QUOTE, NEWLINE, RETURN, SPACE, MINUS, POINT, COMMA, ZERO] = Buffer.from('"\n\r -.,0');
/** With a decimal point or comma. */
export const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
/** Up to 15 digits are exact in a double, so that one division gives what `Number` would. */
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Steps through the rows of a CSV in UTF-8 that arrives in chunks. It makes no string or array for a row, since a show has
 * tens of millions. A cell is read by its column, until the next call of `next` or `feed`.
 */
export class RowCursor {
  /** Where the current row begins, from 1. */
  line = 0;
  cellCount = 0;
  /** Which decimal marks `number` has met. */
  hasPoint = false;
  hasComma = false;
  readonly #separator: number;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  #bytes: Buffer = Buffer.alloc(0);
  #at = 0;
  #nextLine: number;
  #isLastChunk = false;

  constructor(separator: string, firstLine = 1) {
    this.#nextLine = firstLine;
    this.#separator = separator.charCodeAt(0);
  }

  /** A cursor over a complete text. */
  static over(text: Buffer, separator: string, firstLine = 1): RowCursor {
    const rows = new RowCursor(separator, firstLine);
    rows.feed(text);
    rows.finish();
    return rows;
  }

  /** The bytes after the last complete row. */
  get rest(): { line: number; byteCount: number } {
    return { line: this.#nextLine, byteCount: this.#bytes.length - this.#at };
  }

  feed(chunk: Buffer): void {
    const rest = this.#bytes.subarray(this.#at);
    this.#bytes = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    this.#at = 0;
  }

  /** Marks the end of the input, so that the last row needs no line end. */
  finish(): void {
    this.#isLastChunk = true;
  }

  /** False if no whole row is left. */
  next(): boolean {
    const bytes = this.#bytes;
    const { length } = bytes;
    const separator = this.#separator;
    if (this.#at === length) return false;
    let at = this.#at;
    let cells = 0;
    let lines = 1;
    for (; ; at++) {
      while (at < length && bytes[at] === SPACE && separator !== SPACE) at++;
      this.#starts[cells] = at;
      if (at < length && bytes[at] === QUOTE) {
        for (at++; ; at++) {
          if (at >= length) return false;
          if (bytes[at] === NEWLINE) lines++;
          else if (bytes[at] === QUOTE && bytes[++at] !== QUOTE) break;
        }
      }
      for (; at < length; at++) {
        const byte = bytes[at];
        if (byte === separator || byte === NEWLINE || byte === RETURN) break;
      }
      this.#ends[cells++] = at;
      if (at === length || bytes[at] !== separator) break;
    }
    const mayContinue = at === length || (at === length - 1 && bytes[at] === RETURN);
    if (mayContinue && !this.#isLastChunk) return false;
    if (at + 1 < length && bytes[at] === RETURN && bytes[at + 1] === NEWLINE) at++;
    this.#at = Math.min(at + 1, length);
    this.cellCount = cells;
    this.line = this.#nextLine;
    this.#nextLine += lines;
    return true;
  }

  /** NaN unless the cell is a number, with a decimal point or comma. An empty cell is not one. */
  number(column: number): number {
    if (column >= this.cellCount) return Number.NaN;
    const bytes = this.#bytes;
    const start = this.#starts[column];
    const end = this.#ends[column];
    if (start === end) return Number.NaN;
    const isNegative = bytes[start] === MINUS;
    let whole = 0;
    let digits = 0;
    let markAt = -1;
    for (let at = isNegative ? start + 1 : start; at < end; at++) {
      const byte = bytes[at];
      if (byte >= ZERO && byte <= ZERO + 9) {
        whole = whole * 10 + (byte - ZERO);
        digits++;
      } else if (markAt < 0 && (byte === POINT || byte === COMMA)) markAt = at;
      else return this.#unusualNumber(column);
    }
    if (digits === 0 || digits >= POWERS_OF_TEN.length) return this.#unusualNumber(column);
    if (markAt >= 0) {
      if (bytes[markAt] === POINT) this.hasPoint = true;
      else this.hasComma = true;
      whole /= POWERS_OF_TEN[end - markAt - 1];
    }
    return isNegative ? -whole : whole;
  }

  /** Whether the cell, which must exist, has a point or a comma. */
  isMarked(column: number): boolean {
    for (let at = this.#starts[column]; at < this.#ends[column]; at++) {
      if (this.#bytes[at] === POINT || this.#bytes[at] === COMMA) return true;
    }
    return false;
  }

  /** Unquoted, with the spaces that the quotes held. */
  raw(column: number): string {
    if (column >= this.cellCount) return "";
    const start = this.#starts[column];
    let end = this.#ends[column];
    while (end > start && this.#bytes[end - 1] <= SPACE) end--;
    const raw = this.#bytes.toString("utf8", start, end);
    return raw.length > 1 && raw[0] === '"' && raw.endsWith('"') ? raw.slice(1, -1).replaceAll('""', '"') : raw;
  }

  text(column: number): string {
    return this.raw(column).trim();
  }

  texts(): string[] {
    return Array.from({ length: this.cellCount }, (_, column) => this.text(column));
  }

  #unusualNumber(column: number): number {
    const text = this.text(column).normalize("NFKC").replace("\u2212", "-");
    if (!NUMBER.test(text)) return Number.NaN;
    this.hasPoint ||= text.includes(".");
    this.hasComma ||= text.includes(",");
    return Number(text.replace(",", "."));
  }
}

/** Where each of the first lines begins, whichever line ends the text has. Lines count from 1. */
export function* lineStarts(text: Buffer, mostLines: number): Generator<{ line: number; startByte: number }> {
  let line = 0;
  for (const { index: startByte } of text.toString("latin1").matchAll(/^(?!(?<=\r)\n)/gm)) {
    if (++line > mostLines) return;
    yield { line, startByte };
  }
}
