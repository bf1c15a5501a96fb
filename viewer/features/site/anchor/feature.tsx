import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { AnchorRemedies } from "./remedies.tsx";
import { strings } from "./strings.ts";

export const anchor: Feature = ({ session: { layout } }) => ({
  panels: { anchor: lazy(async () => (await import("./anchor-panel.tsx")).AnchorPanel) },
  slots: { problemRemedies: [AnchorRemedies] },
  actions: () => [{ label: strings().set, detail: strings().purpose, run: () => layout.show("anchor") }],
});
