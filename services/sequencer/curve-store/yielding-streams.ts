import { setImmediate as yieldToEventLoop } from "node:timers/promises";

/** About a millisecond of JSON. */
const CHUNK_LENGTH = 64 * 1024;
const ELEMENTS_PER_PIECE = 100;

/** Yields to the event loop after each chunk. With a fast reader, the stream would otherwise starve playback. */
export async function* yielding(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    await yieldToEventLoop();
  }
}

/** Serialises plain data lazily, in chunks. */
export function* jsonChunks(value: object): Generator<Uint8Array> {
  let chunk = "";
  for (const piece of jsonPieces(value)) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield Buffer.from(chunk);
    chunk = "";
  }
  yield Buffer.from(chunk);
}

function* jsonPieces(value: object): Generator<string> {
  if (Array.isArray(value)) {
    for (let start = 0; start === 0 || start < value.length; start += ELEMENTS_PER_PIECE) {
      yield (start === 0 ? "[" : ",") + JSON.stringify(value.slice(start, start + ELEMENTS_PER_PIECE)).slice(1, -1);
    }
    yield "]";
    return;
  }
  yield "{";
  for (const [place, [name, member]] of Object.entries(value).entries()) {
    yield `${place === 0 ? "" : ","}${JSON.stringify(name)}:`;
    if (typeof member === "object" && member !== null) yield* jsonPieces(member);
    else yield JSON.stringify(member);
  }
  yield "}";
}
