import { Readable } from "node:stream";
import { BODY_LIMITS, tooLarge } from "#contract/api/editing-schemas.ts";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { WrittenShow } from "../curve-store/show-folder.ts";
import type { bodyTask } from "./body-thread.ts";
import { type BodyKind, type EditBody, type EditBodyKind, parseBody, type Result } from "./parse-body.ts";

/** Smaller bodies are parsed on the main thread, which is faster than starting a worker. */
const SHORT_BODY_BYTES = 128 * 1024;
const THREAD = new URL("./body-thread.js", import.meta.url);

/** Turns a show document into a log at `logPath`. The keys of a long one never reach this thread. */
export async function storeDocument(
  { body, signal }: FileRequest,
  logPath: string,
  onReceived: (bytes: number) => void,
): Promise<WrittenShow> {
  const chunks = limitedBody(body, BODY_LIMITS.show, tooLarge("show"), onReceived);
  const written = await readUpload({ kind: "show", logPath }, chunks, signal);
  signal.throwIfAborted();
  return written;
}

export function readEdit({ body, signal }: FileRequest, expected: EditBodyKind): Promise<EditBody> {
  return readUpload(expected, limitedBody(body, BODY_LIMITS.edit, tooLarge("edit")), signal);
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
  return (await runInThread<typeof bodyTask>(THREAD, expected, { input: whole(), signal })) as Result<R>;
}
