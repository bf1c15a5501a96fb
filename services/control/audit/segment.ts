// One file of the audit log: a line of JSON for each entry, named for the number of its first.

import { z } from "zod";
import { codedMessage } from "#contract/api/message-schemas.ts";
import { auditCodeOf } from "#contract/endpoints/audit-sentence.ts";
import { PATH_PARAMETER } from "#contract/endpoints/define-endpoints.ts";
import { ENDPOINT_LIST } from "#contract/endpoints/table.ts";
import { generalMessages } from "#contract/messages/general.ts";

const NAME = /^(\d{12})\.jsonl$/;
const MAX_TEXT_LENGTH = 1000;

/** A cut may split a surrogate pair, and a lone surrogate is not valid Unicode. */
const text = z.string().transform((value) => value.slice(0, MAX_TEXT_LENGTH).replace(/\p{Surrogate}/gu, "\uFFFD"));

const storedEntry = z.object({
  number: z.int().positive(),
  timeMs: z.number().min(0).max(8.64e15),
  actor: text,
  action: text,
  detail: text,
  status: z.int().min(0).max(999),
  via: text,
  address: text,
  id: text,
  code: text.optional(),
  params: z.record(z.string(), text).optional(),
  note: codedMessage.optional(),
});
export type Entry = z.infer<typeof storedEntry>;

export function segmentName(firstNumber: number): string {
  return `${String(firstNumber).padStart(12, "0")}.jsonl`;
}

/** The first numbers of the segments among these files, ascending. */
export function segmentsAmong(fileNames: string[]): number[] {
  return fileNames.flatMap((name) => NAME.exec(name)?.slice(1).map(Number) ?? []).sort((a, b) => a - b);
}

/** Unset if it is no entry that could be read back. */
export function lineOf(entry: Entry): string | undefined {
  const { data } = storedEntry.safeParse(entry);
  return data && `${JSON.stringify(data)}\n`;
}

/** Skips a line that is damaged, or that a crash cut short. */
export function* newestFirst(segmentText: string): Generator<Entry> {
  for (const line of segmentText.split("\n").reverse()) {
    const entry = line ? parseLine(line) : undefined;
    if (entry) yield entry;
  }
}

const ACTIONS = ENDPOINT_LIST.filter(([, { audit }]) => audit).map(([, endpoint]) => ({
  pattern: new RegExp(`^${endpoint.route.replace(PATH_PARAMETER, "[^/]+")}$`),
  code: auditCodeOf(endpoint),
}));

/** The start of a `detail`: compact JSON, which has no space outside its strings, or JSON that was cut short. */
const REQUEST = /^\{(?:"(?:[^"\\]|\\.)*"|[^" ])*\}(?= |$)|^\{.*?[}…](?= |$)/s;

/** Migrates a line of the first format, which had no code and no note. */
function migrated(entry: Entry): Entry {
  const text = entry.detail.replace(REQUEST, "").trimStart();
  return { ...entry, code: codeOfUncoded(entry), ...(text && { note: generalMessages.text({ text }) }) };
}

function codeOfUncoded({ via, action }: Entry): string {
  if (via === "control") return action === "DELETE /hold" ? "endHold" : "leaveOut";
  return ACTIONS.find(({ pattern }) => pattern.test(action))?.code ?? "other";
}

function parseLine(line: string): Entry | undefined {
  try {
    const entry = storedEntry.parse(JSON.parse(line));
    return entry.code ? entry : migrated(entry);
  } catch {
    return undefined;
  }
}
