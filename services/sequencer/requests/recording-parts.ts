import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { outlineQuery, rangesQuery } from "#contract/api/outline-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { RANGE_LIMITS } from "#contract/limits/recording-limits.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { readAt, withFile } from "#formats/recording/recording-file.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { outlineCalls } from "../recordings/outline-thread.ts";
import { idIn, type Parts } from "./parts.ts";

const THREAD = new URL("../recordings/outline-thread.js", import.meta.url);
const IDLE_MS = 60_000;

/** Lets stations read a recording's file by themselves. Its bytes pass as they are stored, so nothing is decoded here. */
export function serveRecordingParts({ recordings, files, every }: Parts): void {
  // After a crash, a file may be cut back and resumed.
  const runId = randomUUID();
  const editionOf = (id: string): string => {
    if (!recordings.summary(id)) throw new RequestFailure(404, recorderMessages.noSuchRecording({ id }));
    return `${runId}.${id}.${recordings.editionOf(id)}`;
  };
  let thread: Thread<typeof outlineCalls> | undefined;
  let usedAtMs = 0;
  every(HEARTBEAT_MS, () => {
    if (nowMs() - usedAtMs < IDLE_MS) return;
    void thread?.stop();
    thread = undefined;
  });

  files.handle("outline", async ({ query }) => {
    const id = idIn(query);
    const known = parseRequest(outlineQuery, Object.fromEntries(query));
    // A review must work even if an old file's plan cannot be migrated.
    if (recordings.summary(id)?.isRecording === false) await recordings.beforeUse(id).catch(() => {});
    const about = { edition: editionOf(id), isGrowing: !!recordings.summary(id)?.isRecording };
    usedAtMs = nowMs();
    thread ??= new Thread(THREAD, { onCrash: () => (thread = undefined) });
    const json = await thread.call("outline", recordings.pathOf(id), about, known);
    return { headers: { "cache-control": "no-store" }, body: Readable.from([json]) };
  });

  files.handle("ranges", async ({ query }) => {
    const id = idIn(query);
    const asked = parseRequest(rangesQuery, Object.fromEntries(query));
    if (asked.edition !== editionOf(id)) throw new RequestFailure(409, recorderMessages.recordingReplaced());
    const ranges = asked.ranges.split(",").map((range) => range.split(":").map(Number));
    const totalBytes = ranges.reduce((sum, [, length]) => sum + length, 0);
    const parts = await withFile(recordings.pathOf(id), async (file) => {
      const { size } = await file.stat();
      if (totalBytes > RANGE_LIMITS.bytes || ranges.some(([offset, length]) => offset + length > size)) {
        const reason = recorderMessages.rangesOutside({ size, most: RANGE_LIMITS.bytes });
        throw new RequestFailure(400, reason, { field: "ranges" });
      }
      return Promise.all(ranges.map(([offset, length]) => readAt(file, offset, length)));
    });
    const headers = { "content-type": "application/octet-stream", "content-length": `${totalBytes}` };
    return { headers: { ...headers, "cache-control": "no-store" }, body: Readable.from(parts) };
  });
}
