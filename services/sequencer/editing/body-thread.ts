// Parses one large request body from standard input.
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { type BodyKind, read } from "./parse-body.ts";

async function* body(): AsyncGenerator<Uint8Array> {
  const checkMemory = arrayMemoryCheck();
  for await (const chunk of process.stdin) {
    checkMemory();
    yield chunk;
  }
}

export const readingTask = exposeTask(
  (expected: BodyKind) => read(expected, body()),
  (result) => ("blocks" in result ? result.blocks : []),
);
