import type { AuditEntry } from "../../../client/index.ts";
import { serverText } from "../../language/server-text.ts";

export const PAGE_SIZE = 100;

/** An unbroken run of the log, the newest first. */
export interface Excerpt {
  entries: AuditEntry[];
  hasOlder: boolean;
  /** How many entries the reader has asked to see. */
  room: number;
}

export const NOTHING_READ: Excerpt = { entries: [], hasOlder: false, room: PAGE_SIZE };

/** What was read before is dropped if the page does not reach back to it, so that no gap is passed off as none. */
export function withNewest(excerpt: Excerpt, page: AuditEntry[]): Excerpt {
  const { entries, hasOlder, room } = excerpt;
  const joinAt = entries.findIndex(({ number }) => number === page.at(-1)?.number);
  if (joinAt < 0) return { entries: page, hasOlder: page.length === PAGE_SIZE, room: PAGE_SIZE };
  const all = [...page, ...entries.slice(joinAt + 1)];
  return { entries: all.slice(0, room), hasOlder: hasOlder || all.length > room, room };
}

/** `page` was asked for with `before`. It is ignored if the excerpt has moved on since. */
export function withOlder(excerpt: Excerpt, before: number, page: AuditEntry[]): Excerpt {
  if (excerpt.entries.at(-1)?.number !== before) return excerpt;
  return {
    entries: [...excerpt.entries, ...page],
    hasOlder: page.length === PAGE_SIZE,
    room: excerpt.room + PAGE_SIZE,
  };
}

/** A detail starts with the request as JSON, which reads better without its punctuation. Ids become names. */
export function plainDetail(detail: string, nameOf: (id: string) => string | undefined): string {
  const [, json, remark = ""] = /^(\{.*?\})(?: (.*))?$/s.exec(detail) ?? [];
  try {
    const fields = Object.entries<unknown>(JSON.parse(json)).map(
      ([field, value]) => `${field}: ${typeof value === "string" ? (nameOf(value) ?? value) : JSON.stringify(value)}`,
    );
    return [fields.join(", "), serverText(remark)].filter(Boolean).join(" · ");
  } catch {
    // It has no JSON, or that was cut short.
    return detail.startsWith("{") ? detail : serverText(detail);
  }
}
