import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { Http } from "#client/http.ts";
import { bearerOf } from "#contract/access/bearer.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { ShowSummary } from "#contract/api/show-schemas.ts";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import type { ShowUpload } from "./show-upload.ts";

/** Not through `fetch`, which gives up on an answer after five minutes, and keeps a copy of all that it has sent. */
export async function upload(
  { gatewayUrl, token }: { gatewayUrl: string; token: string | undefined },
  { filename, sizeBytes, body }: ShowUpload,
  options: ImportOptions,
  signal: AbortSignal,
): Promise<ShowSummary> {
  const url = new Http(gatewayUrl, undefined).urlOf("importShow", { query: { ...options, filename } });
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
    method: "POST",
    signal,
    headers: {
      "content-type": "application/octet-stream",
      ...(token ? { authorization: bearerOf(token) } : {}),
      ...(sizeBytes === undefined ? {} : { "content-length": sizeBytes }),
    },
  });
  const broken = (): UserError =>
    new UserError(`The connection to ${gatewayUrl} broke during the import. Check that it runs, and import again.`);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", () => reject(broken()));
      body.on("error", reject).pipe(request);
    });
    const answer = await text(response).catch(() => Promise.reject(broken()));
    const { statusCode = 0, statusMessage, headers } = response;
    if (statusCode < 300) return JSON.parse(answer) as ShowSummary;
    if (headers["content-type"]?.startsWith("application/problem+json")) {
      throw new RequestFailure(statusCode, messageFromWire(JSON.parse(answer)));
    }
    throw new UserError(
      `${gatewayUrl} answered ${statusCode} ${statusMessage}. Check that it is a Swarmstage gateway.`,
    );
  } finally {
    // A refusal may come before the last byte has gone.
    body.destroy();
    request.destroy();
  }
}
