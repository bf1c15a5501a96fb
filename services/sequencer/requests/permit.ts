import { json } from "node:stream/consumers";
import { reportOptions } from "#contract/api/check-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { volumesRequest } from "#contract/api/permit-schemas.ts";
import { contentDisposition } from "#runtime/service/content-disposition.ts";
import type { Permits } from "../permit/permits.ts";
import { idIn, type Parts } from "./parts.ts";

export function servePermits({ library, files }: Parts, permits: Permits): void {
  files.handle("get-footprint", async ({ query, signal }) => ({
    json: await permits.footprintOf(idIn(query), signal),
  }));
  files.handle("get-volumes", async ({ query, signal }) => ({ json: await permits.volumesOf(idIn(query), signal) }));
  files.handle("set-volumes", async ({ query, body, signal }) => ({
    json: await permits.setInputs(idIn(query), parseRequest(volumesRequest, await json(body)), signal),
  }));
  files.handle("permit", async ({ query, signal }) => {
    const { language } = parseRequest(reportOptions, Object.fromEntries(query));
    const { id, name } = library.find(idIn(query)).summary;
    const { contentType, extension, body } = await permits.packOf(id, language, signal);
    const headers = { "content-type": contentType, "content-disposition": contentDisposition(name, extension) };
    return { headers, body };
  });
}
