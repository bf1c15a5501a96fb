import type { AuditEntry } from "#client/index.ts";
import type { AuditCode } from "#contract/endpoints/audit-sentence.ts";
import { fieldLabel, fieldQuantity } from "#contract/messages/field-labels.ts";
import { accessStrings } from "#session/access/strings.ts";
import { messageText } from "#ui/language/messages.ts";
import { language } from "#ui/language/strings.ts";

export const PAGE_SIZE = 100;

/** A contiguous part of the log, newest first. */
interface Excerpt {
  entries: AuditEntry[];
  hasOlder: boolean;
  /** How many entries the reader has asked to see. */
  capacity: number;
}

export const NOTHING_READ: Excerpt = { entries: [], hasOlder: false, capacity: PAGE_SIZE };

/**
 * Merges in the newest page. If it does not overlap the loaded entries, those are dropped, so that no gap is hidden.
 */
export function withNewest(excerpt: Excerpt, page: AuditEntry[]): Excerpt {
  const { entries, hasOlder, capacity } = excerpt;
  const joinAt = entries.findIndex(({ number }) => number === page.at(-1)?.number);
  if (joinAt < 0) return { entries: page, hasOlder: page.length === PAGE_SIZE, capacity: PAGE_SIZE };
  const all = [...page, ...entries.slice(joinAt + 1)];
  return { entries: all.slice(0, capacity), hasOlder: hasOlder || all.length > capacity, capacity };
}

/** `page` was asked for with `before`. It is ignored if the excerpt has moved on since. */
export function withOlder(excerpt: Excerpt, before: number, page: AuditEntry[]): Excerpt {
  if (excerpt.entries.at(-1)?.number !== before) return excerpt;
  return {
    entries: [...excerpt.entries, ...page],
    hasOlder: page.length === PAGE_SIZE,
    capacity: excerpt.capacity + PAGE_SIZE,
  };
}

/** Changes whose values the sentence does not give. Other requests add only ids to it. */
const WITH_VALUES: string[] = [
  "changeSettings",
  "changeShowControl",
  "startTimecodeFeed",
  "changeLiveLimits",
  "changeShowLimits",
  "changeDeviation",
  "changePlayback",
  "changeConditions",
  "changeShow",
  "moveShow",
  "setAnchor",
  "createToken",
  "addFailure",
] satisfies AuditCode[];

/** What a detail adds to its entry's sentence. It is the request as JSON, whole or cut short, then the note's sentence. */
export function plainDetail(entry: Pick<AuditEntry, "detail" | "note" | "code" | "params">): string {
  const { detail, note, code, params } = entry;
  const json = detail.slice(0, detail.length - (note?.detail.length ?? 0)).trimEnd();
  const values = WITH_VALUES.includes(code) ? plainValues(json, Object.values(params)) : "";
  return [values, note && messageText(note)].filter(Boolean).join(" · ");
}

function plainValues(json: string, said: unknown[]): string {
  try {
    return Object.entries<unknown>(JSON.parse(json))
      .filter(([, value]) => !said.includes(value))
      .map(([field, value]) => `${fieldLabel(field, language.value)}: ${plainValue(field, value)}`)
      .join(", ");
  } catch {
    return json;
  }
}

function plainValue(path: string, value: unknown): string {
  if (typeof value === "number") return fieldQuantity(path, value);
  if (typeof value === "boolean") return value ? "✓" : "✗";
  if (path === "role") return new Map<unknown, string>(Object.entries(accessStrings().roles)).get(value) ?? `${value}`;
  if (typeof value !== "object" || value === null) return String(value ?? "–");
  const parts = Object.entries(value).map(([name, part]) => {
    const isNamed = !Array.isArray(value) && name.length > 1;
    return isNamed ? `${fieldLabel(name, language.value)} ${plainValue(name, part)}` : plainValue(path, part);
  });
  return Array.isArray(value) ? parts.join("; ") || "–" : `(${parts.join(", ")})`;
}
