import type { Feature } from "#scene/feature.ts";
import { panelTitles } from "#session/layout/panels.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";

export const logbook: Feature = ({ session }) => ({
  panels: { logbook: lazy(async () => (await import("./logbook-panel.tsx")).LogbookPanel) },
  slots: {
    inspectorNotices: [lazy(async () => (await import("./grounding.tsx")).GroundingNotice)],
    reasonRemedies: [
      ({ code }) =>
        code === "grounded" ? (
          <Button label={panelTitles().logbook} class="raised" onClick={() => session.layout.show("logbook")} />
        ) : null,
    ],
  },
});
