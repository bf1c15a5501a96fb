import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { frameOf } from "../../test/browser/frames.ts";
import { MARK } from "../swarm/shown-swarm.ts";
import { Inbox } from "./inbox.ts";
import { Packer } from "./packer.ts";
import type { Parcel } from "./parcel.ts";

function pair() {
  const inbox = new Inbox();
  const parcels: Parcel[] = [];
  const clock = { nowMs: 0 };
  const packer = new Packer({
    pageMs: () => clock.nowMs,
    gatewayMs: () => clock.nowMs,
    deliver(parcel) {
      parcels.push(structuredClone(parcel, { transfer: [parcel.buffer] }));
      inbox.open(parcels[parcels.length - 1]);
    },
  });
  const fly = (eastM: number, facts = {}) =>
    packer.take({ ...frameOf([{ id: 65_535, atCm: [0, eastM * 100, 0], placedAtMs: eastM }]), cut: false, ...facts });
  const eastM = () => inbox.swarm.positionAt(inbox.swarm.slotOf(65_535), clock.nowMs, new Vector3()).x;
  return { inbox, packer, parcels, clock, fly, eastM, ask: () => packer.ask(inbox.takeUsed()) };
}

test("frames between two pictures arrive as one, which is the latest and keeps their cut", () => {
  const { inbox, parcels, fly, eastM, ask } = pair();
  fly(1);
  fly(2, { cut: true });
  fly(3);
  expect(eastM()).toBe(1);
  ask();
  expect(parcels.map(({ frameCount }) => frameCount)).toEqual([1, 2]);
  expect([eastM(), inbox.frame?.positionsCm[1], inbox.frame?.cut, inbox.swarm.slotOf(7)]).toEqual([3, 300, true, -1]);
  const boxM = new Box3();
  inbox.swarm.measure(boxM);
  expect([boxM.min.x, boxM.max.x]).toEqual([3, 3]);
});

test("a page that is held up gets no backlog, counts as hung after a while, and then gets the present", () => {
  const { packer, parcels, clock, fly, eastM, ask } = pair();
  for (let step = 1; step <= 100; step++) {
    fly(step);
    packer.review();
  }
  expect([parcels.length, packer.isPageHung]).toEqual([4, false]);
  clock.nowMs = 5000;
  expect(packer.isPageHung).toBe(true);
  ask();
  expect([eastM(), packer.isPageHung]).toEqual([100, false]);
});

test("without frames, a parcel goes only when time has marked a drone, and time stands still with sync", () => {
  const { inbox, packer, parcels, clock, fly, ask } = pair();
  fly(1);
  ask();
  clock.nowMs = 3000;
  packer.steering.stoppedAtMs = 1;
  packer.review();
  expect(parcels).toHaveLength(1);
  packer.steering.stoppedAtMs = undefined;
  packer.review();
  expect([parcels[1].frameCount, inbox.swarm.marks[0]]).toEqual([0, MARK.stale]);
});
