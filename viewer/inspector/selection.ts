import type { Station } from "../station.ts";

export const INSPECTOR = { id: "inspector", dock: "right" } as const;

/** Selects a drone and opens the inspector on it. With no id, lets go and closes it. */
export function inspect({ selectedId, layout }: Station, id: number | undefined): void {
  selectedId.value = id;
  if (id === undefined) layout.fold(INSPECTOR);
  else layout.show(INSPECTOR);
}
