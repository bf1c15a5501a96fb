import type { FastifyRequest } from "fastify";
import { RequestFailure } from "#core/errors/request-failure.ts";

/** The revision that `If-Match` names. Unset if the request is unconditional. */
export function ifRevisionOf({ headers }: Pick<FastifyRequest, "headers">, noun = "show"): number | undefined {
  const text = headers["if-match"]?.trim();
  if (text === undefined || text === "*") return undefined;
  const digits = /^(?:W\/)?"?(\d{1,9})"?$/.exec(text)?.[1];
  if (digits !== undefined) return Number(digits);
  if (noun === "limits") {
    throw new RequestFailure(
      412,
      `If-Match is ${text.slice(0, 80)}, which is not the ETag of these limits. Load them again.`,
    );
  }
  throw new RequestFailure(
    412,
    `If-Match is ${text.slice(0, 80)}, which is not this ${noun}'s ETag. Load the ${noun} again.`,
  );
}
