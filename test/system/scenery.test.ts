import { readdir, truncate } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "#client/index.ts";
import { artDmx } from "#kit/dmx.ts";
import { useStage } from "#kit/fixtures.ts";
import { zipOf } from "#kit/import.ts";
import { channelXml, fixtureXml, gdtfOf, mvrOf, triangle3ds } from "#kit/rig-files.ts";
import { greyPng, markerGlb, markerTileset } from "#kit/scenery.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";

const token = "the-admin-token-of-the-scenery-test";
const refusal = (status, pattern) => ({ status, message: expect.stringMatching(pattern) });
const get = (url) => fetch(url, { headers: { authorization: `Bearer ${token}` } });

const stage = await useStage({ token, flags: ["--dmx-artnet-port", "0"] });
const { api, dataDir } = stage;

test("a change reaches stations, and one that was overtaken is refused", async () => {
  const station = await connect(stage.url, { token });
  onTestFinished(() => station.close());
  let heard;
  station.on("venue", (venue) => (heard = venue));
  const { revision } = await api.getVenue();
  const changed = await api.patchVenue({ timeOfDay: "dusk" }, { revision });
  await until("the venue", () => heard?.timeOfDay === "dusk");
  expect(heard).toEqual(changed);
  await expect(api.patchVenue({ timeOfDay: "day" }, { revision })).rejects.toMatchObject(refusal(412, /Someone else/));
  expect((await get(`${stage.url}/api/v1/venue`)).headers.get("etag")).toBe(`"${revision + 1}"`);
});

test("a height map gives heights, and is kept while the venue uses it", async () => {
  const stored = () => readdir(join(dataDir, "control", "assets"), { recursive: true }).catch(() => []);
  const before = await stored();
  const rows = [0, 1000].map((level) => [level, level + 1]);
  const { id } = await api.addAsset(greyPng(rows, 16), { kind: "heightMap", filename: "C:\\maps\\山.png" });
  const { terrain } = await api.patchVenue({ terrain: { assetId: id, widthM: 2, lowM: 0, highM: 655.35 } });
  expect((await api.getHeightField(terrain)).heightCm(-50, 50)).toBeCloseTo(1001);
  await expect(api.deleteAsset(id)).rejects.toMatchObject(refusal(409, /uses 山.png/));
  await expect(api.patchVenue({ droneModelId: id })).rejects.toMatchObject(refusal(400, /as a height map/));
  await api.patchVenue({ terrain: null });
  await api.deleteAsset(id);
  await expect(api.getHeightField(terrain)).rejects.toMatchObject(refusal(404, /no asset/));
  await expect(api.addAsset(new Uint8Array(9), { kind: "model" })).rejects.toMatchObject(refusal(400, /not a glTF/));
  expect(new Set(await stored())).toEqual(new Set([...before, "incoming"]));
});

test("a seat's photograph gets a usual lens, and is kept while the seat has it", async () => {
  const { id: assetId } = await api.addAsset(greyPng([[1, 2]]), { kind: "image", filename: "quay.png" });
  const seatWith = (backdrop) => ({ seats: [{ name: "Quay", positionCm: { x: 0, y: 0, z: 160 }, backdrop }] });
  await expect(api.patchVenue(seatWith({ assetId: "none" }))).rejects.toMatchObject(refusal(400, /backdrop/));
  await expect(api.patchVenue(seatWith({ assetId, widthDeg: 180 }))).rejects.toMatchObject({ status: 400 });
  const { seats } = await api.patchVenue(seatWith({ assetId, brightness: 0 }));
  expect(seats[0].backdrop).toEqual({ assetId, bearingDeg: 0, tiltDeg: 0, rollDeg: 0, widthDeg: 70, brightness: 0 });
  await expect(api.deleteAsset(assetId)).rejects.toMatchObject(refusal(409, /uses quay.png/));
  expect((await api.patchVenue(seatWith(undefined))).seats[0]).not.toHaveProperty("backdrop");
  await api.patchVenue({ seats: [] });
  await api.deleteAsset(assetId);
});

test("a tileset's files need sign-in, can be cached, and are never pages", async () => {
  const files = { ...(await markerTileset([[1, 2, 3]])), "预览 1.html": "<p>Preview</p>" };
  const { id } = await api.addAsset(await zipOf(files), { kind: "tileset" });
  for (const [path, bytes] of Object.entries(files)) {
    expect(Buffer.from(await (await get(api.assetUrl({ id, path }))).arrayBuffer())).toEqual(Buffer.from(bytes));
  }
  const url = api.assetUrl({ id, path: "预览 1.html" });
  expect(Object.fromEntries((await get(url)).headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-security-policy": "default-src 'none'; sandbox",
    "cache-control": expect.stringMatching(/^private.*immutable/),
  });
  expect((await fetch(url)).status).toBe(401);
  expect((await get(api.assetUrl({ id, path: "other.glb" }))).status).toBe(404);
});

test("the page may reach a tileset's origin only while the venue names it", async () => {
  const policy = async () => (await fetch(`${stage.url}/healthz`)).headers.get("content-security-policy");
  for (const url of ["tileset.json", "ftp://localhost/t.json", "http://a;b/t.json", "http://me:pw@localhost/t.json"]) {
    await expect(api.patchVenue({ tileset: { url } })).rejects.toMatchObject(refusal(400, /tileset.url/));
  }
  await expect(api.patchVenue({ tileset: {} })).rejects.toMatchObject(refusal(400, /either/));
  await api.patchVenue({ tileset: { url: "http://localhost:8123/city/tileset.json?key=1" } });
  await until("the origin", async () => (await policy()).includes("blob: http://localhost:8123;"));
  await api.patchVenue({ tileset: null });
  await until("no origin", async () => !(await policy()).includes("8123"));
});

test("the venue outlasts a restart, and a damaged asset is mended by uploading it again", async () => {
  const upload = async () => api.addAsset(await markerGlb(), { kind: "model", filename: "hall.glb" });
  const asset = await upload();
  const rig = await api.addFixtures({ body: { profile: "Plain moving head" } });
  const before = await api.patchVenue({ models: [{ name: "Hall", assetId: asset.id }] });
  await stage.restart({ meanwhile: () => truncate(join(dataDir, "control", "assets", `${asset.id}.pack`), 100) });
  expect(await api.getVenue()).toEqual(before);
  expect(await api.getRig()).toEqual(rig);
  expect((await (await get(api.assetUrl(asset))).json()).detail).toMatch(/hall.glb is missing or damaged/);
  expect(await upload()).toEqual(asset);
  expect(await (await get(api.assetUrl(asset))).text()).toMatch(/^glTF/);
});

test("a rig stays on the ground, travels with its site, and its files go with their last user", async () => {
  const stored = () => readdir(join(dataDir, "control", "rigs")).catch(() => []);
  const [before, { activeId }] = [await stored(), await api.getSites()];
  const anchor = { latitude: 39.9042, longitude: 116.4074, altitudeM: 50 };
  const activate = (id) => api.activateSite({ params: { id } });
  const site = await api.createSite({ body: { name: "Arena", anchor } });
  onTestFinished(() => activate(activeId));
  await activate(site.id);
  await expect(api.placeRig({ body: { bearingDeg: 90 } })).rejects.toMatchObject(refusal(409, /no rig/));
  await api.addFixtures({ body: { profile: "Plain PAR", count: 2 } });
  const { fixtures } = await api.placeRig({ body: { positionCm: { x: 500, y: 0, z: 100 }, bearingDeg: 90 } });
  await Promise.all(
    fixtures.map(({ id }, index) => api.changeFixture({ params: { id }, body: { universe: 1, address: index + 1 } })),
  );
  await api.setAnchor({ ...anchor, latitude: 39.9052 });
  const rig = await api.getRig();
  expect(rig.fixtures).toMatchObject([
    { address: 1, positionCm: { x: expect.closeTo(500 - 11_103, -1), y: 0, z: 100 } },
    { address: 2, positionCm: { x: expect.closeTo(400 - 11_103, -1), y: 0, z: 100 } },
  ]);
  await expect(api.importRig({ file: new Uint8Array(99) })).rejects.toMatchObject({ status: 400 });
  expect((await api.getRigState()).fixtures).toMatchObject(Array(2).fill({ intensity: null, color: null }));
  expect(await stored()).toHaveLength(before.length + 1);

  const file = await (await api.exportSite({ params: { id: site.id } })).blob();
  const copy = await api.createSite({ body: { name: "Copy", copyOf: site.id } });
  expect((await api.clearRig()).fixtures).toEqual([]);
  expect(await stored()).toContain(rig.id);
  await api.deleteSite({ params: { id: copy.id } });
  expect(await stored()).toEqual(before);
  await activate((await api.importSite({ file })).id);
  expect(await api.getRig()).toEqual(rig);
  expect((await (await api.getRigFile({ params: { id: rig.id } })).json()).fixtures).toHaveLength(2);
});

test("an import keeps the rig's place and mends a damaged one, and its fixtures follow a desk with no station", async () => {
  onTestFinished(() => api.clearRig());
  const file = mvrOf(
    fixtureXml("lit") + fixtureXml("unpatched", { address: "0" }) + fixtureXml("unheard", { address: "513" }),
  );
  await api.importRig({ file });
  const rig = await api.placeRig({ body: { bearingDeg: 45 } });
  await truncate(join(dataDir, "control", "rigs", rig.id), 10);
  await expect(api.getRigFile({ params: { id: rig.id } })).rejects.toMatchObject(refusal(410, /damaged/));
  const isReported = async () => (await api.getProblems()).problems.some(({ code }) => code === "rigUnreadable");
  await until("the problem", isReported);
  expect(await api.importRig({ file })).toEqual(rig);
  await until("the problem to clear", async () => !(await isReported()));
  expect((await api.getRigFile({ params: { id: rig.id } })).ok).toBe(true);

  await api.importRig({ file: gdtfOf({ name: "Second slot", channels: channelXml("Dimmer", "2") }) });
  await api.changeFixture({ params: { id: "lit" }, body: { profile: "Second slot" } });
  const [{ socket }, { dmxArtnetPort }] = [await holdPort(), await api.getConfig()];
  const intensities = await until("the desk's level", async () => {
    socket.send(artDmx(0, [255, 51]), dmxArtnetPort, "127.0.0.1");
    const { fixtures } = await api.getRigState();
    return fixtures[0].intensity === null ? undefined : fixtures.map(({ intensity }) => intensity);
  });
  expect(intensities).toEqual([expect.closeTo(0.2), null, null]);

  const model = `<Models><Model Name="M" File="m" Length="1" Width="1" Height="1"/></Models>`;
  const files = { "models/3ds/m.3ds": triangle3ds() };
  const held = (await api.getVenue()).rig;
  await api.importRig({
    file: gdtfOf({ name: "Spare", geometries: `<Geometry Name="Base" Model="M"/>`, more: model, files }),
  });
  expect((await api.getVenue()).rig?.meshesId).toEqual(expect.any(String));
  await expect(api.deleteProfile({ body: { profile: "Lamp" } })).rejects.toMatchObject(refusal(409, /2 fixtures have/));
  await api.deleteProfile({ body: { profile: "Spare" } });
  expect((await api.getVenue()).rig).toEqual({ ...held, id: expect.any(String) });
  expect((await api.getRig()).profiles.map(({ name }) => name)).toEqual(["Lamp", "Second slot"]);
});
