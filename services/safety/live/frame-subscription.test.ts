import { expect, test } from "vitest";
import { subscribeToFrames } from "./frame-subscription.ts";

test("a subscription hears every frame of a usual swarm, and one of a very large swarm each time it is opened", () => {
  const handlers = new Set();
  const taken = [];
  const subscribe = (handler) => handlers.add(handler) && (() => handlers.delete(handler));
  const open = subscribeToFrames(subscribe, ({ sequence }, isLast) => taken.push([sequence, isLast]));
  const publish = (sequence, drones) => {
    for (const handler of handlers) handler({ sequence, ids: new Uint8Array(drones * 2) });
  };
  publish(1, 10_000);
  open();
  publish(2, 65_536);
  publish(3, 65_536);
  open();
  publish(4, 65_536);
  expect(taken).toEqual([
    [1, false],
    [2, true],
    [4, true],
  ]);
});
