import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { zipOf } from "#kit/import.ts";
import { globalPosition, heartbeat } from "#kit/mavlink.ts";
import { ecefOf, markerGlb, markerTileset } from "#kit/scenery.ts";
import { until } from "#kit/until.ts";
import { eventually, useVenue } from "./venue.ts";

const venue = useVenue();
const ANCHOR = { latitude: 47.3977, longitude: 8.5456, altitudeM: 488 };
/** 2.2 km out, where the Earth has curved away from the stage by 38 cm. */
const DRONE = { latitude: 47.4117, longitude: 8.5666, altitudeM: 531 };
const GEOID_OFFSET_M = 47.3;
const [HEIGHT_PX, DISTANCE_M] = [400, 6];
const METRES_PER_PX = (2 * DISTANCE_M * Math.tan(Math.PI / 8)) / HEIGHT_PX;

test("a tileset's marker is within 10 cm of a drone with its coordinates, by address and uploaded", async () => {
  const { api } = venue.stage;
  const markerM = ecefOf(DRONE.latitude, DRONE.longitude, DRONE.altitudeM + GEOID_OFFSET_M);
  // Larger than the drone's light, which would hide it.
  const files = await markerTileset([markerM], 0.8);
  const server = createServer(({ url }, response) => {
    const file = files[url.slice(1)];
    response.writeHead(file ? 200 : 404, { "access-control-allow-origin": "*" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;

  const page = await venue.open({ viewport: { width: 640, height: HEIGHT_PX } }, new RegExp(`${origin}|404`));
  const station = await until("the station", async () => (await api.getStations()).stations[0]);
  const untilSaid = (pattern) => page.getByText(pattern).first().waitFor();
  await api.patchVenue({ tileset: { url: `${origin}/missing.json` } });
  await untilSaid(/3D Tiles need an anchor/);
  await api.setAnchor(ANCHOR);
  await untilSaid(/cannot be read \(HTTP 404\)/);

  let sequence = 0;
  const report = () => [heartbeat, globalPosition].map((write) => write({ ...DRONE, sequence: sequence++ }));
  const timer = setInterval(() => void venue.sender.raw(Buffer.concat(report())), 200);
  onTestFinished(() => clearInterval(timer));
  const targetCm = await until("the drone", async () => (await api.getDrone(1)).positionCm);

  const lookFrom = (headingDeg) => {
    const camera = { headingDeg, pitchDeg: 0, targetCm, distanceCm: DISTANCE_M * 100 };
    return api.pushToStation(station.id, { view: { camera } });
  };
  const seen = async (hue) => (await photographStage(page))(hue);
  await lookFrom(0);
  await eventually(async () => expect((await seen(HUES.white)).pixels).toBeGreaterThan(20));
  let drone;
  await eventually(async () => {
    const last = drone;
    drone = await seen(HUES.white);
    expect(drone).toEqual(last);
  });
  // The marker hides the drone, which is why that was found first.
  const untilMarker = (belowM) =>
    eventually(async () => {
      const { x, y } = await seen(HUES.green);
      const errorM = Math.hypot(x - drone.x, y - drone.y - belowM / METRES_PER_PX) * METRES_PER_PX;
      expect(errorM).toBeLessThan(0.1);
    });

  await api.patchVenue({ tileset: { url: `${origin}/tileset.json`, geoidOffsetM: GEOID_OFFSET_M } });
  await untilMarker(0);
  const { id: assetId } = await api.addAsset(await zipOf(files), { kind: "tileset" });
  await api.patchVenue({ tileset: { assetId, geoidOffsetM: GEOID_OFFSET_M + 1 } });
  await untilMarker(1);
  // The camera aims at the drone, so that stays where it is in the picture.
  await lookFrom(90);
  await api.patchVenue({ tileset: { assetId, geoidOffsetM: GEOID_OFFSET_M } });
  await untilMarker(0);
});

test("each of a tile's contents is drawn, as is a Draco point cloud, and Replace keeps the former file", async () => {
  const { api } = venue.stage;
  await api.setAnchor(ANCHOR);
  await api.patchVenue({ tileset: null, timeOfDay: "day" });
  const files = await markerTileset([ecefOf(ANCHOR.latitude, ANCHOR.longitude, ANCHOR.altitudeM + 10)]);
  const { root, ...head } = JSON.parse(files["tileset.json"]);
  const boundingVolume = { sphere: [0, 0, 0, 5] };
  const page = await venue.open({ viewport: { width: 800, height: HEIGHT_PX } }, /b\.glb|not supported/);
  const station = await until("the station", async () => (await api.getStations()).stations[0]);
  const camera = { headingDeg: 0, pitchDeg: 0, targetCm: { x: 0, y: 0, z: 1000 }, distanceCm: 1200 };
  await api.pushToStation(station.id, { view: { camera } });
  await page.getByRole("button", { name: "Scenery" }).click();
  await page.getByRole("tab", { name: "Tiles" }).click();

  const upload = async (name, tile, tiles) => {
    const tileset = JSON.stringify({ ...head, root: { ...root, boundingVolume, content: undefined, ...tile } });
    const buffer = Buffer.from(await zipOf({ "tileset.json": tileset, ...tiles }));
    await page.locator(".tileset input[type=file]").setInputFiles({ name, mimeType: "application/zip", buffer });
    await page.locator(".tileset").getByText(name).waitFor();
  };
  // Markers to the west and the east of the middle, which they straddle only if both are drawn.
  const untilGreenInTheMiddle = () =>
    eventually(async () => expect(Math.abs((await photographStage(page))(HUES.green).x - 400)).toBeLessThan(30));
  const markers = { "a.glb": await markerGlb([[0, 0, -3]]), "b.glb": await markerGlb([[0, 0, 3]]) };
  await upload("two.zip", { contents: [{ uri: "a.glb" }, { uri: "b.glb" }] }, markers);
  await untilGreenInTheMiddle();

  const cloud = await readFile(new URL("../fixtures/faults/green-draco.pnts", import.meta.url));
  const transform = root.transform.with(13, root.transform[13] + 3);
  await upload("cloud.zip", { transform, content: { uri: "a.pnts" } }, { "a.pnts": cloud });
  await eventually(async () => expect((await photographStage(page))(HUES.green).x).toBeGreaterThan(480));
  expect((await api.getVenue()).assets.map(({ filename }) => filename)).toEqual(
    expect.arrayContaining(["two.zip", "cloud.zip"]),
  );

  await upload("holed.zip", { contents: [{ uri: "a.glb" }, { uri: "b.glb" }] }, { ...markers, "b.glb": "<html>" });
  await page.locator(".tileset").getByText("Some tiles cannot be read").waitFor();
});
