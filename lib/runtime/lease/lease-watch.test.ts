import { describe, expect, it } from "vitest";
import type { Holder } from "./lease-key.ts";
import { LeaseWatch, type Presence } from "./lease-watch.ts";

const ACTIVE: Holder = { generation: 1, epoch: "active", instance: "a", folder: "a:/data" };
const STEP_MS = 250;

/** When the lease first counts as free, or nothing within 20 s. A step's revision is unset if JetStream is silent. */
function freeAtMs(stepAt: (atMs: number) => [number | undefined, Presence], holder = ACTIVE): number | undefined {
  const watch = new LeaseWatch({ epoch: "me", folder: "b:/data" });
  for (let atMs = 0; atMs < 20_000; atMs += STEP_MS) {
    const [revision, presence] = stepAt(atMs);
    watch.read(revision === undefined ? undefined : { revision, holder }, atMs);
    watch.called(presence, STEP_MS);
    if (watch.isFree) return atMs;
  }
  return undefined;
}

/** Renewed at every step, but for what happens from 1 s on for `forMs`. */
const trouble = (forMs: number, revision: number | undefined, presence: Presence) => (atMs: number) =>
  (atMs >= 1000 && atMs < 1000 + forMs ? [revision, presence] : [atMs + 1, "answered"]) satisfies [unknown, Presence];

describe("a standby's judgement of the lease", () => {
  it("takes it soon from a holder that was killed, and later from one that is silent or cannot renew", () => {
    expect(freeAtMs(trouble(20_000, 7, "absent"))).toBe(2250);
    expect(freeAtMs(trouble(20_000, 7, "unanswered"))).toBe(3750);
    expect(freeAtMs(trouble(20_000, 7, "answered"))).toBe(7000);
  });

  it("leaves it with a holder that is busy, changes its NATS node, or waits for an election", () => {
    expect(freeAtMs(trouble(2000, 7, "unanswered"))).toBeUndefined();
    expect(freeAtMs(trouble(1000, 7, "absent"))).toBeUndefined();
    expect(freeAtMs(trouble(9000, undefined, "answered"))).toBeUndefined();
  });

  it("counts a holder's silence during an election, and takes the lease just after it", () => {
    expect(freeAtMs((atMs) => [atMs > 0 && atMs < 5000 ? undefined : 7, "unanswered"])).toBe(5500);
  });

  it("takes a released lease at once, unless another was named", () => {
    const released = (successor?: string) => freeAtMs(() => [7, "absent"], { ...ACTIVE, released: { successor } });
    expect([released(), released("me"), released("another")]).toEqual([0, 0, 3000]);
  });

  it("takes at once the lease of its own folder's last run", () => {
    expect(freeAtMs(() => [7, "absent"], { ...ACTIVE, folder: "b:/data" })).toBe(0);
  });
});
