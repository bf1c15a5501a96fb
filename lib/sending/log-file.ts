import { createReadStream } from "node:fs";
import { looksLikeTlog } from "../mavlink/tlog.ts";
import { UserError } from "../service/user-error.ts";

const READ_ADVICE: Record<string, string> = {
  ENOENT: "there is no such file. Check the path.",
  EISDIR: "it is a folder. Name a .tlog inside it.",
  EACCES: "you may not read it. Check its permissions.",
};

/** A telemetry log's bytes, piece by piece. A file that is missing or is no log fails here, before anything is sent. */
export async function openLogFile(path: string): Promise<AsyncIterable<Uint8Array>> {
  const pieces = piecesOf(path);
  const head = await pieces.next();
  if (head.done || !looksLikeTlog(head.value)) {
    await pieces.return();
    const cause = head.done ? "it is empty" : "it is not a MAVLink telemetry log";
    throw cannotSend(path, `${cause}. Give a ground station's .tlog, or leave the file out to send the demo show.`);
  }
  return (async function* () {
    try {
      yield head.value;
      yield* pieces;
    } finally {
      await pieces.return();
    }
  })();
}

async function* piecesOf(path: string): AsyncGenerator<Uint8Array, void, void> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    const code = String((error as NodeJS.ErrnoException).code);
    throw cannotSend(path, READ_ADVICE[code] ?? `reading it failed (${code}). Check the path and the disk.`);
  }
}

function cannotSend(path: string, causeAndRemedy: string): UserError {
  return new UserError(`Cannot send ${JSON.stringify(path)}: ${causeAndRemedy}`);
}
