// What belongs to the site stays on the ground when the anchor moves, and a compared show's limits are those in force.

import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { keysFrom } from "#kit/curves.ts";
import { useServices } from "#kit/fixtures.ts";
import { startTileServer } from "#kit/maps.ts";
import { globalPosition, heartbeat } from "#kit/mavlink.ts";
import { Sender } from "#kit/sender.ts";
import { until } from "#kit/until.ts";

/** The anchor of data-1. */
const STORED = { latitude: 39.9042, longitude: 116.4074, altitudeM: 50 };
const NORTH = { ...STORED, latitude: 39.9052 };
const NORTH_CM = 11_103;
const square = (name, kind, cm) => ({
  ...{ name, kind, floorM: null, ceilingM: null },
  pointsCm: [-cm, cm].flatMap((x) => [-x, x].map((y) => ({ x, y }))),
});
const { dataDir, programs, run: start } = await useServices();

const crash = (name) => programs[name].stop("SIGKILL");
const problem = async (code) => (await api.getProblems()).problems.find((each) => each.code === code);
const inForce = (what, holds) =>
  until(what, async () => {
    const safety = await api.getSafety();
    return holds(safety) ? safety : undefined;
  });
const stored = async (path) => JSON.parse(await readFile(join(dataDir, path), "utf8"));

for (const path of ["safety", "sequencer", "control/venue.json", "control/assets"]) {
  await cp(`test/fixtures/data-2/${path}`, join(dataDir, path), { recursive: true });
}
await cp("test/fixtures/data-1/state/anchor.json", join(dataDir, "state/anchor.json"));
for (const name of ["viewer-gateway", "state", "ingest", "control"]) start(name);
const api = new Api((await programs["viewer-gateway"].printed(/Open (http\S+\d)\./))[1]);
const [{ pointsCm: storedPointsCm }] = (await stored("safety/limits.json")).value.fences;
// The anchor moves before the services that own the released data have started.
await until("state", () => api.setAnchor(NORTH));
await crash("state");
for (const name of ["safety", "sequencer", "state"]) start(name);
const { id: pairId } = (await until("the sequencer", () => api.getShows())).shows.find(({ name }) => name === "Pair");
await until("safety", async () => (await api.getLiveLimits()).fences[0]?.pointsGeo);
const migratedLimits = await api.getLiveLimits();

beforeEach(async () => {
  await api.loadShow(null);
  await api.setAnchor(STORED);
  await api.patchLiveLimits(migratedLimits);
});

test("released data is tied to the anchor that it was stored with, even if that moves before a service starts", async () => {
  await api.setAnchor(NORTH);
  const [id, pointsCm] = [pairId, storedPointsCm];
  const fences = [{ pointsCm: pointsCm.map(({ x, y }) => ({ x: x - NORTH_CM, y })) }];
  expect(await api.getLiveLimits()).toMatchObject({ minDistanceM: 0.5, fences });
  expect(await api.getShowLimits(id)).toMatchObject({ minDistanceM: 6, fences });
  const venue = await api.getVenue();
  expect(venue.seats[0].positionCm).toEqual({ x: expect.closeTo(-8000 - NORTH_CM, 0), y: 0, z: 170 });
  for (const path of ["safety/limits.json", "control/venue.json"]) {
    expect(await stored(path)).toMatchObject({ format: 3 });
  }

  await api.setAnchor(STORED);
  expect(await api.getLiveLimits()).toMatchObject({ fences: [{ pointsCm }] });
  expect(await api.getShowLimits(id)).toMatchObject({ fences: [{ pointsCm }] });
  expect(await api.getVenue()).toMatchObject({ seats: [{ positionCm: { x: -8000 } }], terrain: { highM: 10 } });
  await expect(api.patchVenue({ seats: venue.seats }, venue)).rejects.toMatchObject({ status: 412 });
});

test("a fence alarm goes on when the anchor moves, and a recording keeps the fences of its night", async () => {
  const before = await api.patchLiveLimits({ fences: [square("Crowd", "keepOut", 2000)] });
  const sender = await Sender.open((await api.getConfig()).udpPort);
  const hover = globalPosition({ ...STORED, altitudeM: 80, relativeAltitudeM: 30 });
  const timer = setInterval(() => sender.raw(hover), 100);
  onTestFinished(() => {
    clearInterval(timer);
    sender.close();
  });
  await until("the alarm", () => problem("fenceBreached"));
  await api.acknowledgeProblem("fenceBreached");
  const recording = await api.startRecording({ name: "Tonight" });
  await until("some frames", async () => (await api.getShow(recording.id)).durationS > 0.3);
  await api.stopRecording(recording.id);

  await api.setAnchor(NORTH);
  expect(await api.getShowLimits(recording.id)).toEqual(before);
  const added = await api.patchShowLimits(recording.id, { fences: [square("Crowd", "keepOut", 2000)] });
  expect(added.fences).toEqual(before.fences);
  const moved = await api.getLiveLimits();
  expect(moved.fences[0].pointsCm[0].x).toBe(-2000 - NORTH_CM);
  expect(await api.patchLiveLimits(before)).toEqual(moved);
  // After two seconds of frames, an alarm that had ended would have lost its acknowledgement.
  const later = await api.startRecording({ name: "Later" });
  await until("more frames", async () => (await api.getShow(later.id)).durationS > 2);
  await api.stopRecording(later.id);
  expect(await problem("fenceBreached")).toMatchObject({ acknowledged: true });

  clearInterval(timer);
  await api.clearDrones();
  await api.resetAnchor();
  expect(await api.getLiveLimits()).toEqual(moved);
  const onEarth = { fences: [{ kind: "keepIn", pointsGeo: moved.fences[0].pointsGeo }] };
  await expect(api.patchLiveLimits(onEarth)).rejects.toMatchObject({ status: 409 });
  await api.setAnchor(STORED);
  expect(await api.getLiveLimits()).toEqual(before);
});

test("a compared show's limits are in force, with the site's fences, through edits and restarts", async () => {
  const sections = [{ droneId: 1, curves: { z: keysFrom([0, 0], [60, 1000]) } }];
  const { id } = await api.createShow({ name: "Finale", tracks: [{ sections }] });
  const unclear = { ...square("Site", "keepIn", 5000), notUnderstood: ["ceiling: FL050"] };
  const live = await api.patchLiveLimits({ minDistanceM: 1, fences: [unclear] });
  await api.patchShowLimits(id, { minDistanceM: 7, minAltitudeM: -3, fences: [square("Wide", "keepIn", 9000)] });
  expect(await api.getSafety()).toMatchObject({ limits: live, limitsShowId: null });
  expect((await until("the warning", () => problem("fencesNotUnderstood"))).message).toContain("Site");

  await api.loadShow(id, "compare");
  expect((await inForce("the show's limits", ({ limitsShowId }) => limitsShowId === id)).limits).toMatchObject({
    minDistanceM: 7,
    fences: [
      { name: "Site", origin: "site" },
      { name: "Wide", origin: "show" },
    ],
  });
  await api.patchShowLimits(id, { minDistanceM: 8 });
  await inForce("the edit", ({ limits }) => limits.minDistanceM === 8);
  expect(await api.getLiveLimits()).toEqual(live);
  const exported = await (await fetch(api.exportUrl(id, "json"))).json();
  expect(exported).toMatchObject({ limits: { minAltitudeM: -3 }, fences: [{ pointsGeo: { length: 4 } }] });

  await until("the store", async () => (await stored("safety/compared-show.json")).value.limits.minDistanceM === 8);
  await Promise.all([crash("sequencer"), crash("safety")]);
  start("safety");
  await until("the warning", () => problem("showLimitsUnconfirmed"));
  expect(await api.getSafety()).toMatchObject({ limitsShowId: id, limits: { minDistanceM: 8 } });
  start("sequencer");
  await until("the sequencer", async () => !(await problem("showLimitsUnconfirmed")));
  expect(await api.getSafety()).toMatchObject({ limitsShowId: id });

  await api.loadShow(id, "drive");
  expect((await inForce("the live limits", ({ limitsShowId }) => limitsShowId === null)).limits).toEqual(live);
});

test("a show's approval, sign-off and verdict stay with their site, which names its online maps", async () => {
  const { activeId } = await api.getSites();
  const [hall, barn] = await Promise.all(["Hall", "Barn"].map((name) => api.createSite({ body: { name } })));
  const activate = (id) => api.activateSite({ params: { id } });
  onTestFinished(async () => {
    await api.withdrawSignOff();
    await activate(activeId);
    for (const { id } of [hall, barn]) await api.deleteSite({ params: { id } });
  });
  const sections = [{ droneId: 1, curves: { z: keysFrom([0, 0], [60, 1000]) } }];
  const { id } = await api.createShow({ name: "Tour", tracks: [{ sections }] });
  const approval = async () => (await api.getVersions({ params: { id } })).approval.status;
  await activate(hall.id);
  await api.approveVersion({ params: { id, version: 1 } });
  await api.loadShow(id, "compare");
  await until("the sign-off", async () => {
    const { verdict, counts, show } = await api.getReadiness();
    return show?.verdict && api.signOff({ body: { verdict, counts } });
  });
  await activate(barn.id);
  expect(await approval()).toBe("moved");
  await until("the outdated sign-off", async () => (await api.getReadiness()).signOff.outdated === "showChanged");
  await activate(hall.id);
  await api.setAnchor(NORTH);
  expect(await approval()).toBe("current");

  const verdictIs = (wanted) => until(wanted, async () => (await api.getReadiness()).show?.verdict === wanted);
  await api.patchLiveLimits({ fences: [{ ...square("Roof", "keepIn", 2000), ceilingM: 8 }] });
  await verdictIs("breaksSiteFence");
  expect((await api.getReadiness()).reasons.map(({ code }) => code)).toContain("showBreaksSiteFence");
  await activate(barn.id);
  await verdictIs("passed");

  const tiles = await startTileServer((_, response) => response.writeHead(404).end());
  onTestFinished(tiles.stop);
  await api.addMap({ body: { name: "Aerial", url: `${tiles.url}/{z}/{x}/{y}.png` } });
  expect((await api.getSites()).sites).toContainEqual(
    expect.objectContaining({ name: "Barn", onlineMaps: ["Aerial"] }),
  );
});

test("sites are switched whole, through a crash, and travel as one file", async () => {
  const FAR = { latitude: -33.9, longitude: 151.2, altitudeM: 10 };
  const stageNow = async () => {
    const { revision: _revision, assets: _assets, siteId: _id, siteName: _name, ...venue } = await api.getVenue();
    return { anchor: await api.getAnchor(), limits: await api.getLiveLimits(), venue };
  };
  const coded = (code) => ({ details: { code } });
  const activate = ({ id }) => api.activateSite({ params: { id } });
  const importSite = (file) => api.importSite({ query: { filename: "lake.site.zip" }, file });
  const { pointsCm } = square("", "keepOut", 1000);
  await api.patchVenue({
    audienceAreas: [{ name: "Lawn", pointsCm }],
    waterAreas: [{ name: "Lake", pointsCm }],
    haze: 0,
  });
  await api.setAnchor(NORTH);
  const home = await stageNow();
  expect(home.venue.audienceAreas).toMatchObject([
    { id: expect.stringMatching(/./), pointsCm: pointsCm.map(({ x, y }) => ({ x: x - NORTH_CM, y })) },
  ]);
  expect(home.venue).toMatchObject({ haze: 0, waterAreas: [{ pointsCm: home.venue.audienceAreas[0].pointsCm }] });
  const heights = await api.getHeightField(home.venue.terrain);
  const [first] = (await api.getSites()).sites;
  const [staleVenue, staleLimits] = [await api.getVenue(), await api.getRevisedLimits()];

  const far = await api.createSite({ body: { name: "Harbour", anchor: FAR } });
  await activate(far);
  expect(await stageNow()).toMatchObject({
    anchor: FAR,
    limits: DEFAULT_LIMITS,
    venue: { seats: [], terrain: null, audienceAreas: [], waterAreas: [], haze: 0.4 },
  });
  await expect(api.patchVenue({ timeOfDay: "day" }, staleVenue)).rejects.toMatchObject({ status: 412 });
  await expect(api.patchLiveLimits(home.limits, staleLimits)).rejects.toMatchObject(coded("siteSwitchedSince"));
  await expect(api.deleteAsset(home.venue.terrain.assetId)).rejects.toMatchObject(coded("assetInOtherSite"));
  await expect(api.deleteSite({ params: { id: far.id } })).rejects.toMatchObject(coded("siteIsActive"));

  // Safety is as it would be had it died before it heard of the switch.
  await crash("safety");
  await expect(activate(first)).rejects.toMatchObject({ status: 503 });
  const heard = await stored("safety/anchors.json");
  const before = { ...heard, value: { ...heard.value, siteId: first.id, siteSwitches: 0 } };
  await writeFile(join(dataDir, "safety/anchors.json"), JSON.stringify(before));
  start("safety");
  await until("the new site's limits", async () => (await api.getLiveLimits()).fences.length === 0);
  await activate(first);
  expect(await stageNow()).toEqual(home);

  const file = Buffer.from(await (await api.exportSite({ params: { id: first.id } })).arrayBuffer());
  await activate(far);
  await api.deleteSite({ params: { id: first.id } });
  for (const { id } of (await api.getVenue()).assets) await api.deleteAsset(id);
  const flipped = Buffer.from(file);
  flipped[file.indexOf(".pack") + 10] ^= 1;
  await expect(importSite(flipped)).rejects.toMatchObject(coded("zipEntryChecksumWrong"));
  await expect(importSite(file.subarray(0, -100))).rejects.toMatchObject(coded("zipEndMissing"));
  await expect(importSite(Buffer.from("{}"))).rejects.toMatchObject(coded("notASiteFile"));
  expect((await api.getSites()).sites).toHaveLength(1);
  const imported = await importSite(file);
  const copy = await api.createSite({ body: { name: "Harbour", copyOf: imported.id } });
  expect(copy.name).toBe("Harbour (2)");
  await activate(copy);
  expect(await stageNow()).toEqual(home);
  expect(await api.getHeightField(home.venue.terrain)).toEqual(heights);

  const sender = await Sender.open((await api.getConfig()).udpPort);
  const flying = [heartbeat({ armed: true }), globalPosition({ ...NORTH, altitudeM: 80, relativeAltitudeM: 30 })];
  const timer = setInterval(() => flying.map((packet) => sender.raw(packet)), 100);
  onTestFinished(async () => {
    clearInterval(timer);
    sender.close();
    await api.clearDrones();
  });
  // The two are alike, so whichever is active when the flight is noticed serves the other tests.
  const refusal = await until("a refusal", () =>
    activate(imported)
      .then(() => activate(copy))
      .then(
        () => undefined,
        (error) => error,
      ),
  );
  expect(refusal).toMatchObject({ status: 409, ...coded("siteSwitchInFlight") });
});
