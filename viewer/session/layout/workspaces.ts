import { defineStrings } from "#ui/language/strings.ts";
import type { PanelId } from "./panels.ts";

interface Workspace {
  /** What it opens on. Where they do not all fit, the first are shown. */
  open: PanelId[];
  /** Its other panels, which have a button too. */
  closed: PanelId[];
  /** It has the left dock to itself here: the others go to the right. */
  aloneAtLeft?: PanelId;
  /** How much of the timeline it opens on. Only a workspace that opens on the editor has one. */
  timeline: "transport" | "ruler" | "editor";
}

const TABLE = {
  live: { open: ["clock", "glance", "compare", "problems"], closed: ["fleet", "safety"], timeline: "transport" },
  design: { open: ["shows", "check", "rehearse"], closed: ["limits", "pyro", "dmxTake", "fleet"], timeline: "editor" },
  site: {
    open: ["scenery", "fences", "anchor", "placement"],
    closed: ["sites", "limits", "rig", "permit"],
    timeline: "transport",
  },
  preflight: {
    open: ["readiness", "clock", "glance", "rollCall"],
    closed: ["slots", "network", "fleet", "logbook"],
    aloneAtLeft: "readiness",
    timeline: "transport",
  },
  review: {
    open: ["recordings", "check", "compare"],
    closed: ["unusual", "dronePage", "incident", "fleet", "logbook"],
    timeline: "ruler",
  },
  present: { open: ["cameras", "outputs", "capture"], closed: ["shows"], timeline: "ruler" },
} satisfies Record<string, Workspace>;

export type WorkspaceId = keyof typeof TABLE;

/** One for each job, in the switcher's order. */
export const WORKSPACES: Record<WorkspaceId, Workspace> = TABLE;
export const WORKSPACE_IDS = Object.keys(WORKSPACES) as WorkspaceId[];

export const workspaceTitles = defineStrings<Record<WorkspaceId, string>>(
  { live: "Live", design: "Design", site: "Site", preflight: "Pre-flight", review: "Review", present: "Present" },
  { live: "实时", design: "设计", site: "场地", preflight: "飞前检查", review: "复盘", present: "呈现" },
);

/** The workspace that a link names, in any letter case and with or without a hyphen. */
export function workspaceNamed(name: string | null): WorkspaceId | undefined {
  return WORKSPACE_IDS.find((id) => id === name?.toLowerCase().replace("-", ""));
}
