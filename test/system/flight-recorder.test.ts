import { expect, onTestFinished, test } from "vitest";
import { globalPosition, heartbeat, statusText, sysStatus } from "#kit/mavlink.ts";
import { Sender } from "#kit/sender.ts";
import { startStage, timeouts } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

test("a flight records itself from before take-off, beside a person's recording and through a crash", async () => {
  const stage = await startStage({ flags: ["--heartbeat-timeout", "30"], env: timeouts({ afterFlight: 300 }) });
  onTestFinished(stage.stop);
  const { api } = stage;
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  const automatic = async () => (await api.getShows()).shows.filter(({ isAutomatic }) => isAutomatic);
  /** Sends the drone at this height until `isDone`. */
  const flyAt = (upM, what, isDone) =>
    until(what, async () => {
      await sender.frame([{ id: 7, at: [0, 0, upM], color: [1, 2, 3, 255] }]);
      return isDone();
    });

  await api.patchConfig({ aircraftSenders: ["127.0.0.1"] });
  await flyAt(0, "the recorder to know the fleet", async () => (await api.getRecorder()).neededBytes > 500e6);
  const own = await api.startRecording({ name: "Mine" });
  await flyAt(0, "a second on the ground", async () => (await api.getShow(own.id)).durationS > 0);
  expect(await automatic()).toEqual([]);

  const takeOffAtMs = Date.now();
  const flight = await flyAt(20, "the flight", async () => (await automatic()).find(({ startedAt }) => startedAt));
  expect(flight).toMatchObject({ name: expect.stringMatching(/^2[\d :-]+$/), isRecording: true });
  expect(Date.parse(flight.startedAt)).toBeLessThan(takeOffAtMs);
  expect(await api.stopRecording(own.id)).toMatchObject({ isAutomatic: false, startedAt: expect.any(String) });
  expect(await api.getRecorder()).toMatchObject({ isOn: true, recordingId: flight.id });
  const csv = await (await api.exportShow(flight.id, "csv", { ids: [7], fromS: 0 })).text();
  expect(csv).toMatch(/^[\d.]+,2[^,]+Z,7,,0,0,0,,,,1,2,3,255,/m);
  await expect(api.exportShow(own.id, "kml")).rejects.toMatchObject({
    status: 409,
    details: { code: "exportHasNoPlace" },
  });
  const foxglove = await (await api.exportShow(own.id, "foxglove")).blob();
  await expect(api.importShow(foxglove, { filename: "flight.mcap" })).rejects.toThrow(/not a Swarmstage recording/);

  await stage.restart({ signal: "SIGKILL" });
  const { durationS } = await until("it to be listed", async () => (await automatic())[0]);
  await flyAt(20, "it to go on", async () => (await api.getShow(flight.id)).durationS > durationS);
  await flyAt(0, "it to end", async () => !(await api.getShow(flight.id)).isRecording);
  expect(await automatic()).toMatchObject([{ id: flight.id, startedAt: flight.startedAt }]);
  expect((await api.sampleShow(flight.id, 0)).drones[0].positionCm.z).toBe(0);

  await api.patchConfig({ flightRecorder: false });
  await until("pre-flight to say so", async () =>
    (await api.getReadiness()).notChecked.some(({ code }) => code === "recorderOff"),
  );
});

test("a flight has the telemetry and messages from before it was armed and before a clearing, also under a new name", async () => {
  const stage = await startStage({ flags: ["--heartbeat-timeout", "30"] });
  onTestFinished(stage.stop);
  const { api } = stage;
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  const reportUntil = (armed, voltageV, what, isDone) =>
    until(what, async () => {
      const fix = globalPosition({ latitude: 47, longitude: 8, altitudeM: 400 });
      for (const message of [heartbeat({ armed }), sysStatus({ voltageV }), fix]) await sender.raw(message);
      return isDone();
    });
  const messagesOf = async (id) =>
    (await api.getEvents({ params: { id }, query: { kind: "message" } })).events.map(({ detail }) => detail);

  await sender.raw(Buffer.concat([heartbeat({ armed: false }), statusText({ text: "Booted" })]));
  await reportUntil(false, 16.5, "the recorder to know it", async () => (await api.getRecorder()).neededBytes > 500e6);
  const own = await api.startRecording({ name: "Mine" });
  await reportUntil(false, 16.5, "a second on the ground", async () => (await api.getShow(own.id)).durationS > 1);
  await sender.raw(statusText({ text: "PreArm: compass" }));
  await reportUntil(false, 16.5, "the message", async () => (await messagesOf(own.id)).includes("PreArm: compass"));
  await api.clearDrones();
  await until("the recorder to know that", async () => (await api.getRecorder()).neededBytes === 500e6);
  const { id } = await reportUntil(true, 15.5, "the flight", async () =>
    (await api.getShows()).shows.find(({ isAutomatic, startedAt }) => isAutomatic && startedAt),
  );
  await api.stopRecording(id);
  await api.patchShow(id, { name: "Opening night" });

  expect(await messagesOf(id)).toEqual(["Booted", "PreArm: compass"]);
  expect(await (await api.exportShow(id, "csv")).text()).toMatch(/,47\.0000000,8\.0000000,400\.00,.*,16\.5,/);
  expect(await (await api.exportShow(id, "kml")).text()).toMatch(/Opening night.*>8\.0000000 47\.0000000 400\.00</s);
});
