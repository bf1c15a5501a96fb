// Reads one long body from its standard input, and answers once.
import { parentPort, workerData } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { read } from "./reading.ts";

export type ThreadAnswer = { result: unknown } | { status: number; detail: string };

try {
  const result = await read(workerData, process.stdin);
  parentPort?.postMessage({ result } satisfies ThreadAnswer, "blocks" in result ? result.blocks : []);
} catch (error) {
  if (!(error instanceof RequestFailure)) throw error;
  parentPort?.postMessage({ status: error.status, detail: error.message } satisfies ThreadAnswer);
}
