// What the request handlers share: the sequencer's parts, and the file port's query parameters and answers.

import { etagOf } from "#contract/api/etag.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import type { ShowSummary } from "#proto";
import type { FileAnswer, FilePort } from "#runtime/service/file-port.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { Checks } from "../checks/checks.ts";
import type { SiteTerrain } from "../checks/site-terrain.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { StagingStore } from "../curve-store/staging-store.ts";
import type { Importer } from "../import/importer.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { Library } from "../library/library.ts";
import type { SettingsStore } from "../library/settings-store.ts";
import type { ShowLimits } from "../limits/show-limits.ts";
import type { LogbookKeeper } from "../logbook/logbook-keeper.ts";
import type { Plans } from "../plans/plans.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { Transport } from "../transport/transport.ts";

export interface Parts extends ServiceContext {
  library: Library;
  curves: CurveStore;
  recordings: RecordingStore;
  settings: SettingsStore;
  staging: StagingStore;
  limits: ShowLimits;
  terrain: SiteTerrain;
  checks: Checks;
  plans: Plans;
  logbook: LogbookKeeper;
  transport: Transport;
  importer: Importer;
  jobs: Jobs;
  files: FilePort;
}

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
