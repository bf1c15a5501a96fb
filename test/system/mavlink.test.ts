import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { connect } from "swarmstage/client";
import { expect, onTestFinished, test } from "vitest";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import {
  attitude,
  globalPosition,
  heartbeat,
  skybrushStatus,
  statusText,
  sysStatus,
  tlogRecord,
} from "#kit/mavlink.ts";
import { swarmstage } from "#kit/program.ts";
import { Sender } from "#kit/sender.ts";
import { metric, startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const ANCHOR = { latitude: 39.9042, longitude: 116.4074, altitudeM: 50 };

async function openStage() {
  const stage = await startStage();
  onTestFinished(stage.stop);
  const get = async (route) => (await fetch(`${stage.url}/api/v1${route}`)).json();
  const replay = (file, ...flags) => {
    const program = swarmstage(["send", file, "--to", `127.0.0.1:${stage.udpPort}`, ...flags]);
    onTestFinished(() => program.stop());
    return program;
  };
  return { ...stage, get, replay };
}

test("a running recording tells an aircraft's state and what happened, and so does its export", async () => {
  const { udpPort, url, get } = await openStage();
  const [api, aircraft] = [await connect(url), await Sender.open(udpPort)];
  onTestFinished(() => aircraft.close());
  const { checklist } = await api.http
    .request("addChecklistItem", { body: { text: "Wind" } })
    .then((answer) => answer.json());
  await api.http.request("tickChecklistItem", { params: { id: checklist.at(-1).id } });
  const { id } = await api.startRecording();
  const place = { latitude: 39.9042123, longitude: 116.4074456, altitudeM: 50.123, relativeAltitudeM: 0.02 };
  const reports = [heartbeat, globalPosition, sysStatus, skybrushStatus];
  const fields = { system: 7, armed: false, ...place, voltageV: 15.234, batteryPercent: 81, rgb: [0, 0, 0] };
  const report = (...more) => aircraft.raw(Buffer.concat([...reports.map((message) => message(fields)), ...more]));
  const sampleOf = async (showId, timeS = 600) => (await get(`/shows/${showId}/sample?timeS=${timeS}`)).drones[0];
  await until("its health", () => report().then(async () => (await sampleOf(id))?.health));
  await api.setAnchor({ ...ANCHOR, latitude: 39.905 });
  await report(statusText({ system: 7, text: "Battery failsafe", severity: 2 }));
  const z = [0, 600].map((timeS) => ({ timeS, value: 2000 }));
  const show = await api.createShow({ name: "Hover", tracks: [{ sections: [{ droneId: 1, curves: { z } }] }] });
  await api.patchShow(show.id, { cues: [{ timeS: 0.1, name: "Go" }] });
  await api.loadShow(show.id, "compare");
  await api.play();
  await until("its events", async () => {
    await report();
    const { events } = await get(`/shows/${id}/events`);
    return ["aircraftSaid", "setAnchor", "cuePassed"].every((code) => events.some((event) => event.code === code));
  });

  await until("the tick that stood, or that control was too slow to tell", async () => {
    const { events } = await get(`/shows/${id}/events?kind=command&toS=0`);
    return events.some(({ code, params }) => params.doneAt || code === "preflightUnknown");
  });
  const body = await (await api.exportShow(id)).arrayBuffer();
  const copy = await (await fetch(`${url}/api/v1/shows/import?filename=a.mcap`, { method: "POST", body })).json();
  for (const showId of [id, copy.id]) {
    const { events } = await get(`/shows/${showId}/events?ids=7&kind=message`);
    expect(await sampleOf(showId, events[0].timeS + 0.1)).toMatchObject({
      ...{ gps: place, battery: { percent: 81, voltageV: 15.234 }, gpsFix: { type: "rtkFixed", satellites: 21 } },
      ...{ positionAgeMs: expect.any(Number), health: { armed: false } },
    });
    expect(events).toMatchObject([{ detail: "Battery failsafe", severity: "critical", droneIds: [7] }]);
  }
});

test("MAVLink beside LDLink on one port places, turns and colours a drone, and a ground station is none", async () => {
  const { udpPort, get } = await openStage();
  const [aircraft, design] = [await Sender.open(udpPort), await Sender.open(udpPort)];
  onTestFinished(() => {
    aircraft.close();
    design.close();
  });
  design.repeat(() => [{ id: 500, at: [1, 2, 3] }]);
  await aircraft.raw(heartbeat({ system: 255, component: 190, type: 6, autopilot: 8 }));
  await aircraft.raw(
    Buffer.concat([
      globalPosition({ system: 7, sequence: 0, version: 1, ...ANCHOR }),
      globalPosition({ system: 7, sequence: 1, signed: true, ...ANCHOR, altitudeM: 60 }),
      attitude({ system: 7, sequence: 2, rollDeg: 10, yawDeg: -90 }),
      skybrushStatus({ system: 7, sequence: 5, rgb: [255, 128, 0] }),
    ]),
  );

  await expect.poll(() => get("/drones/ids"), { timeout: 20_000 }).toEqual({ ids: [7, 500] });
  expect(await get("/drones/7")).toMatchObject({
    positionCm: { x: expect.closeTo(0), y: expect.closeTo(0), z: expect.closeTo(1000) },
    attitudeDeg: { roll: expect.closeTo(10), yaw: expect.closeTo(270) },
    led: { r: 248, g: 128, b: 0, brightness: 255 },
    name: null,
    show: { stage: "off" },
    errorCodes: null,
    reported: { attitudeDeg: { roll: expect.closeTo(10), pitch: 0 }, led: { r: 248 } },
  });
  await expect.poll(() => get("/stats"), { timeout: 20_000 }).toMatchObject({ lostPacketCount: 2, parseErrors: 0 });
  expect((await get("/sources")).sources).toContainEqual(expect.objectContaining({ protocol: "mavlink", version: 2 }));

  await aircraft.raw(statusText({ system: 7, sequence: 6, severity: 2, text: "x".repeat(50), textId: 1 }));
  await expect
    .poll(() => get("/drones/7/messages"), { timeout: 20_000 })
    .toEqual({
      messages: [{ time: expect.stringMatching(/^\d{4}-.*Z$/), severity: "critical", text: `${"x".repeat(50)}…` }],
    });
  expect(await get("/drones/500/messages")).toEqual({ messages: [] });
  expect(await get("/drones/8/messages")).toMatchObject({ status: 404, code: "droneNeverSeen" });
});

test("send knows a log by its content, says what it left out, and ends with it", async () => {
  const { dataDir, replay, get } = await openStage();
  const file = join(dataDir, "flight.dat");
  const times = [5e6, 5.01e6, 2n ** 64n - 1n];
  const records = times.map((timeUs, sequence) => tlogRecord(timeUs, globalPosition({ sequence, ...ANCHOR })));
  await writeFile(file, Buffer.concat([...records, records[0].subarray(0, 12)]));
  const program = replay(file);
  expect(await program.exited).toBe(0);
  expect(program.output).toMatch(/Sent 3 messages/);
  expect(program.stderr).toMatch(/12 bytes.*\n.*1 jump/);
  await expect.poll(() => get("/stats"), { timeout: 20_000 }).toMatchObject({ packets: 3, connectedDrones: 1 });
});

describeWithCorpus("real logs, replayed to a running system", () => {
  test("vtol.tlog flies, and lands where pymavlink says", async () => {
    const { replay, get, metrics } = await openStage();
    const program = replay(corpusPath("tlog/vtol.tlog"), "--speed", "40");
    await until("it to be high and far from its start", async () => {
      const { x, y, z } = (await get("/drones/1")).positionCm ?? {};
      return z > 2000 && Math.hypot(x, y) > 5000;
    });
    expect(await program.exited).toBe(0);
    const landed = { gps: { latitude: -35.3609623, longitude: 149.16503, altitudeM: 586.64 } };
    await expect.poll(() => get("/drones/1"), { timeout: 20_000 }).toMatchObject(landed);
    expect(await get("/anchor")).toMatchObject({ isSet: true, latitude: expect.closeTo(-35.363, 3) });
    expect((await get("/stats")).parseErrors).toBe(0);
    expect((await get("/drones/1/messages")).messages.slice(-3)).toMatchObject(
      ["Reset alt target to 40.2", "Throttle disarmed", "Land complete"].map((text) => ({ severity: "info", text })),
    );
    expect(metric(await metrics("ingest"), "swarmstage_ingest_mavlink_unknown_messages_total")).toBeGreaterThan(0);
  });

  test("ardusub-qgc-bad-crc.tlog gives one drone, no anchor and nothing at the origin", async () => {
    const { replay, get } = await openStage();
    expect(await replay(corpusPath("tlog/ardusub-qgc-bad-crc.tlog"), "--speed", "100").exited).toBe(0);
    expect((await get("/drones")).drones).toMatchObject([{ id: 1, status: "connecting", positionCm: null, gps: null }]);
    expect(await get("/anchor")).toMatchObject({ isSet: false });
  });
});
