import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { frameOf } from "#kit/frames.ts";
import { MARK } from "../swarm/shown-swarm.ts";
import { FrameReceiver } from "./frame-receiver.ts";
import { FrameSender } from "./frame-sender.ts";
import type { FrameTransfer } from "./frame-transfer.ts";

function pair() {
  const receiver = new FrameReceiver();
  const transfers: FrameTransfer[] = [];
  const clock = { nowMs: 0 };
  const sender = new FrameSender({
    pageMs: () => clock.nowMs,
    gatewayMs: () => clock.nowMs,
    deliver(transfer) {
      transfers.push(structuredClone(transfer, { transfer: [transfer.buffer] }));
      receiver.open(transfers[transfers.length - 1]);
    },
  });
  const fly = (eastM: number, facts = {}) =>
    sender.take({ ...frameOf([{ id: 65_535, atCm: [0, eastM * 100, 0], placedAtMs: eastM }]), cut: false, ...facts });
  const eastM = () => receiver.swarm.positionAt(receiver.swarm.slotOf(65_535), clock.nowMs, new Vector3()).x;
  return { receiver, sender, transfers, clock, fly, eastM, ask: () => sender.ask(receiver.takeUsed()) };
}

test("frames between two pictures arrive as one, which is the latest and keeps their cut", () => {
  const { receiver, transfers, fly, eastM, ask } = pair();
  fly(1);
  fly(2, { cut: true });
  fly(3);
  expect(eastM()).toBe(1);
  ask();
  expect(transfers.map(({ frameCount }) => frameCount)).toEqual([1, 2]);
  expect([eastM(), receiver.frame?.positionsCm[1], receiver.frame?.cut, receiver.swarm.slotOf(7)]).toEqual([
    3,
    300,
    true,
    -1,
  ]);
  const boxM = new Box3();
  receiver.swarm.measure(boxM);
  expect([boxM.min.x, boxM.max.x]).toEqual([3, 3]);
});

test("a page that is held up gets no backlog, counts as hung after a while, and then gets the present", () => {
  const { sender, transfers, clock, fly, eastM, ask } = pair();
  for (let step = 1; step <= 100; step++) {
    fly(step);
    sender.review();
  }
  expect([transfers.length, sender.isPageHung]).toEqual([4, false]);
  clock.nowMs = 5000;
  expect(sender.isPageHung).toBe(true);
  ask();
  expect([eastM(), sender.isPageHung]).toEqual([100, false]);
});

test("without frames, a transfer is sent only when time has marked a drone, and time stands still with sync", () => {
  const { receiver, sender, transfers, clock, fly, ask } = pair();
  fly(1);
  ask();
  clock.nowMs = 3000;
  sender.drawOptions.stoppedAtMs = 1;
  sender.review();
  expect(transfers).toHaveLength(1);
  sender.drawOptions.stoppedAtMs = undefined;
  sender.review();
  expect([transfers[1].frameCount, receiver.swarm.marks[0]]).toEqual([0, MARK.stale]);
});
