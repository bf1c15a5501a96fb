import type { ShowExtras } from "#contract/api/import-schemas.ts";
import type { ShowChange } from "#contract/api/show-schemas.ts";
import { describeProblem } from "#contract/problems/catalog.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Cue, ShowSummary } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";

export interface SummaryChange extends Pick<ShowChange, "firstId" | "placement" | "audioOffsetS"> {
  name?: string | undefined;
  /** Checked, and sorted by time. */
  cues?: Cue[] | undefined;
}

export interface ExportOptions {
  rateHz?: number | undefined;
  /** What was set for a show of curves. Its limits are laid over those that its file came with. */
  own?: Pick<ShowExtras, "limits" | "fences" | "slots" | "dropZone">;
}

export interface ShowExport {
  contentType: string;
  /** Without the dot. */
  extension: string;
  body: AsyncIterable<Uint8Array>;
}

/** Where the shows of one kind are kept. Methods that take an id are called only with one that `summary` knows. */
export interface ShowStore {
  list(): ShowSummary[];
  summary(id: string): ShowSummary | undefined;
  /** Safe on disk before it resolves. */
  update(id: string, change: SummaryChange, ifRevision: number | undefined, deadline: Deadline): Promise<ShowSummary>;
  settingsOf(id: string): Promise<ShowSettings>;
  /** `change` gives the parts to replace, or throws. Safe on disk before it resolves, to all the settings. */
  changeSettings(id: string, change: (settings: ShowSettings) => ShowSettings): Promise<ShowSettings>;
  remove(id: string, ifRevision: number | undefined): Promise<void>;
  /** Never holds up the thread, which may be playing another show. */
  openPlayer(id: string): Promise<Player>;
  /** Throws a 400 that lists the formats it has, if this is not one of them. */
  export(id: string, format: string, signal: AbortSignal, options?: ExportOptions): Promise<ShowExport>;
  /** Calls back after a show has come, gone or changed. `playsDifferently` if a player opened before is outdated. */
  onChange(listener: (id: string, playsDifferently: boolean) => void): void;
  /** Finishes what is being written. */
  close(): Promise<void>;
}

export function unreadableData(path: string): RequestFailure {
  return new RequestFailure(
    409,
    describeProblem({ code: "storedDataUnreadable", count: 1, params: { files: path } }, "en"),
  );
}

/** Throws a 412 if the show has been edited since the revision that an edit was based on. */
export function checkRevision({ name, revision }: ShowSummary, ifRevision: number | undefined): void {
  if (ifRevision === undefined || ifRevision === revision) return;
  throw new RequestFailure(
    412,
    `Someone else has changed "${name}": it is at revision ${revision}, not ${ifRevision}. Load it again, then repeat the edit.`,
  );
}
