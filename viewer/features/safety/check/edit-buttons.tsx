import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { checkerOf } from "./checker.ts";
import { strings } from "./strings.ts";

/** Both of a close pair. */
const DRONES_OFFERED = 2;

/**
 * Opens the editor on the drones of the selected finding. A check's charts otherwise replace the editor in the dock.
 */
export function EditButtons({ showId }: { showId: string }): JSX.Element | null {
  const session = useSession();
  const checker = checkerOf(session);
  const visited = checker.visited.value;
  const loaded = session.link.loadedShow.value;
  if (visited?.showId !== showId || loaded?.id !== showId || loaded.kind !== "curves") return null;
  const edit = (droneId: number): void =>
    batch(() => {
      session.selection.id.value = droneId;
      checker.areChartsOpen.value = false;
      session.layout.isBottomOpen.value = true;
    });
  return (
    <div class="chips">
      {visited.moment.droneIds.slice(0, DRONES_OFFERED).map((droneId) => (
        <button key={droneId} type="button" class="raised" onClick={() => edit(droneId)}>
          {strings().editDrone(droneId)}
        </button>
      ))}
    </div>
  );
}
