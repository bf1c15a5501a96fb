import { expect, test } from "vitest";
import { RecentLoss } from "./recent-loss.ts";

test("heavy loss after a clean hour reads as it is now, and as unknown if no sender can tell", () => {
  const loss = new RecentLoss();
  const telling = [{ ageMs: 5, traffic: { lostPackets: 0 } }];
  for (let s = 0; s <= 20; s++) loss.sample({ atMs: s * 1000, packets: 1e6 + s * 50, lost: s * 50 }, telling);
  expect(loss.percent).toBe(50);
  loss.sample({ atMs: 21_000, packets: 2e6, lost: 1000 }, [{ ageMs: 5, traffic: {} }]);
  expect(loss.percent).toBeUndefined();
});
