// Encodes, compresses and writes one recording. `open` comes first, and calls take effect in the order made.
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import type { RecordingStats } from "./recording-stats.ts";
import { type Entry, type LargePart, type WriterOptions, WriteSession } from "./write-session.ts";

let opened: Promise<WriteSession>;

export const writerCalls = exposeCalls({
  open(options: WriterOptions, onChunk: (stats: RecordingStats) => void) {
    opened = WriteSession.open(options, onChunk);
    return opened.then((session) => session.stats);
  },
  write: (entry: Entry) => opened.then((session) => session.write(entry)).finally(limitGarbage),
  attach: (part: LargePart) => opened.then((session) => session.attach(part)).finally(limitGarbage),
  setupSummary: () => opened.then((session) => session.setupSummary()),
  flush: () => opened.then((session) => session.flush()),
  finish: (lack: CodedMessage | undefined) => opened.then((session) => session.finish(lack)),
  ended: () => opened.then((session) => session.ended),
});
