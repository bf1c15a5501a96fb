// What waits in an edit session's queue.
import { composeEdits, type Edit } from "./edits.ts";
import type { Direction } from "./history.ts";

export interface EditContext {
  /** Edits with the same gesture are one drag: they are coalesced for saving, and undone together. */
  gesture?: symbol | undefined;
  /** Where to show a refusal. */
  field?: string | undefined;
}

export type EditJob = { edit: Edit } & EditContext;
export type Job = EditJob | { direction: Direction; isConfirmed: boolean };

/** Why an edit was not saved. The user can apply `unsaved` again. */
export interface SaveFailure {
  cause: "stale" | "gone" | "error";
  error?: unknown;
  field?: string | undefined;
  unsaved: EditJob[];
}

/** Appends a job, or replaces the last one of the same gesture. */
export function joined<Other extends Job>(jobs: Other[], job: EditJob): (Other | EditJob)[] {
  const last: Job | undefined = jobs.at(-1);
  if (!job.gesture || !last || !("edit" in last) || last.gesture !== job.gesture) return [...jobs, job];
  return [...jobs.slice(0, -1), { ...job, edit: composeEdits(last.edit, job.edit) }];
}
