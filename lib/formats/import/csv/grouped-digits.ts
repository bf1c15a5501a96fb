import type { RowCursor } from "#formats/files/csv-cursor.ts";
import type { Column } from "./layout.ts";

const ONE_GROUP = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const FIRST_GROUPED = 1000;

/** Detects thousands separators in a column in ms, cm or mm, where "1.050" after "950" may well mean 1050. */
export class GroupedDigits {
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
