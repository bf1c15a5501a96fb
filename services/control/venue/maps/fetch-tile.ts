// The one place that fetches from a tile address. Only a picture is passed on, and no error quotes more than the host.
import { lookup } from "node:dns";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { buffer } from "node:stream/consumers";
import { mapMessages } from "#contract/messages/maps.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { TileId } from "#core/geo/web-mercator.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { pictureFormatOf } from "../read/picture-format.ts";
import { isVectorTile } from "./files/vector-tile.ts";
import { isLinkLocal, tileUrlOf } from "./tile-address.ts";

const MOST_TILE_BYTES = 4 * 2 ** 20;
const MOST_REDIRECTS = 3;
const TIMEOUT_MS = 20_000;
const NO_TILE = [204, 404];

const checkedLookup: LookupFunction = (host, options, done) =>
  lookup(host, options, (error, found, family) => {
    const isBarred = !error && [found].flat().some((one) => isLinkLocal(typeof one === "string" ? one : one.address));
    done(isBarred ? failure(mapMessages.mapAddressLinkLocal({ host })) : error, found, family);
  });

const AGENT_OPTIONS = { keepAlive: true, maxSockets: 6, timeout: TIMEOUT_MS, lookup: checkedLookup };
const agents = { http: new http.Agent(AGENT_OPTIONS), https: new https.Agent(AGENT_OPTIONS) };

/** Undefined where the server has no tile. Rejects with a 502. */
export async function fetchTile(template: string, tile: TileId): Promise<Uint8Array | undefined> {
  const url = tileUrlOf(template, tile);
  const { host } = url;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const answer = await follow(url, signal);
    const { statusCode: status = 0 } = answer;
    const notAPicture = mapMessages.tileNotAPicture({ host });
    const bytes = await buffer(limitedBody(answer, MOST_TILE_BYTES, notAPicture)).finally(() => answer.destroy());
    if (NO_TILE.includes(status) || (status === 200 && bytes.length === 0)) return undefined;
    if (status !== 200) throw failure(mapMessages.tileServerRefused({ host, status }));
    if (!pictureFormatOf(bytes)) throw failure(isVectorTile(bytes) ? mapMessages.mapIsVector() : notAPicture);
    return bytes;
  } catch (error) {
    if (error instanceof RequestFailure) throw failure(error.reason);
    const reason = signal.aborted ? "ETIMEDOUT" : `${Object(error).code ?? "EPROTO"}`;
    throw failure(mapMessages.tileServerUnreachable({ host, reason }));
  }
}

/** A redirect may stay on the server that the user named, or move to its HTTPS. */
async function follow(url: URL, signal: AbortSignal, redirects = 0): Promise<IncomingMessage> {
  const [{ get }, agent] = url.protocol === "https:" ? [https, agents.https] : [http, agents.http];
  const headers = { "user-agent": "Swarmstage", accept: "image/png,image/jpeg,image/webp" };
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    get(url, { agent, headers, signal }, resolve).on("error", reject);
  });
  const { location } = answer.headers;
  if (!location || Math.floor((answer.statusCode ?? 0) / 100) !== 3) return answer;
  answer.destroy();
  const next = new URL(location, url);
  if (redirects === MOST_REDIRECTS || ![url.origin, `https://${url.hostname}`].includes(next.origin)) {
    throw failure(mapMessages.tileServerRedirects({ host: url.host }));
  }
  return follow(next, signal, redirects + 1);
}

function failure(reason: CodedMessage): RequestFailure {
  return new RequestFailure(502, reason);
}
