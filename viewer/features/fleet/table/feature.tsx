import "./fleet.css";
import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { healthProblems } from "#contract/problems/health-problems.ts";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { ClearButton } from "./clear-button.tsx";
import { askToClear, ClearQuestion } from "./clear-question.tsx";
import { isSearchWantedOf } from "./search-focus.ts";
import { strings } from "./strings.ts";

export const fleet: Feature = ({ session }) => ({
  panels: { fleet: lazy(async () => (await import("./fleet-panel.tsx")).FleetPanel) },
  slots: { problemRemedies: [FleetRemedies], page: [ClearQuestion] },
  actions: () => [
    ...(["fault", "lost", "stale"] as const).map((status) => ({
      label: strings().list[status],
      run: () => session.selection.search(status),
    })),
    { label: strings().clear, detail: strings().clearDetail, needs: "clearDrones", run: () => askToClear(session) },
  ],
  shortcuts: [
    {
      keys: ["/"],
      label: () => strings().search,
      run() {
        session.layout.show("fleet");
        isSearchWantedOf(session).value = true;
      },
    },
  ],
});

/** A problem lists only so many drones, while these searches find them all. */
const SEARCHES: Partial<Record<string, string>> = {
  dronesLost: "lost",
  positionStale: "stale",
  aircraftNotFit: "fault warning",
  rtkStopped: "rtkStopped",
};

function FleetRemedies({ problem: { code, droneIds } }: { problem: Problem }): JSX.Element {
  const { selection, layout, review } = useSession();
  const showInFleet = (): void => {
    review.close();
    selection.search(SEARCHES[code] ?? textFromIds(droneIds));
  };
  return (
    <>
      {droneIds.length > 0 && <Button label={strings().showInFleet} class="raised" onClick={showInFleet} />}
      {Object.hasOwn(healthProblems, code) && layout.workspace.value !== "preflight" && (
        <Button label={strings().openPreflight} class="raised" onClick={() => layout.enter("preflight")} />
      )}
      {code === "dronesLost" && <ClearButton look="raised" />}
    </>
  );
}
