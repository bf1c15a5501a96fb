// Every error leaves the gateway through here, as RFC 9457 problem details with a code.
import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { ProblemDetails } from "#contract/api/status-schemas.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

const PROBLEM_JSON = "application/problem+json; charset=utf-8";

/** An error of Fastify, of a plugin of it, or of Node's HTTP parser. */
type ServerError = Error & { code?: string; statusCode?: number };

const STATUS_BY_PARSER_ERROR: Record<string, number> = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };

const MESSAGE_BY_STATUS: Record<number, () => CodedMessage> = {
  403: gatewayMessages.requestForbidden,
  408: gatewayMessages.requestTimedOut,
  413: gatewayMessages.requestBodyTooLarge,
  414: gatewayMessages.requestHeadersTooLarge,
  415: gatewayMessages.requestTypeUnsupported,
  431: gatewayMessages.requestHeadersTooLarge,
};

export function sendError(error: ServerError, request: FastifyRequest, reply: FastifyReply): void {
  const details = detailsOf(error);
  if (details.status === 500) request.log.error({ err: error }, "A request failed.");
  void reply.code(details.status).headers(headersOf(details)).type(PROBLEM_JSON).send(JSON.stringify(details));
}

/** For a connection that has no Fastify reply: a WebSocket's handshake, or what is not valid HTTP. It is closed. */
export function refuseConnection(error: ServerError, socket: Duplex): void {
  if (!socket.writable) return void socket.destroy();
  const { code = "", message } = error;
  const statusCode = STATUS_BY_PARSER_ERROR[code] ?? 400;
  const details = detailsOf(
    error instanceof RequestFailure ? error : Object.assign(new Error(message), { statusCode }),
  );
  const body = JSON.stringify(details);
  const head = [
    `HTTP/1.1 ${details.status} ${details.title}`,
    "Connection: close",
    `Content-Type: ${PROBLEM_JSON}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    ...Object.entries(headersOf(details)).map(([name, value]) => `${name}: ${value}`),
  ];
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}

/** The headers that HTTP requires with this status. */
function headersOf(details: ProblemDetails): Record<string, string> {
  if (details.status === 401) return { "www-authenticate": "Bearer" };
  return "retryAfterS" in details ? { "retry-after": String(details.retryAfterS) } : {};
}

function detailsOf(error: ServerError): ProblemDetails {
  const failure = error instanceof RequestFailure ? error : failureOf(error);
  const { status, reason, fields } = failure;
  // A refusal may ask the user something, such as the kinds of a map's polygons.
  const question = "question" in failure && failure.question;
  const title = STATUS_CODES[status] ?? "Error";
  return { ...fields, type: "about:blank", title, status, ...reason, ...Object(question) };
}

/** A library's refusal keeps its own sentence as the `detail`. */
function failureOf({ code, statusCode = 500, message }: ServerError): RequestFailure {
  if (statusCode >= 500) return new RequestFailure(500, gatewayMessages.gatewayFailed());
  const isNotJson = code === "FST_ERR_CTP_INVALID_JSON_BODY";
  const reason =
    MESSAGE_BY_STATUS[statusCode] ?? gatewayMessages[isNotJson ? "requestBodyNotJson" : "requestMalformed"];
  return new RequestFailure(statusCode, { ...reason(), detail: message });
}
