import * as z from "zod/mini";
import { PANEL_IDS, PANELS, type PanelId } from "./panels.ts";
import { WORKSPACES, type WorkspaceId } from "./workspaces.ts";

const sizePx = z.number().check(z.positive());

const arrangement = z.object({
  /** The most recently opened first. */
  open: z.array(z.enum(PANEL_IDS)),
  isTimelineOpen: z.boolean(),
  /** Only what the user has dragged: a dock's width, a panel's height, the editor's height. */
  sizesPx: z.partialRecord(z.enum([...PANEL_IDS, "left", "right", "editor"]), sizePx),
});

/** How a station has arranged one workspace. */
export type Arrangement = z.infer<typeof arrangement>;
export type RoomNeeds = Partial<Record<PanelId, number | undefined>>;
export type Resizable = keyof Arrangement["sizesPx"];

/** A phone has no room for the timeline as well as a panel and the stage. */
export function defaultArrangement(id: WorkspaceId, isPhone: boolean): Arrangement {
  const { open, timeline } = WORKSPACES[id];
  return { open, isTimelineOpen: timeline !== "transport" && !isPhone, sizesPx: {} };
}

/** Undefined if what was stored is damaged. */
export function readArrangement(stored: unknown): Arrangement | undefined {
  return arrangement.safeParse(stored).data;
}

/** The panels that a dock of this height has room for, taken in order. The first is always shown. */
export function panelsThatFit(wanted: PanelId[], heightPx: number, neededPx: RoomNeeds): PanelId[] {
  const shown: PanelId[] = [];
  let freePx = heightPx;
  for (const id of wanted) {
    const roomPx = neededPx[id] ?? PANELS[id].roomPx ?? 0;
    if (shown.length > 0 && roomPx > freePx) continue;
    shown.push(id);
    freePx -= roomPx;
  }
  return shown;
}
