import { formatIdRanges, runOf, termsOf } from "#core/drones/id-ranges.ts";
import type { Selection } from "./selection.ts";

/** The highlighted drones, else the ids in the fleet table's search, else the inspected drone. */
export function selectedIds({ highlight, query, id }: Selection): string | undefined {
  const terms = termsOf(query.value);
  const searched = terms.every(runOf) ? terms.join(",") : "";
  return formatIdRanges(highlight.value?.ids.value ?? []) || searched || id.value?.toString();
}
