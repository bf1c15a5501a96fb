import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { FastifyReply } from "fastify";

/** About a millisecond of work, after which it yields to the event loop. */
const ROWS_PER_TURN = 250;

/** Serialises an object whose last member is a long list, in chunks: 65,536 drones at once would block the stream. */
export async function* jsonList(
  opening: string,
  count: number,
  rowAt: (row: number) => unknown,
): AsyncGenerator<string> {
  yield `${opening}[`;
  for (let start = 0; start < count; start += ROWS_PER_TURN) {
    const length = Math.min(ROWS_PER_TURN, count - start);
    const rows = JSON.stringify(Array.from({ length }, (_, i) => rowAt(start + i))).slice(1, -1);
    yield start === 0 ? rows : `,${rows}`;
    await nextTurn();
  }
  yield "]}";
}

/** Answers with JSON that is written as the client reads it. */
export function sendJsonPieces(reply: FastifyReply, pieces: AsyncIterable<string>): FastifyReply {
  return reply.type("application/json; charset=utf-8").send(Readable.from(pieces, { objectMode: false }));
}
