import type { FastifyRequest } from "fastify";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { App } from "./app.ts";

/** In this scope a file is the body itself, whatever type it states, and is left unread in `request.raw`. */
export function leaveBodiesUnread(scope: Pick<App, "removeAllContentTypeParsers" | "addContentTypeParser">): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", (_request, _stream, done) => done(null));
}

/** Throws a 413 before a byte is read. The service that reads the body counts too, since a length need not be stated. */
export function checkStatedLength(
  { headers }: Pick<FastifyRequest, "headers">,
  mostBytes: number,
  detail: CodedMessage | string,
): void {
  if (Number(headers["content-length"]) > mostBytes) throw new RequestFailure(413, detail);
}
