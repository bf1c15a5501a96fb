import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";

/** Answers with JSON that is written as the client reads it. */
export function sendJsonPieces(reply: FastifyReply, pieces: AsyncIterable<string>): FastifyReply {
  return reply.type("application/json; charset=utf-8").send(Readable.from(pieces, { objectMode: false }));
}
