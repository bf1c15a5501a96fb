import { create } from "@bufbuild/protobuf";
import { describe, expect, test } from "vitest";
import { samplesToWire } from "#contract/telemetry/samples.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { IngestReportSchema, InputFrameSchema, PositionKind } from "#proto";
import { IngestRegistry } from "../inputs/ingest-registry.ts";
import { LiveSwarm } from "./live-swarm.ts";

const ids = bytesOf(Uint16Array.of(1));
const PROTOCOLS = {
  LDLink: (sender, northM) => ({
    ...{ sender, positionIds: ids, colors: Uint8Array.of(1, 2, 3, 4) },
    positionsM: bytesOf(Float32Array.of(northM, 0, 5)),
  }),
  MAVLink: (sender, northM) => ({
    colorIds: new Uint8Array(),
    telemetry: {
      ...{ heardIds: ids, senders: [sender], positionIds: ids, positionSenders: bytesOf(Uint16Array.of(0)) },
      ...{
        positionKinds: Uint8Array.of(PositionKind.LOCAL),
        positions: bytesOf(Float64Array.of(northM, 0, 5, NaN, NaN)),
      },
      ...samplesToWire(new Map([["showClockS", { ids: [1], values: [northM] }]])),
    },
  }),
};

/** What an ingest hears of a drone that flies north at 1 m/s, for 10 s. */
function heard({ epoch, sender = "10.0.0.1:1", stepMs = 33, lagMs = 0, fromMs = 0, untilMs = 10_000, aheadM = 0 }) {
  return Array.from({ length: 10_000 / stepMs }, (_, step) => step * stepMs)
    .filter((sentMs) => sentMs >= fromMs && sentMs < untilMs)
    .map((sentMs) => ({ epoch, sender, northM: sentMs / 1000 + aheadM, atMs: sentMs + lagMs }));
}

describe.each(Object.entries(PROTOCOLS))("with %s", (_, frameOf) => {
  function fly(...feeds) {
    const swarm = new LiveSwarm();
    const path = [];
    let conflicts = 0;
    for (const { epoch, sender, northM, atMs } of feeds.flat().sort((a, b) => a.atMs - b.atMs)) {
      swarm.apply(create(InputFrameSchema, { epoch, ...frameOf(sender, northM) }), atMs);
      if (swarm.drones.placedAtMs(1) !== path.at(-1)?.atMs) path.push({ atMs, cm: swarm.drones.positionCm(1, 0) });
      if (conflicts === 0 && swarm.ingests.conflict(atMs)) conflicts++;
    }
    const steps = path.slice(1).map(({ atMs, cm }, at) => ({ ms: atMs - path[at].atMs, cm: cm - path[at].cm }));
    return { swarm, conflicts, path, leastCm: Math.min(...steps.map(({ cm }) => cm)), steps };
  }

  test.each([
    { stepMs: 33, lagMs: 1, sender: "10.0.0.1:1" },
    { stepMs: 33, lagMs: 400, sender: "127.0.0.1:2" },
    { stepMs: 500, lagMs: 300, sender: "127.0.0.1:2" },
  ])("a sender that a second ingest hears as %o counts once", (second) => {
    const first = heard({ epoch: "a", stepMs: second.stepMs });
    const { conflicts, leastCm, path } = fly(first, heard({ epoch: "b", ...second }));
    expect(conflicts).toBe(0);
    expect(leastCm).toBeGreaterThanOrEqual(0);
    // Nothing was kept to compare the very first copy with.
    expect(path.filter(({ cm }) => cm > 0)).toHaveLength(first.length - 1);
  });

  test("an ingest that lags as it joins pulls nothing back", () => {
    const late = heard({ epoch: "b", sender: "127.0.0.1:2", stepMs: 500, lagMs: 800, fromMs: 4000, untilMs: 9000 });
    expect(fly(heard({ epoch: "a", stepMs: 500 }), late).leastCm).toBeGreaterThan(0);
  });

  test("a restarted ingest is heard at once", () => {
    const { steps } = fly(heard({ epoch: "a", untilMs: 4000 }), heard({ epoch: "b", fromMs: 4400 }));
    expect(Math.max(...steps.map(({ ms }) => ms))).toBeLessThan(500);
  });

  test("the second ingest goes on when the first is lost, and the first's queue pulls nothing back", () => {
    const first = heard({ epoch: "a" }).map((one) => ({
      ...one,
      atMs: one.atMs > 2000 ? Math.max(one.atMs, 9000) : one.atMs,
    }));
    const { conflicts, leastCm, steps } = fly(first, heard({ epoch: "b", sender: "127.0.0.1:2", lagMs: 5 }));
    expect(conflicts).toBe(0);
    expect(leastCm).toBeGreaterThan(0);
    expect(Math.max(...steps.map(({ ms }) => ms))).toBeLessThan(200);
  });

  test("two senders of one id conflict, whether one ingest hears both or each hears one", () => {
    const other = heard({ epoch: "b", sender: "10.0.0.2:1", lagMs: 10, aheadM: 50 });
    const shared = [heard({ epoch: "a" }), heard({ epoch: "b", lagMs: 1 })];
    for (const { swarm } of [fly(shared[0], other), fly(...shared, other)]) {
      const params = { first: "10.0.0.1:1", second: "10.0.0.2:1" };
      expect(swarm.ingests.conflict(10_000)).toMatchObject({ count: 1, params });
    }
  });
});

test.each([
  { aheadM: 0, applied: 150, conflicts: undefined },
  { aheadM: 50, applied: expect.any(Number), conflicts: 2000 },
])("large frames that are $aheadM m apart are told apart by a sample", ({ aheadM, ...expected }) => {
  const swarm = new LiveSwarm();
  const fleet = Uint16Array.from({ length: 2000 }, (_, row) => 2 * row + 1);
  const second = heard({ epoch: "b", sender: "127.0.0.1:2", lagMs: 5, untilMs: 4950, aheadM });
  const inputs = [...heard({ epoch: "a", untilMs: 4950 }), ...second].sort((a, b) => a.atMs - b.atMs);
  const applied = inputs.filter(({ epoch, sender, northM, atMs }) => {
    const positionsM = bytesOf(new Float32Array(3 * fleet.length).fill(northM));
    const columns = { positionIds: bytesOf(fleet), positionsM, colors: new Uint8Array(4 * fleet.length) };
    return swarm.apply(create(InputFrameSchema, { epoch, sender, ...columns }), atMs);
  }).length;
  expect({ applied, conflicts: swarm.ingests.conflict(4950)?.count }).toEqual(expected);
});

test("a shared sender's traffic counts once, and goes on counting when an ingest is lost", () => {
  const ingests = new IngestRegistry((sender) => (sender === "10.0.0.1:1" ? sender : undefined));
  const report = (epoch, packets, own, atMs) => {
    const sources = [{ address: "10.0.0.1", port: 1, traffic: { packets, packetsPerSecond: 30 } }];
    const traffic = { packets: packets + own, packetsPerSecond: own ? 35 : 30 };
    ingests.hear(create(IngestReportSchema, { epoch, sources, traffic }), atMs);
  };
  report("a", 1000, 0, 0);
  report("b", 10, 5, 0);
  report("a", 1030, 0, 1000);
  report("b", 40, 10, 1000);
  expect(ingests.traffic(1000)).toMatchObject({ packets: 1040, packetsPerSecond: 35 });
  report("b", 160, 30, 5000);
  expect(ingests.traffic(5000)).toMatchObject({ packets: 1180, packetsPerSecond: 35 });
});
