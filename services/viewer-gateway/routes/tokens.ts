import { z } from "zod";
import { createdToken, type TokenInfo, tokenInfo, tokenRequest } from "#contract/api/access-schemas.ts";
import { ROLES } from "#contract/limits/enums.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ControlService, type Token } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { AccessCache } from "../access/access-cache.ts";
import type { App } from "../http/app.ts";

const { getAccess, createToken, deleteToken } = ControlService.method;
const tags = ["Access"];
/** Every token goes to every gateway once a second. */
const MAX_RANGES_LENGTH = 1000;

export function addTokenRoutes(api: App, bus: Bus, access: AccessCache): void {
  const tokens = z.object({ tokens: z.array(tokenInfo) });
  api.get(
    "/tokens",
    { schema: { tags, summary: "The tokens, without their secrets", response: { 200: tokens } } },
    async () => ({ tokens: (await bus.request(getAccess, {})).tokens.map(tokenFromWire) }),
  );

  api.post(
    "/tokens",
    { schema: { tags, summary: "Make a token", body: tokenRequest, response: { 201: createdToken } } },
    async ({ body: { name, role, droneIds = "" } }, reply) => {
      const request = { name, role: ROLES.toWire(role), droneIds: tidyRanges(droneIds) };
      const { token, secret } = await bus.request(createToken, request);
      if (!token) throw new TypeError("Control answered without the token");
      await access.refresh();
      reply.code(201).header("cache-control", "no-store");
      return { ...tokenFromWire(token), token: secret };
    },
  );

  api.delete(
    "/tokens/:id",
    { schema: { tags, summary: "Revoke a token", params: z.object({ id: z.string() }), response: { 200: tokenInfo } } },
    async ({ params }) => {
      const token = await bus.request(deleteToken, params);
      await access.refresh();
      return tokenFromWire(token);
    },
  );
}

function tidyRanges(text: string): string {
  const ranges = formatIdRanges(parseIdRanges(text));
  if (ranges === "" && text.trim() !== "") {
    throw new RequestFailure(400, "droneIds names no drone. Write ids like 1,5-9, or leave it out to allow all.");
  }
  if (ranges.length > MAX_RANGES_LENGTH) {
    throw new RequestFailure(400, `droneIds is over ${MAX_RANGES_LENGTH} characters long. Give fewer, wider ranges.`);
  }
  return ranges;
}

function tokenFromWire({ id, name, role, droneIds, createdAtMs }: Token): TokenInfo {
  const createdAt = new Date(createdAtMs).toISOString();
  return { id, name, role: ROLES.fromWire(role), droneIds: droneIds || null, createdAt };
}
