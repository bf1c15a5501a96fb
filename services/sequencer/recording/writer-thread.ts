// Encodes, compresses and writes one recording.

import { parentPort, workerData } from "node:worker_threads";
import { SHOW_LIMITS } from "../../../lib/api/words.ts";
import { reasonOf } from "../../../lib/errors/caught.ts";
import { type Body, CHUNK_LIMITS, CUT_SHORT } from "../../../lib/recording/format.ts";
import { RecordingWriter } from "../../../lib/recording/recording-writer.ts";
import { Turns } from "../../../lib/storage/turns.ts";
import { type Facts, factsOf } from "./facts.ts";
import type { Tapped } from "./tap.ts";

export interface WriterSetup {
  path: string;
  name: string;
  createdAtMs: number;
  /** What the file holds already, if the recording is resumed. */
  resumed?: Body | undefined;
}
export interface WriteFailure {
  isDiskFull: boolean;
  reason: string;
}
export type WriterOrder = Tapped | { kind: "finish" };
export type WriterAnswer =
  | { kind: "taken" }
  | { kind: "written"; facts: Facts }
  | { kind: "ended"; facts: Facts; failure: WriteFailure | undefined };

/** A steady feed closes its chunks by its own frames, just before this. */
const FLUSH_AFTER_MS = CHUNK_LIMITS.spanMs + 100;

const { path, resumed, ...label }: WriterSetup = workerData;
const answer = (message: WriterAnswer): void => parentPort?.postMessage(message);
const writer = await (resumed ? RecordingWriter.resume(path, resumed) : RecordingWriter.create(path, label));
const { body } = writer;
const turns = new Turns();
let flushTimer: NodeJS.Timeout | undefined;
let toldBytes = 0;
let hasEnded = false;

function tellProgress(): void {
  if (body.sizeBytes === toldBytes) return;
  toldBytes = body.sizeBytes;
  clearTimeout(flushTimer);
  flushTimer = undefined;
  answer({ kind: "written", facts: factsOf(body, body.sizeBytes) });
}

function inTurn(task: () => Promise<void>): void {
  void turns.take(() => (hasEnded ? undefined : task().catch((error: unknown) => end([], failureOf(error)))));
}

async function flush(): Promise<void> {
  await writer.flush();
  tellProgress();
}

async function obey(order: WriterOrder): Promise<void> {
  if (order.kind === "gap") writer.markGap(order.gap);
  else if (order.kind === "roster") writer.addNote("roster", order.roster);
  else if (order.kind === "status") writer.addNote("status", order.status);
  else if (order.kind === "finish") await writer.flush().then(() => end([]));
  else {
    if (order.isSimulated) writer.markSimulated();
    await writer.addFrame(order.frame);
    answer({ kind: "taken" });
    tellProgress();
    if (writer.timeS >= SHOW_LIMITS.durationS) return end(["It stopped at the greatest length that a show can have."]);
    flushTimer ??= setTimeout(() => {
      flushTimer = undefined;
      inTurn(flush);
    }, FLUSH_AFTER_MS);
  }
}

async function end(warnings: string[], cause?: WriteFailure): Promise<void> {
  hasEnded = true;
  let failure = cause;
  const why = cause && `It stopped early, because ${cause.isDiskFull ? "the disk was full" : `of ${cause.reason}`}.`;
  if (why || warnings.length > 0) writer.addOmission(CUT_SHORT);
  const sizeBytes = await writer.finish(why ? [why] : warnings).catch((error: unknown) => {
    failure ??= failureOf(error);
    return body.sizeBytes;
  });
  answer({ kind: "ended", facts: factsOf(body, sizeBytes), failure });
}

function failureOf(error: unknown): WriteFailure {
  const reason = reasonOf(error);
  return { isDiskFull: reason === "ENOSPC" || reason === "EDQUOT", reason };
}

tellProgress();
parentPort?.on("message", (order: WriterOrder) => inTurn(() => obey(order)));
