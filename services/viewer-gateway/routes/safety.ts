import type { FastifyReply } from "fastify";
import { etagOf } from "#contract/api/etag.ts";
import { type Comparison, LISTED_DEVIATIONS } from "#contract/api/safety-schemas.ts";
import type { safetyEndpoints } from "#contract/endpoints/safety.ts";
import type { Limits, LimitsChange } from "#contract/limits/safety-limits.ts";
import { limitsChangeCodec, limitsCodec } from "#contract/wire/codecs.ts";
import { safetyCountsFromWire } from "#contract/wire/status-from-wire.ts";
import { columnOf } from "#core/drones/columns.ts";
import { SafetyService, type Comparison as WireComparison } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { hundredths } from "./drone-rows.ts";
import { fenceReader } from "./fences.ts";
import type { Handlers } from "./handler.ts";

const { getSafety, getLimitsInForce, changeLimits, compare } = SafetyService.method;

export function safetyHandlers(bus: Bus): Handlers<typeof safetyEndpoints> {
  const limitsAfter = async (reply: FastifyReply, change: LimitsChange, ifRevision?: number): Promise<Limits> => {
    const answer = await bus.request(changeLimits, limitsChangeCodec.toWire({ ...change, revision: ifRevision }));
    void reply.header("etag", etagOf(answer.revision ?? 0));
    return limitsCodec.fromWire(answer.limits);
  };

  return {
    async getSafety() {
      const [status, inForce] = await Promise.all([bus.request(getSafety, {}), bus.request(getLimitsInForce, {})]);
      const ids = [status.offenderIds, status.hiddenOffenderIds].flatMap((bytes) => [...columnOf(Uint16Array, bytes)]);
      return {
        limits: limitsCodec.fromWire(inForce.limits),
        limitsShowId: inForce.showId || null,
        ...safetyCountsFromWire(status),
        offenderIds: [...new Set(ids)].sort((a, b) => a - b),
      };
    },
    getLiveLimits: ({ reply }) => limitsAfter(reply, {}),
    patchLiveLimits: ({ body, ifRevision, reply }) => limitsAfter(reply, body, ifRevision),
    getComparison: async ({ query: { ids, limit } }) => comparisonFromWire(await bus.request(compare, {}), limit, ids),
    patchComparison: async ({ body }) => comparisonFromWire(await bus.request(compare, body), LISTED_DEVIATIONS),
    readFences: fenceReader(bus),
  };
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
