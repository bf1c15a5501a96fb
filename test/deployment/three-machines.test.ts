// The faults of a machine, under 10,000 drones, playing and recording, while clients write through both gateways.
import { setTimeout as delay } from "node:timers/promises";
import { beforeEach, expect, test } from "vitest";
import { OWNER_NAMES } from "#contract/limits/service-defaults.ts";
import { closeAfterAll } from "#kit/fixtures.ts";
import { FAULTS } from "#kit/machines/faults.ts";
import { otherThan, PATIENCE_MS, SIDES } from "#kit/machines/machines.ts";
import { FRAME_S } from "#kit/machines/performance.ts";
import { startVenue } from "#kit/machines/venue.ts";
import { until } from "#kit/until.ts";

const { machines, show, clients } = closeAfterAll(await startVenue(), ({ stop }) => stop());
await clients.start();

beforeEach(({ onTestFailed }) => onTestFailed(() => console.error(machines.logs)));

const CASES = [
  { title: "the active services are killed", fault: "killed", side: "north" },
  { title: "their machine goes, with its NATS node", fault: "lost", side: "south" },
  { title: "their machine is cut off", fault: "cut off", side: "north" },
  { title: "their machine is paused for a minute", fault: "paused", side: "south", leastMs: 60_000 },
];

test.for(CASES)(
  "$title: the show goes on, nothing is undone, and the old ones return as standbys",
  { timeout: 400_000 },
  async ({ fault, side, leastMs = 0 }) => {
    const survivor = otherThan(side);
    await machines.gatherOn(side);
    const before = await show.lead(survivor);
    const timesStoodBy = () => OWNER_NAMES.map((name) => machines.timesStoodBy(side, name));
    const stoodBy = timesStoodBy();

    clients.faulty = side;
    const end = await FAULTS[fault](machines, side, OWNER_NAMES);
    const sinceMs = performance.now();
    try {
      await machines.untilActive(survivor, OWNER_NAMES);
      await show.untilLive(survivor);
      const after = await show.lead(survivor);
      expect.soft(Math.max(after.leastS - before.mostS, before.leastS - after.mostS)).toBeLessThan(FRAME_S);
      await Promise.all([clients.untilAcknowledged(survivor), delay(leastMs)]);
      if (fault !== "killed") {
        expect(clients.attempts.filter((one) => one.side === side && one.write.beganMs > sinceMs)).not.toEqual([]);
        expect.soft(clients.acknowledged(side, sinceMs)).toEqual([]);
      }
    } finally {
      end();
    }

    // By their logs, since on a starved machine a standby may rightly take over before anyone has seen it.
    const haveStoodBy = () => timesStoodBy().every((times, index) => times > stoodBy[index]);
    await until("the old ones to stand by", haveStoodBy, PATIENCE_MS);
    await machines.untilWhole();
    await show.untilLive(...SIDES);
    await show.untilRecorded();
    expect(await show.otherRecordings()).toEqual([]);
    await clients.untilAcknowledged(...SIDES);
    await clients.checkAll();
    expect([...clients.breaches]).toEqual([]);
  },
);
