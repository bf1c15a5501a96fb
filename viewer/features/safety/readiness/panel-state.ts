import { signal } from "@preact/signals";
import { perSession } from "#session/session.ts";

export type TabId = "reasons" | "slots" | "checklist";
/** What the palette asks of the panel, which may first have to load and hear the verdict. */
export type Request = "find" | "print";

/** Kept outside the panel, which the Inspector or an outage may replace for a while. */
export const panelStateOf = perSession(() => ({
  tab: signal<TabId>("reasons"),
  request: signal<Request | undefined>(),
  /** The code of the reason whose form is open. */
  overriding: signal<string | undefined>(),
  isEditingChecklist: signal(false),
}));
