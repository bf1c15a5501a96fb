import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { FastifyReply } from "fastify";

/** About a millisecond of work, after which it yields to the event loop. */
const ROWS_PER_TURN = 250;

/** A list whose items are made only as they are read. */
export interface Rows<Row = unknown> {
  count: number;
  at(row: number): Row;
}

/**
 * Answers with an object whose last member is a long list, in chunks: 65,536 drones at once would block the stream.
 * `opening` is the JSON before the list.
 */
export function sendJsonList(reply: FastifyReply, opening: string, { count, at }: Rows): FastifyReply {
  async function* pieces(): AsyncGenerator<string> {
    yield `${opening}[`;
    for (let start = 0; start < count; start += ROWS_PER_TURN) {
      const length = Math.min(ROWS_PER_TURN, count - start);
      const rows = JSON.stringify(Array.from({ length }, (_, i) => at(start + i))).slice(1, -1);
      yield start === 0 ? rows : `,${rows}`;
      await nextTurn();
    }
    yield "]}";
  }
  return reply.type("application/json; charset=utf-8").send(Readable.from(pieces(), { objectMode: false }));
}
