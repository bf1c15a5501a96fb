import { readFileSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { globalPosition, heartbeat } from "#kit/mavlink.ts";
import { dataFlashBin, dataFlashRecords } from "#kit/onboard-logs.ts";
import { Sender } from "#kit/sender.ts";
import { until } from "#kit/until.ts";

const stage = await useStage({ flags: ["--heartbeat-timeout", "30"] });
const { api } = stage;
const filesIn = (folder) => readdir(join(stage.dataDir, "sequencer", folder)).catch(() => []);
const logbook = () =>
  until("the logbook to be complete", async () => {
    const { isComplete, aircraft } = await api.getLogbook();
    return isComplete && aircraft;
  });

test("the logbook counts each flight once, outlasts its recordings, and grounds an aircraft", async () => {
  const importLog = (day) => {
    const log = dataFlashBin(dataFlashRecords({ systemId: 7, startUnixMs: Date.UTC(2025, 5, day, 20) }));
    return api.importShow(new Blob([log]), { filename: "flight.bin" });
  };
  const first = await importLog(1);
  await until("it to be indexed and entered unasked", async () =>
    (await filesIn("logbook")).includes(`${first.id}.jsonl`),
  );
  expect(await filesIn("review")).toEqual([`${first.id}.index`]);
  const copy = await api.importShow(await (await api.exportShow(first.id, "mcap")).blob(), { filename: "copy.mcap" });
  await api.deleteShow((await importLog(2)).id);
  await api.deleteShow(first.id);
  const flown = { id: 7, name: null, flights: 2, flightTimeS: expect.closeTo(20, -0.5), worstDeviationM: null };
  expect(await logbook()).toMatchObject([{ ...flown, isGrounded: false }]);
  await expect.poll(() => filesIn("review"), { timeout: 30_000 }).toEqual([`${copy.id}.index`]);
  const { flights } = await api.getLogbookFlights({ query: { key: "id:7" } });
  expect(flights).toMatchObject([{ recordings: [] }, { recordings: [{ id: copy.id }] }]);

  const ground = (droneId, note) => api.groundAircraft({ params: { droneId }, body: { note } });
  await expect(ground(1, " ")).rejects.toMatchObject({ status: 400, details: { field: "note" } });
  await Promise.all([ground(1, "Cracked arm"), ground(7, "Wet")]);
  expect(readFileSync(join(stage.dataDir, "control", "audit", "000000000001.jsonl"), "utf8")).toContain("Wet");
  await stage.restart({ meanwhile: () => rm(join(stage.dataDir, "sequencer", "logbook", `${copy.id}.jsonl`)) });
  expect(await logbook()).toMatchObject([
    { ...flown, isGrounded: true },
    { id: 1, flights: 0, dropouts: null, isGrounded: true },
  ]);
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  const refusal = await until("pre-flight to refuse it", async () => {
    await sender.raw(heartbeat({ armed: false }));
    await sender.raw(globalPosition({ latitude: 47, longitude: 8, altitudeM: 400 }));
    return (await api.getReadiness()).reasons.find(({ code }) => code === "grounded");
  });
  expect(refusal).toMatchObject({ severity: "error", droneIds: [1], params: { notes: "1: Cracked arm" } });
  await api.releaseAircraft({ params: { droneId: 1 }, query: {} });
  expect((await api.getReadiness()).reasons.map(({ code }) => code)).not.toContain("grounded");
  expect((await api.getAudit()).entries.map(({ sentence }) => sentence).join()).toMatch(
    /(?=.*grounded drone 7, noting “Wet”)(?=.*released drone 1 from grounding)/,
  );

  await stage.restart({ meanwhile: () => writeFile(join(stage.dataDir, "control", "groundings.json"), "{") });
  expect((await api.getReadiness()).reasons.map(({ code }) => code)).toContain("groundingsUnknown");
  expect(await api.getLogbook()).toMatchObject({ isComplete: false, aircraft: [{ id: 7, isGrounded: null }] });
  await expect(ground(2, "Bent")).rejects.toMatchObject({ status: 409 });
});
