import type { FastifyReply } from "fastify";
import { z } from "zod";
import { etagOf } from "#contract/api/etag.ts";
import { limits, limitsChange } from "#contract/api/limit-schemas.ts";
import { liveSafety, violation } from "#contract/api/safety-schemas.ts";
import type { Limits, LimitsChange } from "#contract/limits/safety-limits.ts";
import { limitsChangeCodec, limitsCodec } from "#contract/wire/codecs.ts";
import { columnOf } from "#core/drones/columns.ts";
import { SafetyService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { ifRevisionOf } from "../http/revisions.ts";

const { getSafety, getLimitsInForce, changeLimits, acknowledge } = SafetyService.method;
const tags = ["Safety"];
/** Room for the most fences, each with the most points. */
export const LIMITS_BODY_BYTES = 16 * 2 ** 20;

export function addSafetyRoutes(api: App, bus: Bus): void {
  const limitsAfter = async (reply: FastifyReply, change: LimitsChange, ifRevision?: number): Promise<Limits> => {
    const answer = await bus.request(changeLimits, limitsChangeCodec.toWire({ ...change, revision: ifRevision }));
    void reply.header("etag", etagOf(answer.revision ?? 0));
    return limitsCodec.fromWire(answer.limits);
  };

  api.get(
    "/safety",
    { schema: { tags, summary: "What breaks the limits in force now", response: { 200: liveSafety } } },
    async () => {
      const [status, inForce] = await Promise.all([bus.request(getSafety, {}), bus.request(getLimitsInForce, {})]);
      const ids = [status.offenderIds, status.hiddenOffenderIds].flatMap((bytes) => [...columnOf(Uint16Array, bytes)]);
      return {
        limits: limitsCodec.fromWire(inForce.limits),
        limitsShowId: inForce.showId || null,
        checkedDrones: status.checkedDrones,
        uncheckedDrones: status.uncheckedDrones,
        coveredDrones: status.coveredDrones,
        closestM: status.closestM ?? null,
        violations: status.violations.map((one) => violation.parse(one)),
        totalViolations: status.totalViolations,
        offenderIds: [...new Set(ids)].sort((a, b) => a - b),
        isSkipping: status.isSkipping,
      };
    },
  );

  const response = { 200: limits };
  api.get("/safety/limits", { schema: { tags, summary: "The live limits", response } }, (_, reply) =>
    limitsAfter(reply, {}),
  );

  api.patch(
    "/safety/limits",
    { bodyLimit: LIMITS_BODY_BYTES, schema: { tags, summary: "Change some of them", body: limitsChange, response } },
    (request, reply) => limitsAfter(reply, request.body, ifRevisionOf(request, "limits")),
  );

  api.post(
    "/problems/:code/acknowledge",
    {
      schema: {
        tags,
        summary: "Quiet a safety problem until more drones join it",
        params: z.object({ code: z.string() }),
        response: { 200: z.object({ code: z.string(), acknowledged: z.literal(true) }) },
      },
    },
    async ({ params: { code } }) => {
      await bus.request(acknowledge, { code });
      return { code, acknowledged: true as const };
    },
  );
}
