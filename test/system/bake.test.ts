import { expect, onTestFinished, test } from "vitest";
import { useSender, useStage } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";

const stage = await useStage();
const { api } = stage;
const sender = await useSender(stage.udpPort);
const recording = await recordFlight();

async function recordFlight() {
  let sent = 0;
  sender.repeat((frame) => {
    sent = frame;
    return [1, 2].map((id) => ({
      id,
      at: [id, Math.sin(frame / 9), frame / 10],
      color: [frame % 20 < 10 ? 255 : 0, 9, 9, 255],
    }));
  });
  await until("the drones", async () => (await api.getDrones()).drones.length === 2);
  const { id } = await api.startRecording({ name: "Flight" });
  const first = sent;
  await until("a second of flight", () => sent > first + 30);
  return api.stopRecording(id);
}

test("a baked show is editable curves, near to every frame of its recording", async () => {
  const baked = await api.bakeShow(recording.id);
  expect(baked).toMatchObject({
    name: "Flight (baked)",
    kind: "curves",
    droneCount: 2,
    durationS: recording.durationS,
  });

  await api.loadShow(recording.id, "compare");
  const offsetsCm = [];
  for (let timeS = 0; timeS < recording.durationS - 1e-6; timeS = (await api.step(1)).timeS) {
    const [was, is] = await Promise.all(
      [recording, baked].map(async ({ id }) => (await api.sampleShow(id, timeS)).drones[1]),
    );
    offsetsCm.push(Math.hypot(...["x", "y", "z"].map((axis) => is.positionCm[axis] - was.positionCm[axis])));
    expect(is.led).toEqual(was.led);
  }
  await api.loadShow(null);
  // A frame holds a position that is up to 33 ms old, which is 15 cm here, or older on a busy machine.
  expect(offsetsCm.toSorted((a, b) => a - b)[offsetsCm.length >> 1]).toBeLessThan(15);

  const { curves } = await api.getSection({ showId: baked.id, track: 0, droneId: 2 });
  expect(curves.x).toEqual([{ timeS: 0, value: 200 }]);
  expect(curves.y.length).toBeLessThan(offsetsCm.length);
  await expect(api.bakeShow(baked.id)).rejects.toMatchObject({ status: 409 });
});

test("a wide tolerance leaves a key or two, under the given name", async () => {
  const { id, name } = await api.bakeShow(recording.id, { name: "Rough", toleranceCm: 1000 });
  expect(name).toBe("Rough");
  expect((await api.getSection({ showId: id, track: 0, droneId: 1 })).curves.y.length).toBeLessThan(3);
});

test("an unfinished recording, an unknown show and a bad tolerance are refused", async () => {
  const { id } = await api.startRecording({ name: "Under way" });
  await expect(api.bakeShow(id)).rejects.toMatchObject({ status: 409, message: expect.stringContaining("Stop it") });
  await api.stopRecording(id);
  await expect(api.bakeShow("nothing")).rejects.toMatchObject({ status: 404 });
  await expect(api.bakeShow(id, { toleranceCm: -1 })).rejects.toMatchObject({ status: 400 });
});

test("the bake of a legal flight that came over UDP in bursts passes, as its recording does", async () => {
  sender.pause();
  const startMs = performance.now();
  const at = (id, timeS) => ({ id, at: [4 * timeS, id * 10, 20 + 1.5 * timeS], color: [9, 9, 9, 255] });
  const burst = async () => {
    const timeS = (performance.now() - startMs) / 1000;
    for (const lateS of [0.066, 0.033, 0]) await sender.frame([1, 2].map((id) => at(id, timeS - lateS)));
  };
  await api.clearDrones();
  await burst();
  const timer = setInterval(burst, 100);
  onTestFinished(() => clearInterval(timer));
  const { id } = await api.startRecording({ name: "Bursts" });
  await until("two seconds of flight", async () => (await api.getShow(id)).durationS > 1.5);
  await api.stopRecording(id);
  const [flown, baked] = [await api.checkShow(id), await api.checkShow((await api.bakeShow(id)).id)];
  expect(baked.findings).toEqual(flown.findings);
  expect(baked.verdict).toBe(flown.verdict);
});
