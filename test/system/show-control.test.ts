import { createSocket } from "node:dgram";
import { toBuffer } from "osc-min";
import { Api } from "swarmstage/client";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { timecodeAt } from "#core/time/timecode.ts";
import { writeArtTimecode } from "#formats/art-net/art-timecode.ts";
import { keysFrom } from "#kit/curves.ts";
import { ART_POLL, artDmx, sacn } from "#kit/dmx.ts";
import { useStage, useStation } from "#kit/fixtures.ts";
import { droneHeader, heartbeat, skybrushStatus } from "#kit/mavlink.ts";
import { freePort } from "#kit/ports.ts";
import { swarmstage } from "#kit/program.ts";
import { localFlags, startStage, untilReady } from "#kit/stage.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";

const LOOPBACK = "127.0.0.1";
/** Drone 1 climbs at a metre a second. */
const SHOW = {
  name: "Climb",
  cues: [
    { timeS: 30, name: "low" },
    { timeS: 90, name: "high" },
    { timeS: 120, name: "1" },
  ],
  tracks: [{ name: "Main", sections: [{ droneId: 1, curves: { z: keysFrom([0, 0], [600, 60_000]) } }] }],
};

const socket = createSocket("udp4");
const send = (packet) => socket.send(toBuffer(packet), oscPort, LOOPBACK);
const problem = async (wanted, api = station) => (await api.getProblems()).problems.find(({ code }) => code === wanted);
const transportIs = (wanted) => expect.poll(() => station.getTransport(), { timeout: 20_000 }).toMatchObject(wanted);

const stage = await useStage({ bus: "nats", flags: ["--timecode-bind", LOOPBACK, "--osc-bind", LOOPBACK] });
const station = await useStation(stage.url);
const { id: showId } = await station.createShow(SHOW);
const oscPort = await freePort();
const firstSettings = await station.getShowControl();
afterAll(() => void socket.close());

beforeEach(async () => {
  await station.loadShow(null);
  await station.loadShow(showId);
  await station.patchShowControl({ timecode: { enabled: false }, osc: { enabled: false, allow: [] } });
});

test("both are off at first, and a port in use or a bad address changes nothing", async () => {
  const settings = async () => Object.values(await station.getShowControl()).map(({ status: _, ...rest }) => rest);
  const before = await settings();
  const off = { enabled: false, status: { listeningPort: null } };
  expect(firstSettings).toMatchObject({ timecode: off, osc: off });
  const taken = { enabled: true, port: (await holdPort()).port };
  const free = { enabled: true, port: 0 };
  const inUse = { status: 409, message: expect.stringContaining(`port ${taken.port} is in use`) };
  await expect(station.patchShowControl({ timecode: taken, osc: free })).rejects.toMatchObject(inUse);
  await expect(station.patchShowControl({ timecode: free, osc: taken })).rejects.toMatchObject(inUse);
  await expect(station.patchShowControl({ osc: { allow: ["desk"] } })).rejects.toThrow(/osc.allow\[0\] is "desk"/);
  expect(await settings()).toEqual(before);
});

/** Turns DMX on and watches it, until the test ends. */
async function listenForDmx(change) {
  const heard = { levels: new Map() };
  const stopListening = station.on("dmx", (levels) => (heard.levels = levels));
  station.watchDmx(true);
  onTestFinished(async () => {
    stopListening();
    station.watchDmx(false);
    await station.patchConfig({ dmxArtnetPort: null, dmxSacnPort: null, allowedSenders: [] });
  });
  await station.patchConfig(change);
  return heard;
}

test("DMX is off at first, reaches a station by both protocols, and only from allowed senders", async () => {
  const input = async () => (await station.getDmx()).inputs[0];
  expect(await input()).toMatchObject({ artnetPort: null, sacnPort: null, universes: [] });
  const desk = await holdPort();
  await expect(station.patchConfig({ dmxSacnPort: desk.port })).rejects.toMatchObject({ status: 409 });
  await expect(station.patchConfig({ dmxSacnPort: stage.udpPort })).rejects.toMatchObject({ status: 400 });
  expect(await station.getConfig()).toMatchObject({ dmxArtnetPort: null, dmxSacnPort: null });

  const [dmxArtnetPort, dmxSacnPort] = [await freePort(), await freePort()];
  const heard = await listenForDmx({ dmxArtnetPort, dmxSacnPort });
  const replies = [];
  desk.socket.on("message", (reply) => replies.push(reply));
  desk.socket.send("noise", dmxSacnPort, LOOPBACK);
  desk.socket.send(ART_POLL, dmxArtnetPort, LOOPBACK);
  const driven = await until("both universes", async () => {
    desk.socket.send(artDmx(0, [11, 12]), dmxArtnetPort, LOOPBACK);
    desk.socket.send(sacn(2, [21], { name: "控台", priority: 120 }), dmxSacnPort, LOOPBACK);
    const now = await input();
    const isHeard = now.universes.filter((universe) => universe.isHeard).length === 2;
    return isHeard && heard.levels.get(1)?.[1] === 12 && heard.levels.get(2)?.[0] === 21 && now;
  });
  expect(driven).toMatchObject({
    dropped: { malformed: 1 },
    universes: [
      { universe: 1, artnetUniverse: 0, sources: [{ protocol: "artnet", priority: null, state: "winning" }] },
      { universe: 2, artnetUniverse: 1, sources: [{ name: "控台", address: LOOPBACK, priority: 120 }] },
    ],
  });
  const reply = await until("the reply to the poll", () => replies[0]);
  expect([...reply.subarray(8, 14)]).toEqual([0, 0x21, 127, 0, 0, 1]);

  await station.patchConfig({ allowedSenders: ["127.0.0.9"] });
  desk.socket.send(artDmx(0, [11, 12]), dmxArtnetPort, LOOPBACK);
  await until("the refusal", async () => (await input()).dropped.notAllowed > 0 && heard.levels.size === 0);
});

test("DMX and timecode share a port whichever comes first, and each goes on without the other", async () => {
  const port = await freePort();
  let turn = 0;
  const sendBoth = async ({ dmx = true, timecode = true } = {}) => {
    const minute = ++turn;
    await until(`the packets of turn ${turn}`, async () => {
      socket.send(artDmx(0, [minute, 0]), port, LOOPBACK);
      socket.send(writeArtTimecode(timecodeAt(minute * 60, 25)), port, LOOPBACK);
      const { last, listeningPort } = (await station.getShowControl()).timecode.status;
      const hasTimecode = listeningPort === port && last?.timecode === `00:0${minute}:00:00`;
      return hasTimecode === timecode && heard.levels.get(1)?.[0] === (dmx ? minute : undefined);
    });
  };
  const heard = await listenForDmx({ dmxArtnetPort: port });
  await station.patchShowControl({ timecode: { enabled: true, port } });
  await sendBoth();
  await station.patchConfig({ dmxArtnetPort: null });
  await sendBoth({ dmx: false });
  await station.patchConfig({ dmxArtnetPort: port });
  await sendBoth();
  await station.patchShowControl({ timecode: { enabled: false } });
  await sendBoth({ timecode: false });
});

test("timecode drives the drones, parks them, and is missed when it stops", async () => {
  await station.patchTransport({ follow: "timecode", followOffsetS: -3600 });
  await until("the problem", () => problem("timecodeOff"));
  const { timecode } = await station.patchShowControl({ timecode: { enabled: true, port: 0 } });
  let deskS = () => 3640;
  const desk = setInterval(() => {
    socket.send(writeArtTimecode(timecodeAt(deskS(), 25)), timecode.status.listeningPort, LOOPBACK);
  }, 40);
  onTestFinished(() => clearInterval(desk));
  await until("the parked drone", () => station.frame?.positionsCm[2] === 4000);
  const { status } = (await station.getShowControl()).timecode;
  expect(status).toMatchObject({ signal: "parked", last: { timecode: "01:00:40:00", rate: 25 } });

  const startMs = performance.now();
  deskS = () => 3610 + (performance.now() - startMs) / 1000;
  await until("the climb", () => station.frame.positionsCm[2] > 1020 && station.frame.positionsCm[2] < 4000);
  await transportIs({ state: "playing", following: { source: "timecode", status: "locked" } });
  clearInterval(desk);
  await transportIs({ state: "playing", following: { status: "freewheeling" } });
  await until("the problem", () => problem("followedClockSilent"));
  await station.stop();
});

test("either clock counts down, and a desk or an aircraft that is out of step with the fleet is a problem", async () => {
  await expect(station.patchShowControl({ timecode: { fleetStartsAt: "noon" } })).rejects.toThrow(/01:00:00:00/);
  const { timecode } = await station.patchShowControl({ timecode: { enabled: true, port: 0 } });
  const startMs = performance.now() + 600_000;
  const trueS = () => (performance.now() - startMs) / 1000;
  const clocksS = [trueS, trueS, () => trueS() - 30];
  const senders = setInterval(() => {
    // The desk is 20 s ahead of a start at midnight.
    socket.send(writeArtTimecode(timecodeAt(86_420 + trueS(), 25)), timecode.status.listeningPort, LOOPBACK);
    for (const [index, clockS] of clocksS.entries()) {
      const header = droneHeader(index + 101);
      const status = skybrushStatus({ ...header, rgb: [0, 0, 0], showClockS: Math.trunc(clockS()) });
      socket.send([heartbeat({ ...header, armed: false }), status], stage.udpPort, LOOPBACK);
    }
  }, 40);
  onTestFinished(() => clearInterval(senders));
  const countsDown = (aheadS) =>
    until("the countdown", async () => Math.abs((await station.getTransport()).countdownS + trueS() + aheadS) < 0.5);

  await transportIs({ countdownS: null, fleetStart: { aircraft: 3, authorisation: { none: 3 }, differingIds: [103] } });
  await station.loadShow(showId, "compare");
  await station.patchTransport({ follow: "timecode", followOffsetS: 2 });
  await countsDown(22);
  await station.patchTransport({ follow: "fleet" });
  await countsDown(0);
  await station.patchShowControl({ timecode: { fleetStartsAt: "00:00:10:00" } });
  const behind = async () => (await problem("fleetBehindTimecode"))?.message ?? "";
  await expect.poll(behind, { timeout: 20_000 }).toMatch(/(9|10)\.\d s behind .* 00:00:10:00/);
  expect((await until("the stray", () => problem("startTimesDiffer"))).droneIds).toEqual([103]);
  await station.patchShowControl({ timecode: { fleetToleranceS: 15 } });
  await until("its end", async () => !(await behind()));
});

test("a station's feed is logged once, goes on under another's hold, and cannot start under it", async () => {
  const [foh, stranger] = ["FOH", "Truck"].map((name) => new Api(stage.url, { station: { id: name, name } }));
  const body = { reading: { timeS: 3640, rate: 25, isRunning: false } };
  await station.patchTransport({ follow: "timecode", followOffsetS: -3600 });
  await foh.startTimecodeFeed({ body: { input: "ltc" } });
  await station.takeHold();
  onTestFinished(() => station.releaseHold());
  await expect(stranger.startTimecodeFeed({ body: { input: "mtc" } })).rejects.toThrow(/has control/);
  await expect(stranger.feedTimecode({ body })).rejects.toThrow(/has not started/);
  await expect(foh.feedTimecode({ body: { reading: { ...body.reading, rate: 50 } } })).rejects.toThrow(/24, 25/);
  await until("the parked show", async () => {
    const { isInUse } = await foh.feedTimecode({ body });
    return isInUse && (await station.getTransport()).timeS === 40;
  });
  const { last } = (await station.getShowControl()).timecode.status;
  expect(last).toMatchObject({ timecode: "01:00:40:00", input: "ltc", sender: "FOH" });
  await foh.stopTimecodeFeed();
  await expect(foh.feedTimecode({ body })).rejects.toMatchObject({ status: 409 });
  const logged = async () =>
    (await station.getAudit()).entries.filter(({ action }) => action.endsWith("/timecode-feed")).reverse();
  await until("the entries", async () => (await logged()).at(-1)?.action.startsWith("DELETE"));
  expect((await logged()).map(({ status }) => status)).toEqual([200, 409, 200]);
});

test("OSC runs the transport once its sender is allowed, within the hold and the audit log", async () => {
  await station.patchShowControl({ osc: { enabled: true, port: oscPort } });
  send("/swarmstage/play");
  expect((await until("the problem", () => problem("oscRefused"))).message).toContain("not allowed");
  await station.patchShowControl({ osc: { allow: ["127.0.0.0/8"] } });
  for (const [cue, timeS] of [
    ["low", 30],
    [2, 90],
    [1, 120],
  ]) {
    send({ address: "/cue", args: [cue] });
    await transportIs({ state: "paused", timeS });
  }
  send({ timetag: [0, 1], elements: ["/stop", { address: "/seek", args: [12.5] }] });
  await transportIs({ state: "paused", timeS: 12.5 });
  send("/swarmstage/play");
  await transportIs({ state: "playing" });

  const { hold } = await station.takeHold();
  send("/stop");
  const refusal = async () => (await station.getShowControl()).osc.status.lastRefusal;
  await until("the refusal", async () => (await refusal())?.message === "/stop");
  expect((await refusal()).reason).toContain(hold.name);
  expect((await refusal()).reasonNote).toMatchObject({ code: "barredByHold", params: { name: hold.name } });
  await station.releaseHold();
  const isPlay = ({ action }) => action === "POST /transport/play";
  const entry = await until("the entry", async () => (await station.getAudit()).entries.find(isPlay));
  expect(entry).toMatchObject({ via: "osc", address: LOOPBACK, status: 200 });
});

test("a second gateway on the machine leaves the port to the first, and reports for it", async () => {
  await station.patchShowControl({ osc: { enabled: true, port: oscPort, allow: ["127.0.0.0/8"] } });
  send("/swarmstage/pause");
  await transportIs({ state: "paused" });
  const flags = ["--nats", stage.nats.url, "--osc-bind", LOOPBACK];
  const second = swarmstage(["service", "viewer-gateway", ...localFlags(stage.dataDir), ...flags]);
  onTestFinished(() => void second.stop());
  const [, url] = await second.printed(/Open (http:[^\s"]+\d)/);
  await untilReady(url);
  const api = new Api(url);
  await until("the first's port", async () => (await api.getShowControl()).osc.status.listeningPort === oscPort);
  const { status } = (await api.patchShowControl({ osc: { allow: [LOOPBACK] } })).osc;
  expect(status).toMatchObject({ failure: null, lastCommand: { message: "/swarmstage/pause" } });
  await second.stop();
});

test("settings outlast a restart, flags beat them until changed, and a busy port is taken when it is asked for again", async () => {
  const stage = await startStage({ flags: ["--timecode-bind", LOOPBACK, "--osc-bind", LOOPBACK] });
  onTestFinished(stage.stop);
  const [{ api }, oscPort, busy] = [stage, await freePort(), await holdPort()];
  await api.patchShowControl({ osc: { enabled: true, port: oscPort, allow: [LOOPBACK] } });
  await stage.restart({ flags: ["--osc-allow", "10.0.0.0/8", "--timecode-port", `${busy.port}`] });
  expect((await api.getShowControl()).osc).toMatchObject({ enabled: true, port: oscPort, allow: ["10.0.0.0/8"] });
  expect((await api.patchShowControl({ osc: { allow: [] } })).osc.allow).toEqual([]);
  expect((await until("the problem", () => problem("timecodePortUnavailable", api))).message).toContain("in use");
  busy.socket.close();
  expect((await api.patchShowControl({ osc: { allow: [] } })).timecode.status.listeningPort).toBeNull();
  expect((await api.patchShowControl({ timecode: { enabled: true } })).timecode.status.listeningPort).toBe(busy.port);
});
