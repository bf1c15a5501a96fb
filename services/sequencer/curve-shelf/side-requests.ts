import { AUDIO_LIMIT_BYTES, audioOptions, tooLargeFile } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { idIn, numberIn, summaryAnswer } from "../file-requests.ts";
import type { Library } from "../library.ts";
import { checkRevision } from "../shelf.ts";
import { AUDIO_KINDS } from "./audio-type.ts";
import type { CurveShelf } from "./curve-shelf.ts";
import { inTurns, jsonChunks } from "./in-turns.ts";
import { readAudio } from "./side-files.ts";

/** Answers the requests for a show's drone names and audio. */
export function serveNamesAndAudio(files: FilePort, library: Library, shelf: CurveShelf): void {
  const targetOf = ({ query }: FileRequest): { id: string; ifRevision: number | undefined } => {
    const { summary } = library.find(idIn(query));
    if (!shelf.summary(summary.id)) {
      throw new RequestFailure(409, `"${summary.name}" is a recording, which cannot have audio. Bake it first.`);
    }
    const ifRevision = numberIn(query, "ifRevision");
    checkRevision(summary, ifRevision);
    return { id: summary.id, ifRevision };
  };

  files.handle("list-names", async ({ query }) => {
    const { id } = library.find(idIn(query)).summary;
    return { body: inTurns(jsonChunks({ names: shelf.summary(id) ? await shelf.namesOf(id) : [] })) };
  });

  files.handle("get-audio", async (request) => {
    const { facts, body } = await shelf.openAudio(targetOf(request).id);
    return { headers: { "content-type": facts.contentType, etag: `"${facts.checksum}"` }, body };
  });

  files.handle("set-audio", async (request) => {
    const { id, ifRevision } = targetOf(request);
    const { filename = "audio", offsetS = 0 } = parseRequest(audioOptions, Object.fromEntries(request.query));
    const chunks = limitedBody(request.body, AUDIO_LIMIT_BYTES, tooLargeFile("audio"));
    const audio = await readAudio(chunks, { filename, offsetS });
    if (!audio) throw new RequestFailure(400, `The file is not audio of a known kind. Give ${AUDIO_KINDS}.`);
    return summaryAnswer(200, await shelf.setAudio(id, audio, ifRevision));
  });

  files.handle("remove-audio", async (request) => {
    const { id, ifRevision } = targetOf(request);
    return summaryAnswer(200, await shelf.setAudio(id, undefined, ifRevision));
  });
}
