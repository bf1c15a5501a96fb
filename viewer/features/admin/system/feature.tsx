import "./system.css";
import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { offerServer, ReasonRemedies, SystemRemedies, showThresholds } from "./remedies.tsx";
import { strings } from "./strings.ts";

export const system: Feature = ({ session }) => ({
  actions: () => [
    { label: strings().addServer, needs: "patchConfig", run: () => offerServer(session, "") },
    { label: strings().parts.health, detail: strings().setCells, run: () => showThresholds(session) },
  ],
  slots: { problemRemedies: [SystemRemedies], reasonRemedies: [ReasonRemedies] },
  panels: { system: lazy(async () => (await import("./system-page.tsx")).SystemPage) },
});
