import { expect, test } from "vitest";
import { ApiError } from "#client/index.ts";
import { FeedSender } from "./feed-sender.ts";

function setUp() {
  const world = { nowMs: 0, aheadMs: 5_000_000, upMs: 20, downMs: 20, failure: undefined, errorsMs: [], refusals: [] };
  const sender = new FeedSender({
    now: () => world.nowMs,
    onRefusal: (error) => world.refusals.push(error.status),
    async send(reading) {
      if (world.failure) throw world.failure;
      if (reading) world.errorsMs.push(Math.round(reading.atMs - world.aheadMs - reading.timeS * 1000));
      const clockMs = world.nowMs + world.upMs + world.aheadMs;
      world.nowMs += world.upMs + world.downMs;
      return { clockMs, isInUse: true };
    },
  });
  const offer = async (times, stepMs = 300) => {
    for (let time = 0; time < times; time++) {
      world.nowMs += stepMs;
      await sender.offer({ timeS: world.nowMs / 1000, rate: 25, motion: "running", atMs: world.nowMs });
    }
  };
  return { world, sender, offer };
}

test("readings are stamped on the sequencer's clock, however slow the later requests are", async () => {
  const { world, offer } = setUp();
  await offer(2);
  world.upMs = 400;
  await offer(3);
  expect(world.errorsMs).toEqual([0, 0, 0, 0]);
});

test("it sends about ten readings a second, however many it is offered", async () => {
  const { world, offer } = setUp();
  world.upMs = world.downMs = 0;
  await offer(100, 10);
  expect(world.errorsMs).toHaveLength(11);
});

test("it goes on after an outage, on the new sequencer's clock, and gives up only when refused", async () => {
  const { world, sender, offer } = setUp();
  await offer(3);
  world.failure = new ApiError({ status: 503 });
  await offer(2);
  expect([sender.state, world.refusals]).toEqual(["unanswered", []]);
  Object.assign(world, { failure: undefined, aheadMs: 9_000_000, upMs: 30, downMs: 30 });
  await offer(2);
  expect([sender.state, world.errorsMs.at(-1)]).toEqual(["inUse", 0]);
  world.failure = new ApiError({ status: 403 });
  await offer(1);
  expect(world.refusals).toEqual([403]);
});

test("where the timecode parks is sent at once, even behind another request", async () => {
  const { world, sender, offer } = setUp();
  await offer(1);
  const running = offer(1);
  await Promise.all([running, sender.offer({ timeS: 5, rate: 25, motion: "parked", atMs: 5000 })]);
  expect(world.errorsMs).toHaveLength(2);
});
