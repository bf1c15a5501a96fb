import { STATUS_CODES } from "node:http";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { ProblemDetails } from "#contract/api/status-schemas.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

export const PROBLEM_JSON = "application/problem+json; charset=utf-8";

export function problemDetails(status: number, words: CodedMessage | string): ProblemDetails {
  const { reason } = new RequestFailure(status, words);
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, ...reason };
}

/** Every error leaves the gateway through here. */
export function sendError(error: FastifyError | RequestFailure, request: FastifyRequest, reply: FastifyReply): void {
  const details = detailsOf(error);
  if (details.status === 500) request.log.error({ err: error }, "A request failed.");
  void reply.code(details.status).headers(headersOf(details)).type(PROBLEM_JSON).send(JSON.stringify(details));
}

/** What HTTP asks of an answer with this status. */
export function headersOf(details: ProblemDetails): Record<string, string> {
  if (details.status === 401) return { "www-authenticate": "Bearer" };
  return "retryAfterS" in details ? { "retry-after": String(details.retryAfterS) } : {};
}

export function detailsOf(error: FastifyError | RequestFailure): ProblemDetails {
  if (error instanceof RequestFailure) return { ...error.fields, ...problemDetails(error.status, error.reason) };
  if (error.statusCode !== undefined && error.statusCode < 500) return problemDetails(error.statusCode, error.message);
  return problemDetails(500, "The gateway failed to answer. Its log has the cause.");
}
