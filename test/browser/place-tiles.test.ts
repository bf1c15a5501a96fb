import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { keysFrom } from "#kit/curves.ts";
import { zipOf } from "#kit/import.ts";
import { globalPosition, heartbeat } from "#kit/mavlink.ts";
import { ecefOf, markerGlb, markerTileset } from "#kit/scenery.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, FEW_SCREENS, openPanel } from "./console.ts";
import { eventually, useVenue } from "./venue.ts";

const venue = useVenue();
const ANCHOR = { latitude: 47.3977, longitude: 8.5456, altitudeM: 488 };
/** 2.2 km out, where the Earth has curved away from the stage by 38 cm. */
const DRONE = { latitude: 47.4117, longitude: 8.5666, altitudeM: 531 };
const GEOID_OFFSET_M = 47.3;
const [HEIGHT_PX, DISTANCE_M] = [400, 6];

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
  await untilSaid(/cannot be read \(HTTP 404\)/);
  await api.patchVenue({ tileset: null });
  await api.setAnchor(ANCHOR);
  await page.keyboard.press("h");
  await page.locator(".dock").waitFor({ state: "detached" });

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
  const stage = await page.locator("canvas.stage").boundingBox();
  const metresPerPx = (2 * DISTANCE_M * Math.tan(Math.PI / 8)) / stage.height;
  // The marker hides the drone, which is why that was found first.
  const untilMarker = (belowM) =>
    eventually(async () => {
      const { x, y } = await seen(HUES.green);
      const errorM = Math.hypot(x - drone.x, y - drone.y - belowM / metresPerPx) * metresPerPx;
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
  const { latitude, longitude, altitudeM } = ANCHOR;
  const { geoidOffsetM } = await api.getGeoid({ query: { latitude, longitude } });
  const files = await markerTileset([ecefOf(latitude, longitude, altitudeM + geoidOffsetM + 10)]);
  const { root, ...head } = JSON.parse(files["tileset.json"]);
  const boundingVolume = { sphere: [0, 0, 0, 5] };
  const page = await venue.open({ viewport: { width: 800, height: HEIGHT_PX } }, /b\.glb|not supported/);
  const station = await until("the station", async () => (await api.getStations()).stations[0]);
  const camera = { headingDeg: 0, pitchDeg: 0, targetCm: { x: 0, y: 0, z: 1000 }, distanceCm: 1200 };
  await api.pushToStation(station.id, { view: { camera } });
  await enterWorkspace(page, "Site");
  await page.getByRole("tab", { name: "Tiles" }).click();

  const upload = async (name, tile, tiles) => {
    const tileset = JSON.stringify({ ...head, root: { ...root, boundingVolume, content: undefined, ...tile } });
    const buffer = Buffer.from(await zipOf({ "tileset.json": tileset, ...tiles }));
    await page.locator(".tileset input[type=file]").setInputFiles({ name, mimeType: "application/zip", buffer });
    await page.locator(".tileset").getByText(name, { exact: true }).waitFor();
  };
  const greenRightOfMiddlePx = async () => {
    const stage = await page.locator("canvas.stage").boundingBox();
    return (await photographStage(page))(HUES.green).x - stage.x - stage.width / 2;
  };
  // Markers to the west and the east of the middle, which they straddle only if both are drawn.
  const markers = { "a.glb": await markerGlb([[0, 0, -3]]), "b.glb": await markerGlb([[0, 0, 3]]) };
  await upload("two.zip", { contents: [{ uri: "a.glb" }, { uri: "b.glb" }] }, markers);
  await eventually(async () => expect(Math.abs(await greenRightOfMiddlePx())).toBeLessThan(30));

  const cloud = await readFile(new URL("../fixtures/faults/green-draco.pnts", import.meta.url));
  const transform = root.transform.with(13, root.transform[13] + 3);
  await upload("cloud.zip", { transform, content: { uri: "a.pnts" } }, { "a.pnts": cloud });
  await eventually(async () => expect(await greenRightOfMiddlePx()).toBeGreaterThan(60));
  expect((await api.getVenue()).assets.map(({ filename }) => filename)).toEqual(
    expect.arrayContaining(["two.zip", "cloud.zip"]),
  );

  await upload("holed.zip", { contents: [{ uri: "a.glb" }, { uri: "b.glb" }] }, { ...markers, "b.glb": "<html>" });
  await page.locator(".tileset").getByText("Some tiles cannot be read").waitFor();

  const anchor = await venue.stage.api.getAnchor();
  await page.locator(".tileset").getByRole("button", { name: "Anchor there" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Anchor there" }).click();
  await page.getByText("the ground's height is unknown").waitFor();
  expect(await venue.stage.api.getAnchor()).toEqual(anchor);
});

test.each(FEW_SCREENS)("an admin anchors the stage on a tileset and places a show, on %s", async (_, screen) => {
  const { api } = venue.stage;
  await api.patchVenue({ tileset: null });
  await api.setAnchor({ ...ANCHOR, latitude: ANCHOR.latitude - 1 });
  const sections = [{ droneId: 1, curves: { z: keysFrom([0, 0], [60, 1000]) } }];
  const show = await api.createShow({ name: "Finale", tracks: [{ sections }] });
  onTestFinished(() => api.deleteShow(show.id));
  const page = await venue.open(screen);
  const waiting = page.getByRole("heading", { name: "Waiting for drones" });
  await waiting.waitFor();
  await enterWorkspace(page, "Site");
  await waiting.waitFor({ state: "detached" });

  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("3d tiles");
  await page.getByRole("option", { name: "Add 3D Tiles" }).click();
  const scenery = page.getByRole("region", { name: "Scenery", exact: true });
  await scenery.getByRole("tab", { name: "Tiles", selected: true }).waitFor();
  const markerM = ecefOf(ANCHOR.latitude, ANCHOR.longitude, 500 + GEOID_OFFSET_M);
  const buffer = Buffer.from(await zipOf(await markerTileset([markerM], 5)));
  await scenery.locator("[type=file]").setInputFiles({ name: "park.zip", mimeType: "application/zip", buffer });
  await scenery.getByText(/It lies at 47.3977000°, 8.5456000°.*111 km north of the anchor/).waitFor();
  await scenery.getByRole("button", { name: "Anchor there" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Anchor there" }).click();
  await scenery.getByText("The anchor is at its centre").waitFor();
  // The foot of the marker, which is the only ground there is. No geoid offset was given, so it is EGM96's.
  expect(await api.getAnchor()).toMatchObject({ ...ANCHOR, altitudeM: expect.closeTo(496.3, 0) });

  onTestFinished(() => api.patchVenue({ terrain: null }));
  await scenery.getByRole("tab", { name: "Ground" }).click();
  await scenery.getByRole("button", { name: "Take the terrain" }).click();
  const field = await api.getHeightField(await until("the terrain", async () => (await api.getVenue()).terrain));
  expect([field.heightCm(0, 0) > 500, field.knows(5000, 0)]).toEqual([true, false]);

  const placement = await openPanel(page, "Placement");
  const height = placement.getByLabel("Origin above sea level");
  await placement.getByLabel("GPS origin").fill("47.398, 8.546");
  await placement.getByRole("button", { name: "Save" }).click();
  await height.and(page.locator("[aria-invalid=true]")).waitFor();
  expect((await api.getShow(show.id)).placement.origin).toBeNull();
  await height.fill("497");
  await placement.getByRole("button", { name: "Save" }).click();
  const origin = { latitude: 47.398, longitude: 8.546, altitudeM: 497 };
  await eventually(async () => expect((await api.getShow(show.id)).placement).toMatchObject({ origin }));

  await enterWorkspace(page, "Live");
  await page.locator(".strip").waitFor();
  expect(await waiting.count()).toBe(0);
});
