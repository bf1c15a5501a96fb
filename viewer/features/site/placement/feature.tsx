import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { placedShowIdOf } from "./placed-show.ts";
import { strings } from "./strings.ts";

export const placement: Feature = ({ session: { layout } }) => ({
  panels: { placement: lazy(async () => (await import("./placement-panel.tsx")).PlacementPanel) },
  slots: { showActions: [PlacementButton] },
  actions: () => [{ label: strings().action, detail: strings().actionDetail, run: () => layout.show("placement") }],
});

function PlacementButton({ show }: { show: ShowSummary }): JSX.Element | null {
  const session = useSession();
  const open = (): void => {
    placedShowIdOf(session).value = show.id;
    session.layout.show("placement");
  };
  return show.kind === "curves" ? <Button label={strings().menu} class="raised" onClick={open} /> : null;
}
