// A tile address as users paste it from QGIS, Leaflet, OpenLayers, JOSM, Bing or a WMTS service.
import { BlockList, isIP } from "node:net";
import { mapMessages } from "#contract/messages/maps.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { TileId } from "#core/geo/web-mercator.ts";

const BLANK = /\$?\{\$?([^{}]*)\}/g;

/** Cloud machines hand out their credentials here. */
const LINK_LOCAL = new BlockList();
LINK_LOCAL.addSubnet("169.254.0.0", 16);
LINK_LOCAL.addSubnet("fe80::", 10, "ipv6");

const NUMBERS: [names: string[], (tile: TileId) => number | string][] = [
  [["z", "zoom", "level", "tilematrix"], ({ z }) => z],
  [["x", "col", "tilecol"], ({ x }) => x],
  [["y", "row", "tilerow"], ({ y }) => y],
  [["-y", "reversey"], ({ z, y }) => 2 ** z - 1 - y],
  [["q", "quadkey"], quadkeyOf],
  [["r", "ratio"], () => ""],
];

export function isLinkLocal(address: string): boolean {
  const version = isIP(address);
  return version > 0 && LINK_LOCAL.check(address, version === 6 ? "ipv6" : "ipv4");
}

export function tileUrlOf(template: string, tile: TileId): URL {
  const text = template.trim().replace(/%7B(.*?)%7D/gi, "{$1}");
  return new URL(
    text.replace(BLANK, (blank, name: string, at: number) => {
      const fill = NUMBERS.find(([names]) => names.includes(name.toLowerCase()))?.[1];
      if (fill) return `${fill(tile)}`;
      // Servers are a, b and c by convention, but numbered after a prefix, as in `t{s}`.
      if (name === "s") return text[at - 1] === "/" ? "a" : "1";
      const first = /^(?:(\w)-\w|switch:(\w+)(?:,\w+)*)$/.exec(name);
      if (!first) throw refusal(mapMessages.mapAddressHasBlank({ blank: name.length > 20 ? "{…}" : blank }));
      return first[1] ?? first[2];
    }),
  );
}

/** Gives the address's host, or throws a 400 that does not quote it. A tile's numbers can never choose the server. */
export function checkTileAddress(template: string): string {
  const unusable = refusal(mapMessages.mapAddressUnusable({ example: "{z}/{x}/{y}" }));
  const urls = [
    { z: 3, x: 0, y: 0 },
    { z: 4, x: 0, y: 0 },
    { z: 3, x: 1, y: 0 },
    { z: 3, x: 0, y: 1 },
  ].map((tile) => {
    try {
      return tileUrlOf(template, tile);
    } catch (error) {
      throw error instanceof RequestFailure ? error : unusable;
    }
  });
  const [{ protocol, origin, host, hostname, pathname }] = urls;
  const isEachItsOwn = new Set(urls.map((url) => url.pathname + url.search)).size === urls.length;
  if (!/^https?:$/.test(protocol) || !isEachItsOwn || urls.some((url) => url.origin !== origin)) throw unusable;
  if (isLinkLocal(hostname.replace(/[[\]]/g, ""))) throw refusal(mapMessages.mapAddressLinkLocal({ host }));
  if (/\.(pbf|mvt)$/i.test(pathname)) throw refusal(mapMessages.mapIsVector());
  return host;
}

function quadkeyOf({ z, x, y }: TileId): string {
  return Array.from({ length: z }, (_, at) => ((x >> (z - 1 - at)) & 1) + 2 * ((y >> (z - 1 - at)) & 1)).join("");
}

function refusal(reason: CodedMessage): RequestFailure {
  return new RequestFailure(400, reason, { field: "url" });
}
