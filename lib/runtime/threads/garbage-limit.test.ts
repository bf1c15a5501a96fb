import { expect, test } from "vitest";
import { limitGarbage } from "./garbage-limit.ts";

test("it collects what has died once 16 MB have piled up", async () => {
  limitGarbage();
  const dead = new WeakRef(new Uint8Array(1));
  // A WeakRef holds its target until the end of the turn.
  await new Promise(setImmediate);
  const pile = new Uint8Array(128 * 2 ** 20);
  limitGarbage();
  expect([dead.deref(), pile.length]).toEqual([undefined, 128 * 2 ** 20]);
});
