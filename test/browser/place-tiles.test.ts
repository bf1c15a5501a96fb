import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "../kit/browser.ts";
import { zipOf } from "../kit/import.ts";
import { globalPosition, heartbeat } from "../kit/mavlink.ts";
import { ecefOf, markerTileset } from "../kit/scenery.ts";
import { until } from "../kit/until.ts";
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
