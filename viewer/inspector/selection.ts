import { useLayoutEffect } from "preact/hooks";
import type { Station } from "../station.ts";

export const INSPECTOR = { id: "inspector", dock: "right" } as const;

/** Stations whose right dock holds a form that acts on the selected drone. */
const selectingInPlace = new WeakSet<Station>();

/** While the calling component is on the page, selecting a drone does not put the inspector in its place. */
export function useSelectionInPlace(station: Station): void {
  useLayoutEffect(() => {
    selectingInPlace.add(station);
    return () => void selectingInPlace.delete(station);
  }, [station]);
}

/** Selects a drone and opens the inspector on it. With no id, lets go and closes it. */
export function inspect(station: Station, id: number | undefined): void {
  const { selectedId, layout } = station;
  selectedId.value = id;
  if (id === undefined) layout.fold(INSPECTOR);
  else if (!selectingInPlace.has(station)) layout.show(INSPECTOR);
}
