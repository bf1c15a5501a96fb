// Reads one long body from its standard input, and answers once.
import { workerData } from "node:worker_threads";
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import { read } from "./reading.ts";

async function* body(): AsyncGenerator<Uint8Array> {
  const checkMemory = arrayMemoryCheck();
  for await (const chunk of process.stdin) {
    checkMemory();
    yield chunk;
  }
}

await answerWith(
  () => read(workerData, body()),
  (result) => ("blocks" in result ? result.blocks : []),
);
