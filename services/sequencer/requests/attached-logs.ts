import { buffer } from "node:stream/consumers";
import { attachLogQuery } from "#contract/api/attached-log-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { IMPORT_LIMITS, sizeText } from "#contract/limits/import-limits.ts";
import { attachedLogMessages as words } from "#contract/messages/attached-logs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { LogFile } from "#formats/recording/attached-logs/attached-log.ts";
import { ShowKind } from "#proto";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import { setupThread } from "../recordings/stored-recording.ts";
import { idIn, type Parts } from "./parts.ts";

/** Answers the requests for the onboard log of a recording's drone. */
export function serveAttachedLogs({ library, recordings, transport, files }: Parts): void {
  /** `change` gives the new log, or null to remove it. */
  const handle = (name: string, change?: (request: FileRequest) => Promise<LogFile | null>): void =>
    files.handle(name, async (request) => {
      const { summary } = library.find(idIn(request.query));
      const droneId = Number(request.query.get("droneId"));
      if (summary.kind !== ShowKind.RECORDING)
        throw new RequestFailure(409, words.logNeedsRecording({ name: summary.name }));
      if (change) {
        refuseWhileRecording(summary, words.stopThenAttachLog());
        const log = await change(request);
        await recordings.beforeUse(summary.id);
        await recordings.replaceLog(summary.id, droneId, log);
        await transport.settled();
      }
      const { path } = await recordings.fileOf(summary.id);
      return { json: { log: await setupThread(request.signal).callOnce("describeLog", path, droneId) } };
    });

  handle("get-log");
  handle("remove-log", async () => null);
  handle("attach-log", async ({ query, body }) => {
    const { filename = "log" } = parseRequest(attachLogQuery, Object.fromEntries(query));
    const mostBytes = IMPORT_LIMITS.attachedLogBytes;
    return {
      filename,
      bytes: await buffer(limitedBody(body, mostBytes, words.logTooLarge({ most: sizeText(mostBytes) }))),
    };
  });
}
