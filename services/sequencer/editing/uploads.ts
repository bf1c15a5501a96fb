import { Readable } from "node:stream";
import { BODY_LIMITS, tooLarge } from "#contract/api/editing-schemas.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { WrittenShow } from "../curve-store/show-folder.ts";
import type { bodyTask } from "./body-thread.ts";
import { type BodyKind, type EditBody, type EditBodyKind, parseBody, type Result } from "./parse-body.ts";

/** Smaller bodies are parsed on the main thread, which is faster than starting a worker. */
const SHORT_BODY_BYTES = 128 * 1024;

export interface Upload {
  body: Readable;
  /** The Content-Length, if given. */
  bytes: number | undefined;
  signal: AbortSignal;
}

/** Turns a show document into a log at `logPath`. The keys of a long one never reach this thread. */
export async function storeDocument(
  upload: Upload,
  logPath: string,
  report: (progress: number) => void,
): Promise<WrittenShow> {
  const written = await readUpload({ kind: "show", logPath }, chunksOf(upload, "show", report), upload.signal);
  upload.signal.throwIfAborted();
  return written;
}

export function readEdit(upload: Upload, expected: EditBodyKind): Promise<EditBody> {
  return readUpload(expected, chunksOf(upload, "edit"), upload.signal);
}

async function* chunksOf(
  { body, bytes }: Upload,
  kind: keyof typeof BODY_LIMITS,
  report?: (progress: number) => void,
): AsyncGenerator<Uint8Array> {
  let received = 0;
  // Destroying the request stream would also drop the response.
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    received += chunk.length;
    if (received > BODY_LIMITS[kind]) throw new RequestFailure(413, tooLarge(kind));
    if (bytes) report?.(received / bytes);
    yield chunk;
  }
}

async function readUpload<R extends BodyKind>(
  expected: R,
  chunks: AsyncGenerator<Uint8Array>,
  signal: AbortSignal,
): Promise<Result<R>> {
  const opening: Uint8Array[] = [];
  for (let bytes = 0; bytes <= SHORT_BODY_BYTES; ) {
    const { done, value } = await chunks.next();
    if (done) return (await parseBody(expected, Readable.from(opening))) as Result<R>;
    opening.push(value);
    bytes += value.length;
  }
  async function* whole(): AsyncGenerator<Uint8Array> {
    try {
      yield* opening;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return (await runInThread<typeof bodyTask>(new URL("./body-thread.js", import.meta.url), expected, {
    input: whole(),
    signal,
  })) as Result<R>;
}
