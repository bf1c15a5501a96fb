import { rm } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Api } from "../../client/index.ts";
import { startNats } from "../kit/nats.ts";
import { swarmstage } from "../kit/program.ts";
import { Sender } from "../kit/sender.ts";
import { localFlags, scratchFolder, untilReady } from "../kit/stage.ts";
import { until } from "../kit/until.ts";

/** North at 4 m/s, 20 m up. */
const section = (droneId) => ({
  droneId,
  curves: {
    x: [0, 600].map((timeS) => ({ timeS, value: timeS * 400 })),
    y: [{ timeS: 0, value: droneId * 1000 }],
    z: [{ timeS: 0, value: 2000 }],
  },
});

let nats, dataDir, stage, simulator, api, sender, sending;
const at = async (id) => (await api.getDrone(id)).positionCm;
const counted = (state, count) => until(state, async () => (await api.getSimulator()).drones[state] === count);

beforeAll(async () => {
  [nats, dataDir] = await Promise.all([startNats(), scratchFolder()]);
  const flags = [...localFlags(dataDir), "--nats", nats.url];
  stage = ["ingest", "state", "sequencer", "viewer-gateway"].map((name) => swarmstage(["service", name, ...flags]));
  simulator = swarmstage(["service", "simulator", ...flags]);
  const [, url] = await stage[3].printed(/Open (http\S+\d)\./);
  await untilReady(url);
  api = new Api(url);
  await until("both backends", async () => (await api.getBackends()).backends.length === 2);
  sender = await Sender.open(await until("ingest", async () => (await api.getConfig()).udpPort));
  sending = setInterval(() => sender.frame([50, 51].map((id) => ({ id, at: [-id, -id * 5, 2] }))), 50);
  await until("live drones", () => at(51));
}, 90_000);

afterAll(async () => {
  clearInterval(sending);
  sender?.socket.close();
  await Promise.all([...stage, simulator].map((program) => program.stop()));
  await nats.stop();
  await rm(dataDir, { recursive: true, force: true });
});

test("it takes over with no jump, and a cut drone falls while its neighbour stays", async () => {
  const bind = (options) => api.bind({ backend: "simulator", droneIds: [50], options });
  await expect(bind({ colour: 1 })).rejects.toThrow(/colour/);
  const [before, neighbour] = [await at(50), await at(51)];
  const held = await bind({});
  await counted("flying", 1);
  expect(await at(50)).toEqual(before);
  await api.unbind(held.id);

  const cut = await bind({ failure: "motor-cut" });
  await counted("down", 1);
  expect((await at(50)).z).toBeLessThan(before.z / 5);
  expect(await at(51)).toEqual(neighbour);
  await api.unbind(cut.id);
  await until("its live data", async () => (await at(50)).z === before.z);
});

test("a rehearsal follows the clock, and its drones go back when the simulator is killed", async () => {
  const { id: showId } = await api.createShow({ name: "Pair", tracks: [{ sections: [1, 2].map(section) }] });
  const rehearsal = await api.startRehearsal({ showId, record: true });
  expect(await api.getRehearsal()).toEqual(rehearsal);
  expect((await api.getShow(rehearsal.recordingId)).name).toMatch(/^SIMULATED Pair/);
  await until("flight", async () => (await at(1)).x > 200);
  const { timeS } = await api.pause();
  await until("the plan's place", async () => Math.abs((await at(1)).x - timeS * 400) < 10);

  await api.addFailure({ failure: "motor-cut", droneIds: [2], timeS: 100.1 });
  for (let pass = 0; pass < 2; pass++) {
    await api.seek(100);
    await until("the seek", async () => (await at(2)).x === 40_000);
    await counted("flying", 2);
    await api.play();
    await counted("failing", 1);
    await api.pause();
  }
  expect(await api.endRehearsal()).toEqual(rehearsal);
  expect((await api.getRehearsal()).showId).toBeNull();
  expect((await api.getShow(rehearsal.recordingId)).warnings.join()).toMatch(/SIMULATED/);

  await api.startRehearsal({ showId });
  await simulator.stop("SIGKILL");
  await until("the loss", async () => (await api.getBindings()).bindings[0].status === "backendMissing");
});
