import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { useSender, useStage, useStation } from "#kit/fixtures.ts";
import { BUSES, metric } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const fleet = (count, frame = 0) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    at: [(id % 256) * 1.237, Math.floor(id / 256) * -2.111, frame],
    color: [id & 255, id >> 8, frame & 255, 200],
  }));

describe.each(BUSES)("from UDP to a station on the %s bus", async (bus) => {
  const stage = await useStage({ bus, flags: ["--heartbeat-timeout", "30"] });
  const sender = await useSender(stage.udpPort);
  const station = await useStation(stage.url);

  beforeEach(async () => {
    await until(
      "an empty stage",
      async () => (await stage.api.clearDrones()).cleared === 0 && station.frame?.count === 0,
    );
  });
  afterEach(() => sender.pause());

  test("the protocol's example packet is drone 300, in the API and on the stream", async () => {
    const added = [];
    onTestFinished(station.on("droneAdded", (ids) => added.push(ids)));
    await sender.raw(Buffer.from("4c444c4b01300100001100002c0000c03f000000c00000f041ff8000ff", "hex"));
    const frame = await until("the drone", () => station.frame.count === 1 && station.frame);
    expect([frame.ids[0], ...frame.positionsCm.subarray(0, 3), ...frame.colors.subarray(0, 4)]).toEqual([
      300, 150, -200, 3000, 255, 128, 0, 255,
    ]);
    expect(frame.feeds.map(({ mode }) => mode)).toEqual(["live"]);
    expect(added).toEqual([[300]]);
    expect(await station.getDrone(300)).toMatchObject({
      status: "connected",
      owner: "live",
      positionCm: { x: 150, y: -200, z: 3000 },
      led: { r: 255, g: 128, b: 0, brightness: 255 },
      gps: null,
    });
  });

  test("a drone with only a colour is connecting and not drawn; one with only a position is drawn white", async () => {
    let roster;
    onTestFinished(
      station.on("roster", (latest) => {
        roster = latest;
      }),
    );
    await sender.frame([
      { id: 1, color: [9, 8, 7, 6] },
      { id: 2, at: [1.1, 0, 0] },
    ]);
    await until("the roster", () => roster?.connectingIds[0] === 1 && station.frame.count > 0);
    expect(station.frame.count).toBe(1);
    expect((await station.getDrones()).drones).toMatchObject([
      { id: 1, status: "connecting", positionCm: null },
      { id: 2, status: "connected", positionCm: { x: 110 }, led: { r: 255, g: 255, b: 255, brightness: 255 } },
    ]);
    const attitudeDeg = { roll: null, pitch: null, yaw: null };
    expect((await station.getDrones()).drones.map(({ reported }) => reported)).toEqual([
      { attitudeDeg, led: { r: 9, g: 8, b: 7, brightness: 6 } },
      { attitudeDeg, led: null },
    ]);
    await until("the drone without a colour", () => roster.colorlessIds[0] === 2);
    await sender.frame([{ id: 2, color: [255, 255, 255, 255] }]);
    await until("its colour", () => roster.colorlessIds.length === 0);
  });

  test("65,536 drones arrive within half a centimetre, with exact colours", async () => {
    const drones = fleet(65_536, 7);
    sender.repeat(() => drones, { rateHz: 2 });
    const { positionsCm, colors } = await until("all drones", () => station.frame.count === 65_536 && station.frame);
    sender.pause();
    const wrong = drones.filter(
      ({ id, at, color }) =>
        at.some((metres, axis) => Math.abs(Math.fround(metres) * 100 - positionsCm[id * 3 + axis]) > 0.5) ||
        color.some((value, channel) => value !== colors[id * 4 + channel]),
    );
    expect(wrong).toEqual([]);

    const { total, drones: listed } = await station.getDrones({ limit: 65_536 });
    expect([total, listed.length, listed[65_535].id]).toEqual([65_536, 65_536, 65_535]);
    expect((await station.getDrones()).drones).toHaveLength(1000);
    expect(metric(await stage.metrics("state"), 'swarmstage_drones{status="connected"}')).toBe(65_536);
    await until("the feed to end", async () => (await station.getDrone(0)).ageMs > 600);
  });

  test("with Sync, a station never sees half a frame", async () => {
    const pictures = [];
    const look = ({ count, positionsCm }) =>
      count > 0 && pictures.push([...new Set(Array.from({ length: count }, (_, i) => positionsCm[i * 3 + 2] / 100))]);
    onTestFinished(station.on("frame", look));
    // A frame in which this process stalls is rightly ended without its Sync.
    const punctual = new Set();
    for (let frame = 0; punctual.size < 40; frame++) {
      const [drones, startMs] = [fleet(1000, frame), performance.now()];
      await sender.frame(drones);
      if (performance.now() - startMs < 40) punctual.add(frame);
      await until(`frame ${frame}`, () => pictures.at(-1)?.join() === `${frame}`);
    }
    expect(pictures.filter((heights) => heights.length > 1 && punctual.has(Math.max(...heights)))).toEqual([]);
    expect((await station.getStats()).averageLatencyMs).toBeGreaterThan(0);
  });
});
