import { type ReadonlySignal, signal } from "@preact/signals";
import type { Action } from "#session/layout/action.ts";
import { perSession } from "#session/session.ts";

interface EditorCommands {
  /** The drones whose keys it edits. */
  droneIds: ReadonlySignal<ReadonlySet<number>>;
  addKey(): void;
  actions(): Action[];
}

/** Set while the editor is in sight, so that the page need not load its code before then. */
export const editorCommandsOf = perSession(() => signal<EditorCommands | undefined>());
