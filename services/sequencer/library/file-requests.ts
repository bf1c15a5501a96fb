// Query parameters and responses that the file port's handlers share.
import { etagOf } from "#contract/api/etag.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import type { ShowSummary } from "#proto";
import type { FileAnswer } from "#runtime/service/file-port.ts";

export function idIn(query: URLSearchParams): string {
  return query.get("id") ?? "";
}

export function numberIn(query: URLSearchParams, name: string): number | undefined {
  return query.has(name) ? Number(query.get(name)) : undefined;
}

export function etagHeader(revision: number): Record<string, string> {
  return { etag: etagOf(revision) };
}

export function summaryAnswer(status: number, summary: ShowSummary): FileAnswer {
  return { status, headers: etagHeader(summary.revision), json: summaryFromWire(summary) };
}
