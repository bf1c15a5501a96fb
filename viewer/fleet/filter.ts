import type { Station } from "../station.ts";

export const FLEET = { id: "fleet", dock: "left" } as const;

/** Opens the fleet table on a search. */
export function showInFleet({ fleetQuery, layout }: Station, query: string): void {
  fleetQuery.value = query;
  layout.show(FLEET);
}
