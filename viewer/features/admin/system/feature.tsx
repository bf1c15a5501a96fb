import "./system.css";
import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { offerServer, SystemRemedies } from "./remedies.tsx";
import { strings } from "./strings.ts";

export const system: Feature = ({ session }) => ({
  actions: () => [{ label: strings().addServer, needs: "patchConfig", run: () => offerServer(session, "") }],
  slots: { problemRemedies: [SystemRemedies] },
  panels: { system: lazy(async () => (await import("./system-page.tsx")).SystemPage) },
});
