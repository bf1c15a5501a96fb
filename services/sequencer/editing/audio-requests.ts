import { AUDIO_LIMIT_BYTES, audioOptions, tooLargeFile } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import { readAudio } from "../curve-store/folder-files.ts";
import { jsonChunks, yielding } from "../curve-store/yielding-streams.ts";
import { idIn, numberIn, summaryAnswer } from "../library/file-requests.ts";
import type { Library } from "../library/library.ts";
import { checkRevision } from "../library/refusals.ts";

/** Answers the requests for a show's drone names and audio. */
export function serveNamesAndAudio(files: FilePort, library: Library, curves: CurveStore): void {
  const targetOf = ({ query }: FileRequest): { id: string; ifRevision: number | undefined } => {
    const { summary } = library.find(idIn(query));
    if (!curves.summary(summary.id)) {
      throw new RequestFailure(409, recorderMessages.recordingTakesNoAudio({ name: summary.name }));
    }
    const ifRevision = numberIn(query, "ifRevision");
    checkRevision(summary, ifRevision);
    return { id: summary.id, ifRevision };
  };

  files.handle("list-names", async ({ query }) => {
    const { id } = library.find(idIn(query)).summary;
    return { body: yielding(jsonChunks({ names: curves.summary(id) ? await curves.namesOf(id) : [] })) };
  });

  files.handle("get-audio", async (request) => {
    const { info, body } = await curves.openAudio(targetOf(request).id);
    return { headers: { "content-type": info.contentType, etag: `"${info.checksum}"` }, body };
  });

  files.handle("set-audio", async (request) => {
    const { id, ifRevision } = targetOf(request);
    const { filename = "audio", offsetS = 0 } = parseRequest(audioOptions, Object.fromEntries(request.query));
    const chunks = limitedBody(request.body, AUDIO_LIMIT_BYTES, tooLargeFile("audio"));
    const audio = await readAudio(chunks, { filename, offsetS });
    if (!audio) throw new RequestFailure(400, libraryMessages.audioKindUnknown());
    return summaryAnswer(200, await curves.setAudio(id, audio, ifRevision));
  });

  files.handle("remove-audio", async (request) => {
    const { id, ifRevision } = targetOf(request);
    return summaryAnswer(200, await curves.setAudio(id, undefined, ifRevision));
  });
}
