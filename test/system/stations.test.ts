import { once } from "node:events";
import { create, toBinary } from "@bufbuild/protobuf";
import { afterEach, expect, test } from "vitest";
import { WebSocket } from "ws";
import {
  Api,
  type ConnectOptions,
  type FollowedCamera,
  type ProgrammeSettings,
  type Push,
  Stage,
  type Standing,
} from "#client/index.ts";
import { useServices } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";
import { ScreenState, StationMessageSchema } from "#proto";

const ADMIN_TOKEN = "an-admin-token-for-the-stations-test";
const { programs, run } = await useServices(["--require-auth"], { SWARMSTAGE_ADMIN_TOKEN: ADMIN_TOKEN });
const clients: Stage[] = [];

async function startGateway(instance: string, ...flags: string[]): Promise<string> {
  const gateway = run("viewer-gateway", { key: instance, flags: ["--instance", instance, ...flags] });
  return (await gateway.printed(/Open (http\S+\d)\./))[1];
}

async function join(url: string, options: ConnectOptions) {
  const stage = new Stage(url, { token: viewerToken, ...options });
  const heard = { standing: undefined as Standing | undefined, pushes: [] as Push[], cameras: [] as FollowedCamera[] };
  clients.push(stage);
  stage.on("standing", (standing) => (heard.standing = standing));
  stage.on("push", (push) => heard.pushes.push(push));
  stage.on("camera", (camera) => heard.cameras.push(camera));
  const { id } = await until("its standing", () => heard.standing);
  await until("its place in the list", () => listed(id));
  return { stage, heard, id };
}

async function listed(id: string) {
  return (await admin.getStations()).stations.find((station) => station.id === id);
}

run("control");
const urls = await Promise.all([startGateway("east"), startGateway("west")]);
const admin = new Api(urls[0], { token: ADMIN_TOKEN });
await until("control", () => admin.getStations());
const viewerToken = (await admin.createToken({ name: "Foyer", role: "viewer" })).token;

afterEach(async () => {
  for (const client of clients.splice(0)) client.close();
  await until("an empty list", async () => (await admin.getStations()).stations.length === 0);
});

test("the stations of both gateways are listed, and one that borrows another's id is not that station", async () => {
  const [wall, plain, borrower] = await Promise.all([
    join(urls[0], { station: { id: "wall", name: "<b>大屏</b>\r\n&x=1" } }),
    join(urls[1], {}),
    join(urls[1], { station: { id: "wall", name: "Wall" }, token: ADMIN_TOKEN }),
  ]);
  expect(borrower.id).not.toBe(wall.id);
  wall.stage.describe({ fps: 59.7, kiosk: true, follows: plain.id });
  await until("figures", async () => {
    const station = await listed(wall.id);
    return station?.kiosk && station.lagMs !== null;
  });
  expect(await listed(wall.id)).toMatchObject({
    ...{ name: "<b>大屏</b> &x=1", person: "Foyer", address: "127.0.0.1", gateway: "east" },
    ...{ fps: 60, hidden: false, follows: plain.id },
  });
  expect(await listed(plain.id)).toMatchObject({ name: null, gateway: "west", fps: null });

  wall.stage.describe({ name: "W".repeat(500), fps: Number.NaN, follows: "no.such.*" });
  await until("the new name", async () => (await listed(wall.id))?.name === "W".repeat(60));
  expect(await listed(wall.id)).toMatchObject({ fps: null, follows: null });
});

test("an operator pushes to one station or to all, and the log has it; a viewer and a bad view are refused", async () => {
  const [near, far] = await Promise.all([join(urls[0], {}), join(urls[1], {})]);
  const view = { camera: "top", selectedId: null } as const;
  await admin.pushToStation(far.id, { view });
  await admin.pushToStation("all", { follow: near.id });
  await admin.pushToStation("all", { kiosk: true, follow: null, except: [far.id] });
  await until("the pushes", () => far.heard.pushes.length === 2 && near.heard.pushes.length === 1);
  expect(far.heard.pushes).toEqual([{ view }, { follow: near.id }]);
  expect(near.heard.pushes).toEqual([{ kiosk: true, follow: null }]);
  await until("the log", async () =>
    (await admin.getAudit()).entries.some(({ action }) => action === `POST /stations/${far.id}/push`),
  );

  await expect(near.stage.pushToStation(far.id, { view })).rejects.toMatchObject({ status: 403 });
  await expect(admin.pushToStation("gone", { view })).rejects.toMatchObject({ status: 404 });
  await expect(admin.pushToStation(far.id, { follow: far.id })).rejects.toThrow(/cannot follow itself/);
  await expect(admin.pushToStation(far.id, {})).rejects.toThrow(/Give view, follow or kiosk/);
  await expect(admin.pushToStation(far.id, { view: { camera: { headingDeg: 0, pitchDeg: 91 } } })).rejects.toThrow(
    /view\.camera.* Give /,
  );
});

test("a camera crosses gateways only while it is followed, and again after the follower's gateway restarts", async () => {
  const [leader, follower] = await Promise.all([
    join(urls[0], { station: { id: "a", name: "Desk" } }),
    join(urls[1], {}),
  ]);
  expect(leader.heard.standing?.isFollowed).toBe(false);
  follower.stage.describe({ follows: leader.id });
  await until("a follower", () => leader.heard.standing?.isFollowed);
  for (let headingDeg = 1; headingDeg <= 300; headingDeg++) {
    leader.stage.shareCamera({ camera: { headingDeg, pitchDeg: 0 }, colorBy: "age" });
  }
  const hasLast = () => JSON.stringify(follower.heard.cameras.at(-1))?.includes('"headingDeg":300');
  await until("the last camera", hasLast);
  expect(follower.heard.cameras.length).toBeLessThan(100);
  const view = { camera: { headingDeg: 300, pitchDeg: 0 } };
  expect(follower.heard.cameras.at(-1)).toEqual({ stationId: leader.id, name: "Desk", view, viaIds: [] });

  await programs.west.stop();
  await until("no follower", () => leader.heard.standing?.isFollowed === false);
  leader.stage.on("standing", () => leader.stage.shareCamera({ camera: "side" }));
  await startGateway("west", "--port", new URL(urls[1]).port);
  await until("the camera", () => follower.heard.cameras.at(-1)?.view.camera === "side");
});

test("a change to the programme reaches every gateway, is logged and survives a restart; a bad one changes nothing", async () => {
  const { stage } = await join(urls[1], {});
  let heard: ProgrammeSettings | undefined;
  stage.on("programme", (settings) => (heard = settings));
  const view = { director: { mode: "manual", shot: "orbit" } } as const;
  await admin.patchProgramme({ view });
  await admin.patchProgramme({ source: "plan" });
  await until("the change", () => heard?.source === "plan");
  expect(heard).toEqual({ source: "plan", view });
  await until("the log", async () => (await admin.getAudit()).entries.some(({ code }) => code === "programmeToPlan"));

  await expect(stage.patchProgramme({ source: "fleet" })).rejects.toMatchObject({ status: 403 });
  for (const [change, remedy] of [
    [{}, /Give source or view/],
    [{ source: "ghosts" }, /source.*Give one of fleet, plan/],
    [{ view: {} }, /view.*Give camera, director or track/],
    [{ view: { camera: "top", colorBy: "age" } }, /no field "colorBy"/],
    [{ view: { director: { mode: "automatic", rules: "x".repeat(40_000) } } }, /view.*at most 32000/],
    [
      { view: { director: { mode: "automatic", rules: { rules: [{ name: "Near", shots: [{ shot: "selfie" }] }] } } } },
      /view.director.rules.rules\[0].shots\[0].shot is "selfie". Use one of: cockpit/,
    ],
  ]) {
    await expect(admin.patchProgramme(change)).rejects.toThrow(remedy);
  }
  await programs.control.stop();
  run("control");
  expect(await until("control", () => admin.getProgramme())).toMatchObject({ source: "plan", view });
});

test("a screen whose connection is cut stays listed as disconnected, and one that is closed does not", async () => {
  const states = async () => (await admin.getProgramme()).screens.map(({ name, state }) => `${name} ${state}`).join();
  const openScreen = async () => {
    const url = `${urls[0].replace("http", "ws")}/api/v1/stream?station=wall`;
    const socket = new WebSocket(url, { headers: { authorization: `Bearer ${viewerToken}` } });
    await once(socket, "open");
    const report = { name: "Wall", screen: { state: ScreenState.SHOWING } };
    socket.send(toBinary(StationMessageSchema, create(StationMessageSchema, { report })));
    await until("the screen", async () => (await states()) === "Wall showing");
    return socket;
  };
  (await openScreen()).terminate();
  await until("the cut", async () => (await states()) === "Wall disconnected");
  (await openScreen()).close();
  await until("no screen", async () => (await states()) === "");
});
