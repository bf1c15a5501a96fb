import { signal } from "@preact/signals";
import { perSession } from "#session/session.ts";

export type RehearseTab = "flight" | "dropZone";

export const rehearseTabOf = perSession(() => signal<RehearseTab>("flight"));
