import { signal } from "@preact/signals";
import type { SectionRows } from "#contract/api/editing-schemas.ts";
import type { Row } from "./outline.ts";

const PAGE_ROWS = 32;
const KEPT_PAGES = 64;

export type RowDetails = SectionRows["sections"][number];
type ReadPage = (track: number, query: { offset: number; limit: number }) => Promise<SectionRows>;

/** Loads the keys of the rows in view, one page at a time, so that a fast scroll skips the pages that it passes. */
export class RowPages {
  readonly #pages = signal(new Map<string, SectionRows>());
  readonly #read: ReadPage;
  #wanted = { rows: [] as Row[], revision: -1 };
  #isReading = false;

  constructor(read: ReadPage) {
    this.#read = read;
  }

  /** An outdated page is used until it has been read again. */
  detailsOf(row: Row): RowDetails | undefined {
    return this.#pages.value.get(pageNameOf(row))?.sections.find(({ droneId }) => droneId === row.droneId);
  }

  /** Rejects if a page cannot be read. */
  async want(rows: Row[], revision: number): Promise<void> {
    this.#wanted = { rows: rows.filter((row) => row.droneId !== undefined), revision };
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      for (let row = this.#nextMissing(); row; row = this.#nextMissing()) {
        const { revision } = this.#wanted;
        const page = await this.#read(row.track, { offset: row.offset - (row.offset % PAGE_ROWS), limit: PAGE_ROWS });
        const name = pageNameOf(row);
        const others = [...this.#pages.peek()].filter(([other]) => other !== name).slice(1 - KEPT_PAGES);
        this.#pages.value = new Map([...others, [name, { ...page, revision }]]);
      }
    } finally {
      this.#isReading = false;
    }
  }

  #nextMissing(): Row | undefined {
    const { rows, revision } = this.#wanted;
    return rows.find((row) => this.#pages.peek().get(pageNameOf(row))?.revision !== revision);
  }
}

function pageNameOf({ track, offset }: Row): string {
  return `${track}/${Math.floor(offset / PAGE_ROWS)}`;
}
