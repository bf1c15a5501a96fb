import { effect } from "@preact/signals";
import type { Feature } from "#scene/feature.ts";
import type { Layout } from "#session/layout/layout.ts";
import { WORKSPACE_IDS, workspaceNamed } from "#session/layout/workspaces.ts";
import { changeFragment, readFragment } from "#session/link/fragment.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { strings } from "./strings.ts";

/** The workspaces' keys and links, and the list of all keys. */
export const workspaces: Feature = ({ session: { layout } }) => ({
  panels: { keys: lazy(async () => (await import("./keys-page.tsx")).KeysPage) },
  shortcuts: [
    {
      keys: WORKSPACE_IDS.map((_, index) => `Alt+${index + 1}`),
      label: () => strings().workspaces,
      run: (key) => layout.enter(WORKSPACE_IDS[key]),
    },
    {
      keys: ["h"],
      label: () => strings().hidePanels,
      run: () => (layout.panelsHidden.value = !layout.panelsHidden.value),
    },
  ],
  actions: () => [{ label: strings().reset, run: () => layout.reset() }],
  start: () => keepWorkspaceInLink(layout),
});

function keepWorkspaceInLink(layout: Layout): void {
  const writeLink = (): void => changeFragment({ workspace: layout.kiosk.value ? undefined : layout.workspace.value });
  const openLink = (): void => {
    const id = workspaceNamed(readFragment().get("workspace"));
    if (id) layout.enter(id);
    writeLink();
  };
  openLink();
  addEventListener("hashchange", openLink);
  effect(writeLink);
}
