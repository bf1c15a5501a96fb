import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { useFolder, useStage } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";
import { until } from "#kit/until.ts";

const stage = await useStage({ token: "the-first-admin-token-of-this-test" });
const folder = await useFolder();
const { api } = stage;
const ana = new Api(stage.url, await api.createToken({ name: "Ana", role: "operator" }));
const ORIGIN = { latitude: 39.9, longitude: 116.4, altitudeM: 50 };

/** 500 drones, 4 m apart and facing east, that climb 10 m. */
function gridShow() {
  const keys = (...values) => values.map((value, at) => ({ timeS: at * 30, value }));
  const sections = Array.from({ length: 500 }, (_, droneId) => ({
    droneId,
    curves: { x: keys(400 * (droneId % 25)), y: keys(400 * Math.floor(droneId / 25)), z: keys(0, 1000), yaw: keys(90) },
  }));
  return { name: "Grid", tracks: [{ sections }] };
}

async function sendFleet(show, faults) {
  const path = join(folder, "show.json");
  await writeFile(path, JSON.stringify(show));
  const flags = ["--mavlink", "--origin", Object.values(ORIGIN).join(), "--to", `127.0.0.1:${stage.udpPort}`];
  const trainer = swarmstage(["send", path, ...flags, ...faults.flatMap((fault) => ["--fault", fault])]);
  onTestFinished(() => trainer.stop());
  return trainer;
}

const becomes = (facts) => expect.poll(() => api.getReadiness(), { timeout: 30_000 }).toMatchObject(facts);
const refusal = (status, code) => ({ status, details: { code } });

test("a crew takes a grid of 500 from no go to a sign-off, which outlasts a restart", async () => {
  await becomes({ verdict: "unknown", reasons: [{ code: "noAircraft" }], checklist: [], signOff: null });
  await api.setAnchor(ORIGIN);
  const faults = ["no-show:10-11", "no-fence:20-21", "critical-battery:30-31", "compass:40-41", "error:50-51"];
  const trainer = await sendFleet(gridShow(), [...faults, "off-slot:60", "wrong-heading:70"]);
  const notReadyIds = [10, 11, 20, 21, 30, 31, 40, 41, 50, 51];
  await becomes({ verdict: "noGo", counts: { ready: 490, notReady: 10, unknown: 0 }, notReadyIds });

  const { id } = await api.createShow(gridShow());
  await api.loadShow(id, "compare");
  trainer.child.stdin.write(faults.map((fault) => `clear ${fault}\n`).join(""));
  const misplaced = [
    { code: "offSlot", droneIds: [60] },
    { code: "wrongHeading", droneIds: [70] },
  ];
  await becomes({ verdict: "noGo", show: { name: "Grid", slotCount: 500, verdict: "passed" }, reasons: misplaced });
  const tag = await until("a poll that finds no change", async () => {
    const since = (await api.getReadiness()).tag;
    return (await api.pollReadiness({ query: { since } })).readiness === null && since;
  });

  await api.patchSlotTolerances({ body: { slotDistanceM: 2 } });
  expect((await api.pollReadiness({ query: { since: tag } })).readiness.tolerances.slotDistanceM).toBe(2);
  await becomes({ notReadyIds: [70] });
  await Promise.all([api, ana].map((one, at) => one.addChecklistItem({ body: { text: ["Wind", "Crowd"][at] } })));
  await api.takeHold();
  await api.lock();
  const { checklist } = await ana.overrideReason({ body: { code: "wrongHeading", droneIds: [70], note: "No pyro" } });
  const go = { verdict: "go", counts: { ready: 500, notReady: 0, unknown: 0 } };
  await expect(ana.signOff({ body: go })).rejects.toMatchObject(refusal(409, "signOffNeedsTicks"));
  await Promise.all(checklist.map((item) => ana.tickChecklistItem({ params: { id: item.id } })));
  await expect.poll(() => ana.signOff({ body: go }), { timeout: 30_000 }).toMatchObject({ ...go, overriddenIds: [70] });
  await api.unlock();
  await api.releaseHold();
  await expect
    .poll(async () => (await api.getAudit()).entries.map(({ sentence }) => sentence))
    .toEqual(
      expect.arrayContaining([
        "Ana ticked a checklist item: “Wind”.",
        "Ana overrode a reason, “Wrong heading”, for drone 70, noting “No pyro”.",
        "Ana signed off the pre-flight check as “Go”, with 500 ready, 0 not and 0 unknown.",
      ]),
    );

  await stage.restart();
  await api.loadShow(id, "compare");
  await becomes({ ...go, signOff: { ...go, by: { name: "Ana" }, showName: "Grid", outdated: null } });
  const recording = await api.startRecording({ name: "After the sign-off" });
  await expect
    .poll(
      async () => (await api.getEvents({ params: { id: recording.id } })).events.find(({ code }) => code === "signOff"),
      {
        timeout: 30_000,
      },
    )
    .toMatchObject({ params: { actor: "Ana", verdict: "Go", doneAt: expect.any(String) } });
  await api.stopRecording(recording.id);

  await api.patchShowLimits(id, { minDistanceM: 5 });
  await becomes({ verdict: "noGo", show: { verdict: "failed" }, signOff: { outdated: "showChanged" } });
  await api.setSlots(id, [{ slot: 499, aircraftId: 600 }]);
  await becomes({ notReadyIds: [70, 600], spares: { readyIds: [499] } });
  await api.setAnchor({ ...ORIGIN, latitude: ORIGIN.latitude + 0.001 });
  await becomes({ counts: { ready: 0, notReady: 500 } });
  const cleared = { checklist: [{ ticked: null }, { ticked: null }], overrides: [], signOff: null };
  expect(await ana.resetReadiness()).toMatchObject(cleared);
});

test("bad input is refused, and names its field", async () => {
  const inField = (field) => ({ status: 400, details: { field } });
  await expect(ana.addChecklistItem({ body: { text: " " } })).rejects.toMatchObject(inField("text"));
  const body = { code: "batteryLow", droneIds: [], note: "Seen" };
  await expect(ana.overrideReason({ body })).rejects.toMatchObject(inField("droneIds"));
  await expect(ana.tickChecklistItem({ params: { id: "x" } })).rejects.toMatchObject(
    refusal(404, "noSuchChecklistItem"),
  );
});
