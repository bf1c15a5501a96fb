import type { Contributions } from "#scene/feature.ts";
import type { Action } from "#session/layout/action.ts";
import { PANEL_IDS, PANELS, panelTitles } from "#session/layout/panels.ts";
import { WORKSPACE_IDS, workspaceTitles } from "#session/layout/workspaces.ts";
import type { Session } from "#session/session.ts";
import { panelContents } from "../console/panel-contents.ts";
import { strings as consoleStrings } from "../console/strings.ts";
import { strings } from "./strings.ts";

export interface Entry extends Action {
  /** The shortcut that does the same. */
  key?: string | undefined;
}

/** The workspaces, the panels, and all that the features offer just now. */
export function consoleEntries(features: Contributions[], { layout }: Session): Entry[] {
  const text = strings();
  const workspaces = WORKSPACE_IDS.map((id, index) => ({
    label: workspaceTitles()[id],
    detail: `${text.workspace} · ${consoleStrings().purposes[id]}`,
    key: `Alt+${index + 1}`,
    run: () => layout.enter(id),
  }));
  const panels = PANEL_IDS.map((id) => ({
    label: panelTitles()[id],
    detail: `${PANELS[id].dock === "settings" ? consoleStrings().settings : text.panel} · ${panelContents()[id]}`,
    key: PANELS[id].key,
    run: () => layout.show(id),
  }));
  const actions = features.flatMap((feature) => feature.actions?.() ?? []);
  const shortcuts = features
    .flatMap((feature) => feature.shortcuts ?? [])
    .filter(({ keys, when }) => keys.length === 1 && (when?.() ?? true))
    .map(({ keys: [key], label, run }) => ({ label: label(), key, run: () => run(0) }))
    .filter(({ label }) => label !== text.title);
  const keyOf = new Map(shortcuts.map(({ label, key }) => [label, key]));
  return [
    ...workspaces,
    ...panels,
    ...actions.map((action) => ({ ...action, key: keyOf.get(action.label) })),
    ...shortcuts.filter(({ label }) => !actions.some((action) => action.label === label)),
  ];
}
