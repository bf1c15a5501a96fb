import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { tilePointOf } from "#core/geo/web-mercator.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { useStage } from "#kit/fixtures.ts";
import { geotiffHead, plainTile, pmtilesHead, startTileServer } from "#kit/maps.ts";
import { until } from "#kit/until.ts";

const ANCHOR = { latitude: 47, longitude: 8, altitudeM: 400 };
const TILE = plainTile([10, 20, 30, 255]);

const { api, url, dataDir } = await useStage();
await api.setAnchor(ANCHOR);

const upload = (file) => api.addAsset(file, { kind: "map", filename: "survey" });
const getTile = (id, ...zxy) => fetch(`${url}/api/v1/venue/tiles/${id}/${zxy.join("/")}`);
const bytesOf = async (answer) => Buffer.from(await (await answer).arrayBuffer());

async function pixelAt({ id, map }, latitude, longitude, z = map.maxZoom) {
  const { x, y } = tilePointOf({ latitude, longitude }, z);
  const { data } = PNG.sync.read(await bytesOf(getTile(id, z, Math.floor(x), Math.floor(y))));
  const at = 4 * (256 * Math.floor((y % 1) * 256) + Math.floor((x % 1) * 256));
  return [...data.subarray(at, at + 4)];
}

async function addAddress(answer) {
  const server = await startTileServer(answer);
  onTestFinished(server.stop);
  const map = await api.addMap({ body: { url: `${server.url}/{z}/{x}/{y}.png?key=sesame`, maxZoom: 12 } });
  return { server, map };
}

test("a turned height model without overviews has its heights in place at every zoom, and its gaps", async () => {
  const layout = { width: 600, height: 600, isHeights: true, epsg: 4326, affine: [8e-6, 6e-6, 8, 6e-6, -8e-6, 47] };
  const heights = Float32Array.from({ length: 600 * 600 }, (_, at) => (at < 600 * 100 ? -9999 : (at % 600) / 10));
  const asset = await upload(Buffer.concat([geotiffHead(layout), Buffer.from(heights.buffer)]));
  expect(asset).toMatchObject({ map: { heightEncoding: "terrarium" }, warnings: [] });
  const placeOf = (column, row) => [47 + 6e-6 * column - 8e-6 * row, 8 + 8e-6 * column + 6e-6 * row];
  for (const coarser of [0, 3]) {
    const [red, green, blue] = await pixelAt(asset, ...placeOf(400.5, 300.5), asset.map.maxZoom - coarser);
    expect(Math.abs(256 * red + green + blue / 256 - 32_768 - 40)).toBeLessThan(0.1 * 2 ** coarser);
  }
  expect((await pixelAt(asset, ...placeOf(300, 50), asset.map.maxZoom - 3))[3]).toBe(0);

  onTestFinished(() => api.patchVenue({ terrain: null, maps: [] }));
  const { id: mapId } = await api.addMap({ body: { assetId: asset.id } });
  const field = await api.getHeightField((await api.getVenue()).terrain);
  const stage = new StageProjection(ANCHOR);
  const onStage = ([latitude, longitude]) => [100 * stage.northM(latitude), 100 * stage.eastM(longitude)];
  expect(field.heightCm(...onStage(placeOf(400.5, 300.5))) / 100).toBeCloseTo(40 - ANCHOR.altitudeM, 0);
  expect([300, 50].map((row) => field.knows(...onStage(placeOf(300, row))))).toEqual([true, false]);
  const elsewhere = api.makeTerrain({ body: { mapId, centre: { latitude: 47.2, longitude: 8 } } });
  await expect(elsewhere).rejects.toMatchObject({ status: 422, details: { code: "terrainHasNoHeights" } });
});

test("what cannot be drawn is refused by name", async () => {
  const tiff = (epsg, bytes) =>
    Buffer.concat([geotiffHead({ width: 2, height: 2, epsg, affine: [1, 0, 5e5, 0, -1, 5e6] }), Buffer.alloc(bytes)]);
  const refusals = [
    [Buffer.concat([pmtilesHead(1, TILE.length, 1), TILE]), /vector/],
    [Buffer.concat([pmtilesHead(2, TILE.length), TILE]), /PMTiles file is damaged/],
    [tiff(2056, 16), /EPSG:2056, is unknown/],
    [tiff(32_632, 9), /GeoTIFF file is damaged/],
    [TILE, /not a PMTiles/],
  ];
  for (const [file, cause] of refusals) await expect(upload(file)).rejects.toThrow(cause);
});

test("an area that is kept offline needs no fetch, and the key is in no answer or log", async () => {
  const { server, map } = await addAddress((_, response) => response.end(TILE));
  expect(server.asked).toEqual([]);
  expect(await bytesOf(fetch(api.mapTileUrl(map, { z: 3, x: 1, y: 2 })))).toEqual(TILE);
  expect(server.asked).toEqual(["/3/1/2.png?key=sesame"]);
  const keep = (body) => api.keepMapOffline({ params: { id: map.id }, body });
  await expect(keep({ radiusM: 50_000, maxZoom: 19 })).rejects.toMatchObject({ status: 413 });
  const asset = await keep({});
  server.stop();
  const { x, y } = tilePointOf(ANCHOR, 12);
  const venue = await api.getVenue();
  const kept = venue.maps.find(({ id }) => id === map.id);
  expect(await bytesOf(fetch(api.mapTileUrl(kept, { z: 12, x: Math.floor(x), y: Math.floor(y) })))).toEqual(TILE);
  expect((await getTile(asset.id, 12, 0, 0)).status).toBe(204);
  const audit = await until("the entry", async () =>
    /POST \/venue\/maps".*/.exec(JSON.stringify(await api.getAudit())),
  );
  expect(JSON.stringify(venue) + audit.input).not.toContain("sesame");
});

test("only pictures are passed on from an address, and only from its own server", async () => {
  const other = await startTileServer((_, response) => response.end(TILE));
  onTestFinished(other.stop);
  const { map } = await addAddress((path, response) =>
    path.startsWith("/1/") ? response.end("A private page") : response.writeHead(302, { location: other.url }).end(),
  );
  expect(await (await getTile(map.address.id, 1, 0, 0)).json()).toMatchObject({ code: "tileNotAPicture" });
  expect(await (await getTile(map.address.id, 2, 0, 0)).json()).toMatchObject({ code: "tileServerRedirects" });
  expect(other.asked).toEqual([]);
});

test("many missing tiles at once, some of them given up, leave the gateway running", async () => {
  const { map } = await addAddress((_, response) => response.writeHead(404).end());
  const ask = (signalOf) =>
    Array.from({ length: 30 }, (_, x) => fetch(api.mapTileUrl(map, { z: 9, x, y: 1 }), { signal: signalOf?.(x) }));
  await Promise.allSettled(ask((x) => AbortSignal.timeout(x)));
  expect((await Promise.all(ask())).map(({ status }) => status)).toEqual(Array(30).fill(204));
});

test("cancelling leaves the map as it was, and no file", async () => {
  const { server, map } = await addAddress(() => {});
  const cancel = new AbortController();
  const keeping = api.keepMapOffline({ params: { id: map.id }, body: {}, signal: cancel.signal }).catch(() => {});
  await until("a fetch", () => server.asked.length > 0);
  expect((await api.getOfflineProgress()).jobs).toEqual([{ mapId: map.id, progress: 0 }]);
  cancel.abort();
  await keeping;
  await until("its end", async () => (await api.getOfflineProgress()).jobs.length === 0);
  expect((await api.getVenue()).maps).toContainEqual(map);
  expect(await readdir(join(dataDir, "control", "assets", "incoming"))).toEqual([]);
});

describeWithCorpus("real maps", () => {
  const open = async (name) => ({
    asset: await upload(await readFile(corpusPath(`maps/${name}`))),
    expected: JSON.parse(await readFile(corpusPath(`maps/${name}.expected.json`), "utf8")),
  });

  test("a survey in UTM has GDAL's corners and pixels, and says how far away it is", async () => {
    const { asset, expected } = await open("orthophoto.tif");
    const { topLeft, topRight, bottomRight, bottomLeft } = expected.cornersLonLat;
    const sides = { west: bottomLeft[0], south: bottomRight[1], east: topRight[0], north: topLeft[1] };
    for (const [side, degrees] of Object.entries(sides)) expect(asset.bounds[side]).toBeCloseTo(degrees, 7);
    for (const { centreLonLat, values } of expected.pixels.filter(({ values }) => values[3] > 0)) {
      expect(await pixelAt(asset, ...centreLonLat.toReversed())).toEqual(values);
    }
    expect(asset.warnings).toEqual([expect.stringMatching(/lies 7,0\d\d km from the anchor/)]);
  });

  test.each(["plain_1.mbtiles", "usgs-mt-whitney-8-15-webp-512.pmtiles"])("%s has its tiles", async (name) => {
    const { asset, expected } = await open(name);
    const { west, south, east, north } = asset.bounds;
    const sides = expected.boundsWestSouthEastNorth ?? expected.bounds.split(",").map(Number);
    expect([west, south, east, north]).toEqual(sides.map((degrees) => expect.closeTo(degrees, 5)));
    for (const { zxy, sha256 } of expected.tiles) {
      const answer = await getTile(asset.id, ...zxy);
      if (sha256)
        expect(
          createHash("sha256")
            .update(await bytesOf(answer))
            .digest("hex"),
        ).toBe(sha256);
      else expect(answer.status).toBe(204);
    }
  });
});
