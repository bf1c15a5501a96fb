import type { Drone } from "#client/index.ts";
import { type Link, TICK_MS } from "#session/link/link.ts";
import { type Reading, usePoll } from "#session/link/use-poll.ts";

/** Asks the list, not `/drones/:id`, whose 404 for a lost drone would fill the browser's console. */
export function useDrone(link: Link, id: number): Reading<Drone | undefined> | undefined {
  return usePoll(link, id, TICK_MS, async () => {
    const present = (await link.stage.getDrones({ ids: [id] })).drones.at(0);
    return present ?? (await link.stage.getDrones({ ids: [id], status: "lost" })).drones.at(0);
  });
}
