import { signal } from "@preact/signals";
import type { Action } from "#session/layout/action.ts";
import { perSession } from "#session/session.ts";

interface EditorCommands {
  showId: string;
  addKey(): void;
  /** Only while the editor is in sight. */
  actions?(): Action[];
}

/** The editor sets these when it opens, so that the page need not load its code before then. */
export const editorCommandsOf = perSession(() => signal<EditorCommands | undefined>());
