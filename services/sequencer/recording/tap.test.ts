import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { Bus } from "../../../lib/bus/bus.ts";
import { EmbeddedCarrier } from "../../../lib/bus/embedded-carrier.ts";
import { GapCause, SwarmFrameSchema } from "../../../proto/index.ts";
import { until } from "../../../test/kit/until.ts";
import { Backlog } from "./backlog.ts";
import { tapStage } from "./tap.ts";

function tap() {
  const bus = new Bus(new EmbeddedCarrier(), { prefix: randomUUID(), onError: (error) => expect.fail(`${error}`) });
  onTestFinished(() => bus.close());
  const taken = [];
  tapStage(bus, "shown", (tapped) => taken.push(tapped));
  return { bus, taken };
}

test("skipped numbers and a new epoch are gaps; a repeat and a wrap are not", async () => {
  const { bus, taken } = tap();
  for (const sequence of [2 ** 32 - 1, 0, 0, 4]) bus.publish(SwarmFrameSchema, { epoch: "a", sequence });
  bus.publish(SwarmFrameSchema, { epoch: "b", sequence: 5 });
  await until("the frames", () => taken.length >= 7);
  expect(taken.map(({ kind, gap }) => gap ?? kind)).toEqual([
    ...["frame", "frame", "frame", { cause: GapCause.LOST_ON_BUS, frames: 3 }],
    ...["frame", { cause: GapCause.STATE_RESTARTED, frames: 0 }, "frame"],
  ]);
});

test("frames that a slow writer has no room for become one gap of their number", () => {
  const sent = [];
  const backlog = new Backlog((tapped) => sent.push(tapped));
  const frame = { kind: "frame", frame: { ids: new Uint16Array(65_536) } };
  for (let count = 0; count < 1000; count++) backlog.offer(frame);
  const queued = sent.length;
  expect(queued).toBeLessThan(100);
  backlog.taken();
  backlog.offer(frame);
  expect(sent.slice(queued).map(({ kind, gap }) => gap ?? kind)).toEqual([
    { cause: GapCause.DISK_TOO_SLOW, frames: 1000 - queued },
    "frame",
  ]);
});
