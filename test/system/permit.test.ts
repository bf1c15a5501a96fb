import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
import { useStage } from "#kit/fixtures.ts";
import { plainTile, startTileServer } from "#kit/maps.ts";

const stage = await useStage();
const { api } = stage;
const bytesAt = async (path) => new Uint8Array(await (await fetch(`${stage.url}/api/v1${path}`)).arrayBuffer());

test("a placed show's inputs are kept, and its pack holds them, the site's imagery and a fence that reads back the same", async () => {
  const curves = { x: keysFrom([0, 0], [40, 5000]), y: keysFrom([0, 0], [20, 3000]), z: keysFrom([0, 0], [30, 4000]) };
  const { id } = await api.createShow({ name: "<b>Gala</b>", tracks: [{ sections: [{ droneId: 7, curves }] }] });
  const params = { id };
  await expect(api.setVolumes({ params })).rejects.toThrow(/no place on Earth\. Set the anchor/);
  await api.setAnchor({ latitude: 46.5, longitude: 7.5, altitudeM: 600 });
  await api.patchShow(id, { placement: { bearingDeg: 33 } });

  const body = { speedMps: 10, dimensionM: 1.5, heightM: 100, buffer: "ballistic" };
  const { fence, ...volumes } = await api.setVolumes({ params, body });
  expect(volumes).toMatchObject({ contingencyWidthM: 22.1, contingencyTopM: 113.1, bufferWidthM: 48.77 });
  expect(volumes.flightGeography.coordinates[0][0]).toEqual([expect.closeTo(7.5, 2), expect.closeTo(46.5, 2)]);
  await expect(api.setVolumes({ params, body: { buffer: "parachute" } })).rejects.toMatchObject({ status: 400 });
  const copy = await api.importShow(Buffer.from(await bytesAt(`/shows/${id}/export`)), { filename: "copy.json" });
  expect((await api.getVolumes({ params: { id: copy.id } })).given).toEqual(body);

  await api.changeFences((fences) => [...fences, fence], id);
  expect((await api.checkShow(id)).counts.fence).toBe(0);
  const tile = plainTile([10, 90, 40, 255]);
  const server = await startTileServer((_, response) => response.end(tile));
  onTestFinished(server.stop);
  await api.addMap({ body: { url: `${server.url}/{z}/{x}/{y}.png`, maxZoom: 14, attribution: "Town survey" } });
  const files = unzipSync(await bytesAt(`/shows/${id}/permit`));
  const page = strFromU8(files["permit.html"]);
  const { checksum } = (await api.checkShow(id)).show;
  for (const text of ["48.77 m", "46.5000000°", "33°", "SORA 2.5", "No audience area is drawn", checksum]) {
    expect(page).toContain(text);
  }
  expect(page).toContain(`href="data:image/png;base64,${tile.toString("base64")}"`);
  expect(page).toContain("Imagery: Town survey");
  expect(page).not.toContain("<b>Gala");
  expect(strFromU8(files["take-off-sheet.csv"])).toContain("7,7,0.00,0.00,0.00,46.5000000,7.5000000");
  expect(await api.getReport(id)).toMatch(/46\.5000000°.*7\.5000000°.*33°/s);

  const { fences } = await api.readFences(Buffer.from(files["geofence.plan"]), { filename: "geofence.plan" });
  const sameCorners = fence.pointsGeo.map(({ latitude, longitude }) => ({
    latitude: expect.closeTo(latitude, 7),
    longitude: expect.closeTo(longitude, 7),
  }));
  expect(fences).toMatchObject([{ kind: "keepIn", pointsGeo: sameCorners }]);

  const kml = strFromU8(unzipSync(await bytesAt(`/shows/${id}/export?format=kmz`))["doc.kml"]);
  expect(kml).toMatch(/Flight geography.*4000c000.*Contingency volume.*4000e0ff.*,113\.1\n.*Ground risk.*400000ff/s);

  expect(page).toMatch(/No version is approved.*class="verdict passed"/s);
  await api.approveVersion({ params: { id, version: 1 } });
  const pointsCm = [-1, -1, 1, 1].map((side, at) => ({ x: side * 500, y: at % 3 === 0 ? -500 : 500 }));
  await api.changeFences(() => [{ name: "Mast", kind: "keepOut", pointsCm }]);
  const crossing = strFromU8(unzipSync(await bytesAt(`/shows/${id}/permit`))["permit.html"]);
  expect(crossing).toMatch(/Version 1, by .*This is that version, unchanged.*class="verdict failed"/s);

  await api.setAnchor({ latitude: -16.8, longitude: 179.9999, altitudeM: 30 });
  await api.changeFences(() => []);
  await api.changeFences(() => [], id);
  const astride = strFromU8(unzipSync(await bytesAt(`/shows/${id}/permit`))["permit.html"]);
  expect(astride).toMatch(/179\.99\d+°<br>-179\.99\d+°/);
});

test("a geoid offset that follows EGM96 is answered as a number, and sending it back does not freeze it", async () => {
  await api.setAnchor({ latitude: 51.5007, longitude: -0.1246, altitudeM: 10 });
  const { tileset } = await api.patchVenue({ tileset: { url: `${stage.url}/tileset.json` } });
  expect(tileset.geoidOffsetM).toBeCloseTo(45.96, 1);
  await api.patchVenue({ tileset: { ...tileset, errorPx: 8 } });
  await api.setAnchor({ latitude: 40.6892, longitude: -74.0445, altitudeM: 10 });
  expect((await api.getVenue()).tileset.geoidOffsetM).toBeCloseTo(-32.87, 1);
  const given = await api.patchVenue({ tileset: { ...tileset, geoidOffsetM: 0 } });
  expect(given.tileset).toEqual({ assetId: null, url: tileset.url, errorPx: 16, geoidOffsetM: 0 });
});
