import type { CheckResult } from "../../api/check-schemas.ts";

export interface ReportOptions {
  language: "en" | "zh";
  createdAt: Date;
}

/** A check as one HTML page that needs nothing else. */
export function reportOf(result: CheckResult, { language, createdAt }: ReportOptions): string {
  const json = JSON.stringify({ createdAt, ...result }, null, 2)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
  return `<!doctype html><html lang="${language}"><meta charset="utf-8"><pre>${json}</pre></html>`;
}
