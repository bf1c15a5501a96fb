// Parses one large request body from standard input.
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { type BodyKind, parseBody } from "./parse-body.ts";

async function* body(): AsyncGenerator<Uint8Array> {
  const checkMemory = arrayMemoryCheck();
  for await (const chunk of process.stdin) {
    checkMemory();
    yield chunk;
  }
}

export const bodyTask = exposeTask(
  (expected: BodyKind) => parseBody(expected, body()),
  (result) => ("blocks" in result ? result.blocks : []),
);
