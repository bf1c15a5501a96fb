import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { dmxBlocksQuery, dmxMomentQuery, dmxTakeSource } from "#contract/api/dmx-take-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { DMX_TAKE_EXTENSION, DMX_TAKE_LIMITS } from "#contract/limits/dmx-take-limits.ts";
import { dmxTakeMessages } from "#contract/messages/dmx-take.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { takeTooLarge } from "#formats/dmx-take/take-file.ts";
import { contentDisposition } from "#runtime/service/content-disposition.ts";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import type { DmxTakes, TakeEdit } from "../dmx/dmx-takes.ts";
import type { StoredDmx } from "../dmx/stored-dmx.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

const BYTES = { "content-type": "application/octet-stream" };

/** Answers the requests that make, replace and download a show's DMX take. */
export function serveDmxTakes({ library, curves, files }: Parts, takes: DmxTakes): void {
  const handle = (name: string, work: (edit: TakeEdit, request: FileRequest) => Promise<void>): void =>
    files.handle(name, async (request) => {
      const { query, signal } = request;
      await work({ id: idIn(query), ifRevision: numberIn(query, "ifRevision"), signal }, request);
      const answer = await takes.describe(idIn(query));
      return { headers: etagHeader(answer.revision), json: answer };
    });

  handle("get-dmx-take", async () => {});
  handle("delete-dmx-take", (edit) => takes.delete(edit));
  handle("upload-dmx-take", (edit, { query, body }) => {
    if (Number(query.get("bytes")) > DMX_TAKE_LIMITS.bytes) throw new RequestFailure(413, takeTooLarge());
    return takes.upload(edit, limitedBody(body, DMX_TAKE_LIMITS.bytes, takeTooLarge()));
  });
  handle("copy-dmx-take", async (edit, { body }) =>
    takes.copyFrom(edit, parseRequest(dmxTakeSource, await json(body)).recordingId),
  );
  handle("start-dmx-capture", (edit) => takes.startCapture(edit));
  handle("save-dmx-capture", ({ id }) => takes.saveCapture(id));
  handle("discard-dmx-capture", ({ id }) => takes.discardCapture(id));

  files.handle("download-dmx-take", async ({ query }) => {
    const { store, summary } = library.find(idIn(query));
    const { id, name } = summary;
    const take = store === curves && (await curves.withLock(id, undefined, ({ staging }) => staging.dmxTakeFile()));
    if (!take) throw new RequestFailure(404, dmxTakeMessages.noDmxTake({ name }));
    const about = {
      "content-length": `${take.sizeBytes}`,
      "content-disposition": contentDisposition(name, DMX_TAKE_EXTENSION),
    };
    return { headers: { ...BYTES, ...about }, body: createReadStream(take.path) };
  });
}

/** Gives the levels of takes and of recordings, and the rigs of recordings. */
export function serveStoredDmx({ files }: Parts, stored: StoredDmx): void {
  files.handle("played-dmx", async () => ({ json: await stored.played() }));
  files.handle("dmx-moment", async ({ query }) => {
    const { timeS } = parseRequest(dmxMomentQuery, Object.fromEntries(query));
    const source = await stored.fileOf(idIn(query));
    return { json: source ? await stored.thread.call("moment", source, timeS) : { universes: [] } };
  });
  files.handle("dmx-blocks", async ({ query }) => {
    const { fromS, durationS } = parseRequest(dmxBlocksQuery, Object.fromEntries(query));
    const source = await stored.fileOf(idIn(query));
    const frames = source ? await stored.thread.call("frames", source, fromS, fromS + durationS) : [];
    return { headers: { ...BYTES, "cache-control": "no-store" }, body: Readable.from(frames) };
  });
  files.handle("recorded-rigs", async ({ query }) => {
    const source = await stored.fileOf(idIn(query));
    return { json: { rigs: source?.kind === "recording" ? await stored.thread.call("rigs", source) : [] } };
  });
  files.handle("recorded-rig-file", async ({ query }) => {
    const [source, fileId] = [await stored.fileOf(idIn(query)), query.get("fileId") ?? ""];
    const bytes = source?.kind === "recording" && (await stored.thread.call("rigFile", source, fileId));
    if (!bytes) throw new RequestFailure(404, dmxTakeMessages.noSuchRecordedRig());
    return {
      headers: { ...BYTES, "cache-control": "private, max-age=31536000, immutable" },
      body: Readable.from([bytes]),
    };
  });
}
