import { signal } from "@preact/signals";
import { perScene } from "../scene.ts";

export type LightingSource = "take" | "deskOverTake" | "recording" | "unloaded";

/** What the crew is told of the levels in the picture. Unset while they can only be a desk's. */
export const lightingNoteOf = perScene(() => signal<LightingSource | undefined>());
