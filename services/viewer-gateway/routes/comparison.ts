import { z } from "zod";
import { idRangesText, integerText } from "#contract/api/fields.ts";
import { type Comparison, comparison, comparisonSettings } from "#contract/api/safety-schemas.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { SafetyService, type Comparison as WireComparison } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { hundredths } from "./rounding.ts";

const { compare } = SafetyService.method;
const tags = ["Safety"];
const response = { 200: comparison };
const USUAL_LIMIT = 1000;

const querystring = z.object({
  ids: idRangesText.optional().describe("Narrows the three lists; the figures are always of the whole swarm"),
  limit: integerText(0, MAX_DRONES).default(USUAL_LIMIT).describe("How many of the worst drones are listed"),
});

export function addComparisonRoutes(api: App, bus: Bus): void {
  api.get(
    "/comparison",
    { schema: { tags, summary: "How far the drones are from the plan", querystring, response } },
    async ({ query: { ids, limit } }) => comparisonFromWire(await bus.request(compare, {}), limit, ids),
  );

  api.patch(
    "/comparison",
    { schema: { tags, summary: "Set how far a drone may stray", body: comparisonSettings, response } },
    async ({ body }) => comparisonFromWire(await bus.request(compare, body), USUAL_LIMIT),
  );
}

function comparisonFromWire(wire: WireComparison, limit: number, onlyIds?: Uint16Array): Comparison {
  const ids = columnOf(Uint16Array, wire.ids);
  const deviationsM = columnOf(Float32Array, wire.deviationsM, ids.length);
  const wanted = onlyIds && new Set(onlyIds);
  const isWanted = (id: number): boolean => wanted?.has(id) ?? true;
  const listOf = (bytes: Uint8Array): number[] => Array.from(columnOf(Uint16Array, bytes).filter(isWanted));

  // Sorting the bare numbers finds the cut-off far sooner than sorting every drone would.
  const sortedM = deviationsM.filter((_, row) => isWanted(ids[row])).sort();
  const leastM = sortedM[Math.max(sortedM.length - limit, 0)];
  const rows: number[] = [];
  for (let row = 0; row < ids.length; row++) if (deviationsM[row] >= leastM && isWanted(ids[row])) rows.push(row);
  rows.sort((a, b) => deviationsM[b] - deviationsM[a]);

  return {
    showId: wire.showId || null,
    timeS: wire.timeS,
    maxDeviationM: wire.maxDeviationM,
    compared: ids.length,
    overCount: deviationsM.reduce((count, metres) => count + Number(metres > wire.maxDeviationM), 0),
    meanDeviationM: ids.length > 0 ? hundredths(deviationsM.reduce((sum, metres) => sum + metres) / ids.length) : null,
    drones: rows.slice(0, limit).map((row) => ({ id: ids[row], deviationM: hundredths(deviationsM[row]) })),
    missingIds: listOf(wire.missingIds),
    unplannedIds: listOf(wire.unplannedIds),
  };
}
