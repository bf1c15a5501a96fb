import { connect, isStale } from "swarmstage/client";
import { expect, onTestFinished, test } from "vitest";
import { Sender } from "#kit/sender.ts";
import { startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

async function watch(flags) {
  const stage = await startStage({ flags });
  const [sender, station] = [await Sender.open(stage.udpPort), await connect(stage.url)];
  onTestFinished(async () => {
    sender.close();
    station.close();
    await stage.stop();
  });
  const problem = async (code) => (await station.getProblems()).problems.find((found) => found.code === code);
  return { sender, station, problem };
}

test("a silent drone is lost, is kept for the roll call, and comes back with new data", async () => {
  const { sender, station, problem } = await watch(["--heartbeat-timeout", "1"]);
  const removed = [];
  station.on("droneRemoved", (ids) => removed.push(...ids));
  await sender.frame([{ id: 9, at: [1, 2, 3] }]);

  expect(await until("the problem", () => problem("dronesLost"))).toMatchObject({ count: 1, droneIds: [9] });
  await until("the removal", () => removed.includes(9));
  expect(isStale(station.frame.feeds[0], station.now())).toBe(true);
  await expect(station.getDrone(9)).rejects.toMatchObject({ status: 404, message: expect.stringMatching(/is lost/) });
  await expect(station.getDrone(8)).rejects.toThrow(/never seen/);
  expect(await station.getDrones()).toEqual({ total: 0, drones: [] });
  expect((await station.getDrones({ status: "lost" })).drones).toMatchObject([{ id: 9, positionCm: { z: 300 } }]);

  sender.repeat(() => [{ id: 9, at: [1, 2, 4] }]);
  await until("its return", async () => station.frame.count === 1 && !(await problem("dronesLost")));
  await until("fresh data", () => !isStale(station.frame.feeds[0], station.now()));
});

test("a drone whose position has frozen while its colour still comes is a problem", async () => {
  const { sender, station, problem } = await watch([]);
  await sender.frame([{ id: 4, at: [0, 0, 9] }]);
  sender.repeat(() => [
    { id: 4, color: [1, 1, 1, 1] },
    { id: 5, at: [0, 0, 1] },
  ]);
  expect((await until("the problem", () => problem("positionStale"))).droneIds).toEqual([4]);
  expect(station.frame.heardAtMs[0] - station.frame.placedAtMs[0]).toBeGreaterThan(1000);
});

test("the demo is labelled, and gives way to the first real sender", async () => {
  const { sender, station } = await watch(["--demo", "--demo-drones", "50"]);
  await until("the demo", () => station.frame?.count === 50);
  expect(station.frame.feeds.map(({ mode }) => mode)).toEqual(["demo"]);

  sender.repeat(() => [{ id: 7, at: [0, 0, 1] }]);
  await until("the real drone", () => station.frame.feeds[0]?.mode === "live");
  expect([station.frame.count, station.frame.feeds.length]).toEqual([1, 1]);
  expect(await station.getDroneIds()).toEqual({ ids: [7] });
  expect((await station.getDrones({ status: "lost" })).total).toBe(0);
});
