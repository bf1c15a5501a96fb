// Encodes, compresses and writes one recording.

import { parentPort, workerData } from "node:worker_threads";
import { limitsInForce } from "#contract/api/limit-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { limitsCodec } from "#contract/wire/codecs.ts";
import { reasonOf } from "#core/errors/caught.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type Attachment, packedAttachment } from "#formats/recording/attachments.ts";
import { type Body, CHUNK_LIMITS, CUT_SHORT } from "#formats/recording/format.ts";
import { RecordingWriter } from "#formats/recording/recording-writer.ts";
import { copyAttachment, keysAttachment, type PlanCopy } from "#formats/recording/setup/plan-copy.ts";
import type { PlanMark } from "#formats/recording/setup/plan-marks.ts";
import { anchorIn } from "#formats/recording/setup/read-setup.ts";
import { SetupLog, type SetupSummary } from "#formats/recording/setup/setup-log.ts";
import { type StoredTerrain, storedTerrain } from "#formats/recording/setup/site-changes.ts";
import type { ContextChange } from "./context-monitor.ts";
import type { Captured } from "./frame-capture.ts";
import { type RecordingStats, statsOf } from "./recording-stats.ts";

export interface WriterSetup {
  path: string;
  name: string;
  createdAtMs: number;
  /** Known before its first frame, as for a rehearsal. */
  isSimulated?: boolean;
  /** What the file holds already, if the recording is resumed. */
  resumed?: Body | undefined;
}
export interface WriteFailure {
  isDiskFull: boolean;
  reason: string;
}
/** A large part of the context, which becomes an attachment. */
export type Storable =
  | { kind: "keys"; block: ArrayBuffer }
  | { kind: "copy"; copy: PlanCopy<string> }
  | { kind: "heights"; bytes: Uint8Array };
type OrderInTurn =
  | Captured
  | Exclude<ContextChange, { kind: "terrain" }>
  | { kind: "terrain"; terrain: StoredTerrain | null }
  | { kind: "mark"; mark: PlanMark }
  | { kind: "outline"; question: number }
  /** `isCutShort` if frames had stopped coming by then. */
  | { kind: "finish"; isCutShort: boolean };
export type WriterOrder = OrderInTurn | { kind: "store"; question: number; part: Storable };
export type WriterAnswer =
  | { kind: "taken" }
  | { kind: "stored"; question: number; name: string }
  | { kind: "outline"; question: number; outline: SetupSummary }
  | { kind: "written"; stats: RecordingStats }
  | { kind: "ended"; stats: RecordingStats; failure: WriteFailure | undefined };

/** A steady feed closes its chunks by its own frames, just before this. */
const FLUSH_AFTER_MS = CHUNK_LIMITS.spanMs + 100;
const STATE_SILENT = "The state service had fallen silent when it was stopped, so its end is missing.";

const { path, resumed, ...label }: WriterSetup = workerData;
const answer = (message: WriterAnswer): void => parentPort?.postMessage(message);
const context = resumed ? await SetupLog.resume(path, resumed) : new SetupLog();
const writer = await (resumed ? RecordingWriter.resume(path, resumed) : RecordingWriter.create(path, label));
writer.context = context;
const { body } = writer;
const mutex = new Mutex();
let flushTimer: NodeJS.Timeout | undefined;
let toldChunks = -1;
let hasEnded = false;

function tellProgress(): void {
  if (body.chunks.length === toldChunks) return;
  toldChunks = body.chunks.length;
  clearTimeout(flushTimer);
  flushTimer = undefined;
  answer({ kind: "written", stats: statsOf(body, body.sizeBytes) });
}

function inTurn(task: () => Promise<void>): void {
  void mutex.run(() => (hasEnded ? undefined : task().catch((error: unknown) => end([], failureOf(error)))));
}

async function flush(): Promise<void> {
  await writer.flush();
  tellProgress();
}

async function obey(order: OrderInTurn): Promise<void> {
  if (order.kind === "gap") writer.markGap(order.gap);
  else if (order.kind === "roster") writer.addMessage("roster", order.roster);
  else if (order.kind === "status") {
    writer.addMessage("status", order.status);
    context.setAnchor(anchorIn(order.status));
  } else if (order.kind === "limits")
    context.setLimits(limitsInForce.safeParse(order.limits && limitsCodec.fromWire(order.limits)).data ?? null);
  else if (order.kind === "terrain") context.setTerrain(storedTerrain.nullable().parse(order.terrain));
  else if (order.kind === "mark") context.addMark(order.mark);
  else if (order.kind === "outline") answer({ ...order, outline: context.outline() });
  else if (order.kind === "finish") {
    await writer.flush();
    await end(order.isCutShort && body.chunks.length > 0 ? [STATE_SILENT] : []);
  } else {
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

/** It is compressed while frames go on being written. */
async function store(question: number, part: Storable): Promise<void> {
  const attachment = await attachmentOf(part);
  inTurn(async () => answer({ kind: "stored", question, name: await writer.attach(attachment) }));
}

async function attachmentOf(part: Storable): Promise<Attachment> {
  if (part.kind === "copy") return copyAttachment(part.copy);
  return part.kind === "keys" ? keysAttachment(part.block) : packedAttachment("heights", part.bytes);
}

/** With `warnings` or a `cause`, it ends before it was meant to. */
async function end(warnings: string[], cause?: WriteFailure): Promise<void> {
  hasEnded = true;
  let failure = cause;
  const why = cause && `It stopped early, because ${cause.isDiskFull ? "the disk was full" : `of ${cause.reason}`}.`;
  if (why || warnings.length > 0) writer.addOmission(CUT_SHORT);
  const sizeBytes = await writer.finish(why ? [why] : warnings).catch((error: unknown) => {
    failure ??= failureOf(error);
    return body.sizeBytes;
  });
  answer({ kind: "ended", stats: statsOf(body, sizeBytes), failure });
}

function failureOf(error: unknown): WriteFailure {
  const reason = reasonOf(error);
  return { isDiskFull: reason === "ENOSPC" || reason === "EDQUOT", reason };
}

tellProgress();
parentPort?.on("message", (order: WriterOrder) => {
  if (order.kind === "store") void store(order.question, order.part);
  else inTurn(() => obey(order));
});
