import { randomBytes } from "node:crypto";
import { request } from "node:http";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { tilesOver, WORLD } from "#core/geo/web-mercator.ts";
import { geotiffHead, plainTile, pmtilesHead } from "#kit/maps.ts";
import { metric, startStage } from "#kit/stage.ts";
import { atMost, noted, percentile, type Section } from "./report.ts";

const LIMIT_MB = 300;
const TILES_A_ZOOM = 6;
const SIDE_PX = 22_400;

function* repeated(head: Uint8Array, part: Uint8Array, count: number): Iterable<Uint8Array> {
  yield head;
  for (let at = 0; at < count; at++) yield part;
}

const FILES: Record<string, () => Iterable<Uint8Array>> = {
  PMTiles: () => repeated(pmtilesHead(1365, 1.5e6), Buffer.concat([plainTile([9, 9, 9, 255])], 1.5e6), 1365),
  "GeoTIFF in UTM, in strips and without overviews": () => {
    const head = geotiffHead({ width: SIDE_PX, height: SIDE_PX, epsg: 32_632, affine: [0.05, 0, 4e5, 0, -0.05, 5e6] });
    return repeated(head, randomBytes(4 * SIDE_PX), SIDE_PX);
  },
};

function upload(url: string, chunks: Iterable<Uint8Array>): Promise<VenueAsset> {
  return new Promise((resolve, reject) => {
    const sending = request(`${url}/api/v1/venue/assets?kind=map`, { method: "POST" }, (answer) => {
      json(answer).then((body) => (answer.statusCode === 201 ? resolve(body as VenueAsset) : reject(body)), reject);
    });
    Readable.from(chunks).pipe(sending.on("error", reject));
  });
}

export async function* largeMaps(): AsyncGenerator<Section> {
  for (const [title, chunksOf] of Object.entries(FILES)) {
    const stage = await startStage({ bus: "nats" });
    const memoryMb = async (): Promise<number> => {
      const texts = await Promise.all(["control", "viewer-gateway"].map((service) => stage.metrics(service)));
      return Math.max(...texts.map((text) => Number(metric(text, "swarmstage_process_resident_memory_bytes")))) / 1e6;
    };
    const samplesMb = [await memoryMb()];
    const timer = setInterval(async () => samplesMb.push(await memoryMb().catch(() => 0)), 250);
    try {
      const startMs = performance.now();
      const { id, sizeBytes, map, bounds = WORLD } = await upload(stage.url, chunksOf());
      const uploadS = (performance.now() - startMs) / 1000;
      const uploadMb = Math.max(...samplesMb.splice(1));
      const timesMs: number[] = [];
      for (let zoom = map?.minZoom ?? 0; zoom <= (map?.maxZoom ?? 0); zoom++) {
        const tiles = tilesOver(bounds, zoom);
        for (const { z, x, y } of tiles.slice(tiles.length >> 1).slice(0, TILES_A_ZOOM)) {
          const askedMs = performance.now();
          const answer = await fetch(`${stage.url}/api/v1/venue/tiles/${id}/${z}/${x}/${y}`);
          if (!answer.ok) throw new Error(await answer.text());
          await answer.arrayBuffer();
          timesMs.push(performance.now() - askedMs);
        }
      }
      yield {
        title: `A map of ${(sizeBytes / 1e9).toFixed(1)} GB: ${title}`,
        figures: [
          noted("the larger of control and the gateway, before", samplesMb[0], " MB", 0),
          atMost("its peak during the upload", uploadMb, LIMIT_MB, " MB", 0),
          atMost("its peak while tiles are read", Math.max(...samplesMb, await memoryMb()), LIMIT_MB, " MB", 0),
          noted("upload", uploadS, " s", 1),
          noted("a tile, median", percentile(timesMs, 50), " ms", 0),
        ],
      };
    } finally {
      clearInterval(timer);
      await stage.stop();
    }
  }
}
