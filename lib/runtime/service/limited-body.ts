import type { Readable } from "node:stream";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

/** Throws a 413 as soon as the limit is passed. `onProgress` is told the bytes so far. */
export async function* limitedBody(
  body: Readable,
  limitBytes: number,
  refusal: CodedMessage,
  onProgress?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  // Destroying a request would take its answer with it.
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > limitBytes) throw new RequestFailure(413, refusal);
    onProgress?.(bytes);
    yield chunk;
  }
}
